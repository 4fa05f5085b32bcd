"""Assignments to a strong variable with one other write in the way, so that alias analysis decides each fusion."""
import random

PRELUDE = """
target triple = "arm64-apple-macosx14.0.0"
@pattern = constant [16 x i8] zeroinitializer
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)
declare void @memset_pattern16(ptr, ptr, i64) memory(argmem: readwrite)
declare noalias ptr @allocate(i64) allocsize(0)
declare noalias ptr @allocate_array(i64, i64) allocsize(0, 1)
declare ptr @same(ptr captures(ret: address, provenance)) memory(none)
declare ptr @make()
declare void @use(ptr)
!0 = !{!"root"}
!1 = !{!0, i64 1, !"char"}
!2 = !{!1, i64 8, !"pointer"}
!3 = !{!1, i64 8, !"long"}
!4 = !{!1, i64 24, !"inner", !2, i64 0, i64 8, !3, i64 8, i64 8, !2, i64 16, i64 8}
!5 = !{!1, i64 32, !"outer", !3, i64 0, i64 8, !4, i64 8, i64 24}
"""
TAGS = ("!1, !1, i64 0, i64 1", "!2, !2, i64 0, i64 8", "!3, !3, i64 0, i64 8", "!4, !2, i64 0, i64 8",
        "!4, !2, i64 16, i64 8", "!4, !4, i64 0, i64 24", "!5, !2, i64 8, i64 8", "!5, !3, i64 0, i64 8",
        "!5, !4, i64 8, i64 24")
OBJECTS = ("call ptr @allocate(i64 4)", "call ptr @allocate(i64 8)", "call ptr @allocate_array(i64 2, i64 2)",
           "call ptr @allocate_array(i64 4, i64 2)", "alloca ptr", "alloca [8 x ptr]", "call ptr @make()")
OPERATIONS = ("add", "add nsw", "add nuw", "add nuw nsw", "sub nsw", "mul nsw", "mul", "shl nuw nsw", "shl", "and",
              "urem", "lshr")


class Function:
    def __init__(self, rng):
        self.pick, self.random = rng.choice, rng.random
        self.lines = []

    def define(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def index(self, kind, value, extension):
        if self.random() < 0.5:
            value = self.define(f"{self.pick(OPERATIONS)} {kind} {value}, {self.pick((1, 2, 3))}")
        return f"i64 {self.define(f'{extension} i32 {value} to i64')}" if extension else f"{kind} {value}"

    def address(self, base, variable, element):
        flags = self.pick(("", "inbounds ", "inbounds ", "inbounds nuw "))
        if self.random() < 0.6:
            base = self.define(f"getelementptr {flags}i8, ptr {base}, i64 {self.pick((4, 8, 16, 32))}")
        if self.random() < 0.6:
            base = self.define(f"getelementptr {flags}{element}, ptr {base}, {self.index(*variable)}")
        return base

    def object(self):
        value = self.define(self.pick(OBJECTS))
        if self.random() < 0.4:
            return self.pick((value, self.define(f"call ptr @same(ptr {value})")))
        if self.random() < 0.6:
            self.lines.append(f"call void @use(ptr {self.pick((value, self.define(f'call ptr @same(ptr {value})')))})")
        return value

    def text(self, name):
        roll, tags = self.random(), ["", ""]
        if roll < 0.7:
            variable = self.pick((("i64", "%i", ""), ("i32", "%n", ""), ("i32", "%n", "zext"), ("i32", "%n", "sext")))
            element = self.pick(("ptr", "ptr", "[2 x ptr]", "[3 x ptr]"))
            slot, other = (self.address("%p", variable, element) for _ in range(2))
        elif roll < 0.85:
            slot, other = self.object(), self.object()
        else:
            slot, other, tags = "%p", "%x", [f", !tbaa !{{{self.pick(TAGS)}}}" for _ in range(2)]
        write = self.pick([f"store i32 0, ptr {other}{tags[1]}"] * 6 + [
            f"call void @memset_pattern16(ptr {other}, ptr @pattern, i64 16)",
            f"call void @llvm.masked.store.v4i32.p0(<4 x i32> zeroinitializer, ptr {other}, i32 4, <4 x i1> %mask)"])
        self.lines += ["%new = call ptr @llvm.objc.retain(ptr %x)", f"%old = load ptr, ptr {slot}{tags[0]}", write,
                       f"store ptr %new, ptr {slot}", "call void @llvm.objc.release(ptr %old)", "ret void"]
        body = "".join(f"  {line}\n" for line in self.lines)
        return f"define void @{name}(ptr %p, ptr %x, i64 %i, i32 %n, <4 x i1> %mask) {{\n{body}}}\n"


def module(seed, count):
    rng = random.Random(seed)
    return PRELUDE + "".join(Function(rng).text(f"f{number}") for number in range(count))
