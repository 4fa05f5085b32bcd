"""Functions without structure: any edges, and calls in any order. They reach merges that tidy code never makes."""
import random

PRELUDE = """
@global = global ptr null
@constant = constant ptr null
declare ptr @llvm.objc.retain(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.retainBlock(ptr)
declare ptr @llvm.objc.autorelease(ptr)
declare ptr @llvm.objc.autoreleaseReturnValue(ptr)
declare ptr @llvm.objc.autoreleasePoolPush()
declare void @llvm.objc.autoreleasePoolPop(ptr)
declare void @llvm.objc.release(ptr)
declare void @llvm.objc.clang.arc.use(...)
declare void @opaque()
declare void @use(ptr)
declare void @peek(ptr) memory(read)
declare void @poke(ptr) memory(argmem: readwrite)
declare ptr @make(ptr)
declare i32 @personality(...)
"""
# A leading = gives the result a name that later instructions may use.
INSTRUCTIONS = {
    "= call ptr @llvm.objc.retain(ptr {})": 20,
    "call void @llvm.objc.release(ptr {})": 8,
    "tail call void @llvm.objc.release(ptr {}), !clang.imprecise_release !{{}}": 16,
    "call void @opaque()": 5,
    "call void @use(ptr {})": 5,
    "call void @peek(ptr {})": 5,
    "call void @poke(ptr {})": 1,
    "= call ptr @make(ptr {})": 2,
    '= call ptr @make(ptr {}) [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]': 1,
    '= call ptr @make(ptr {}) [ "clang.arc.attachedcall"(ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue) ]': 1,
    "= call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr {})": 2,
    "= call ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr {})": 0.5,
    "= call ptr @llvm.objc.retainBlock(ptr {})": 0.3,
    "= call ptr @llvm.objc.autorelease(ptr {})": 1,
    "= call ptr @llvm.objc.autoreleaseReturnValue(ptr {})": 1,
    "= call ptr @llvm.objc.autoreleasePoolPush()": 0.3,
    "call void @llvm.objc.autoreleasePoolPop(ptr {})": 0.3,
    "call void (...) @llvm.objc.clang.arc.use(ptr {})": 1,
    "= load ptr, ptr {}": 2,
    "store ptr {}, ptr {}": 2,
    "= bitcast ptr {} to ptr": 1,
    "= getelementptr i8, ptr {}, i64 8": 1,
    "= select i1 %c, ptr {}, ptr {}": 1,
}


class Tangle:
    def __init__(self, rng):
        self.rng = rng
        # A long one overflows the path counts.
        self.long = rng.random() < 0.02
        self.count = rng.randint(60, 110) if self.long else rng.randint(1, 9)
        self.names = 0
        self.favourites = rng.choice([["%a"], ["%a"], ["%a", "%b"], ["%a", "%loaded"], ["%loaded"]])
        self.edges = [self.successors(block) for block in range(self.count)]
        self.visible = [[] for _ in range(self.count)]

    def successors(self, block):
        rng = self.rng
        if block == self.count - 1 or (not self.long and rng.random() < 0.05):
            return []
        if self.long:
            return [block + 1, min(block + rng.randint(1, 2), self.count - 1)]
        return [rng.randint(1 if rng.random() < 0.12 else block + 1, min(block + 3, self.count - 1))
                for _ in range(rng.choice([1, 1, 2, 2, 2, 3]))]

    def pointer(self, block):
        roll = self.rng.random()
        if roll < 0.3 and self.visible[block]:
            return self.rng.choice(self.visible[block][-2:])
        return self.rng.choice(["null", "@global", "@constant", "%local", "%b"] if roll > 0.94 else self.favourites)

    def define(self, block):
        self.names += 1
        self.visible[block].append(f"%v{self.names}")
        return self.visible[block][-1]

    def instruction(self, block):
        template, = self.rng.choices(list(INSTRUCTIONS), INSTRUCTIONS.values())
        text = template.format(self.pointer(block), self.pointer(block))
        return f"{self.define(block)} {text}" if text.startswith("=") else text

    def length(self):
        return 0 if self.long and self.rng.random() < 0.9 else self.rng.randint(0, 5)

    def terminator(self, block):
        labels = [f"label %b{to}" for to in self.edges[block]]
        if len(labels) == 3:
            return f"switch i32 %n, {labels[0]} [ i32 0, {labels[1]} i32 1, {labels[2]} ]"
        if len(labels) == 1 and self.rng.random() < 0.1:
            return f"invoke void @use(ptr {self.pointer(block)}) to {labels[0]} unwind label %pad"
        return [f"ret ptr {self.pointer(block)}", "br {}", "br i1 %c, {}, {}"][len(labels)].format(*labels)

    def phi(self, block, name):
        values = [self.rng.choice(["null", self.pointer(source)]) for source in range(self.count)]
        entries = [f"[ {values[source]}, %b{source} ]"
                   for source, targets in enumerate(self.edges) for to in targets if to == block]
        return f"{name} = phi ptr {', '.join(entries)}"

    def text(self, name):
        entered = {to for targets in self.edges for to in targets}
        phis = {block: self.define(block) for block in sorted(entered) if self.rng.random() < 0.25}
        bodies = [[self.instruction(block) for _ in range(self.length())] + [self.terminator(block)]
                  for block in range(self.count)]
        bodies[0][:0] = ["%local = alloca ptr", "%loaded = load ptr, ptr @global"]
        for block, value in phis.items():
            bodies[block].insert(0, self.phi(block, value))
        blocks = "".join(f"b{block}:\n  " + "\n  ".join(body) + "\n" for block, body in enumerate(bodies))
        return (f"define ptr @{name}(ptr %a, ptr %b, i1 %c, i32 %n) personality ptr @personality {{\n{blocks}"
                "pad:\n  %error = landingpad i32 cleanup\n"
                f"  call void @llvm.objc.release(ptr {self.favourites[0]}), !clang.imprecise_release !{{}}\n"
                "  resume i32 %error\n}\n")


def module(seed, count):
    rng = random.Random(seed)
    return PRELUDE + "".join(Tangle(rng).text(f"f{number}") for number in range(count))
