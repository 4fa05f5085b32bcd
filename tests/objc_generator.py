"""Seeded Objective-C whose helpers clang inlines, or infers attributes of, before it optimizes their callers."""
import random

PRELUDE = """\
__attribute__((objc_root_class))
@interface Node {
    Node *next;
    id value;
    __weak id delegate;
    id (^handler)(id);
}
+ (instancetype)alloc;
- (instancetype)init;
- (Node *)parent;
- (int)count;
- (void)visit:(id)item;
@end
void use(id);
void other(void);
id make(void);
id create(void) __attribute__((ns_returns_retained));
void consume(__attribute__((ns_consumed)) id);
int peek(id) __attribute__((pure));
void later(void (^)(void));
id shared;
int counter;
"""
LINKAGES = ["static", "static", "static inline", "static __attribute__((noinline))", "", "__attribute__((noinline))",
            "__attribute__((weak))"]
PARAMETERS = "id a, Node *b, int n"
METHOD = ":(id)a node:(Node *)b depth:(int)n"


class Body:
    """Statements over `a`, `b` and `n`. `helpers` are formats that take those three arguments."""

    def __init__(self, rng, helpers, in_method):
        self.rng, self.helpers, self.in_method = rng, helpers, in_method
        self.names = ["a", "b"]
        self.declared = 0
        # A helper without effects is one whose inferred attributes matter to its callers.
        self.quiet = rng.random() < 0.3

    def name(self):
        return self.rng.choice(self.names)

    def object(self):
        choices = [self.name()] * 3 + ["shared", "0"]
        if self.in_method:
            choices += ["next", "value", "self"]
        if not self.quiet:
            choices += ["make()", "create()", "[b parent]", "[[Node alloc] init]"]
            choices += ["delegate", f"handler({self.name()})"] * self.in_method
        if self.helpers and self.rng.random() < 0.35:
            return self.rng.choice(self.helpers).format(self.name(), "b", "n - 1")
        return f"(id){self.rng.choice(choices)}"

    def condition(self):
        return self.rng.choice(["n > 0", "n & 1", "counter", f"{self.name()} != 0", f"peek({self.name()})",
                                *["[b count]"] * (not self.quiet)])

    def declaration(self):
        qualifier = self.rng.choice(["", "", "", "", "__attribute__((objc_precise_lifetime)) ", "__weak ", "__block "])
        self.declared += 1
        text = f"{'' if self.quiet else qualifier}id v{self.declared} = {self.object()};"
        self.names.append(f"v{self.declared}")
        return text

    def simple(self):
        choices = [f"(void){self.object()};", f"a = {self.object()};", f"n += peek({self.object()});"]
        if not self.quiet:
            choices += [f"use({self.object()});", f"use({self.name()});", "other();", f"[b visit:{self.object()}];",
                        f"shared = {self.object()};", f"consume({self.name()});", "counter++;",
                        f"later(^{{ use({self.name()}); }});"]
            choices += [f"value = {self.object()};", f"delegate = {self.name()};"] * self.in_method
        return self.rng.choice(choices)

    def compound(self, depth):
        forms = ["if ({condition}) {0}", "if ({condition}) {0} else {1}", "for (int i = 0; i < n; i++) {0}",
                 "if ({condition}) return {result};"]
        if not self.quiet:
            forms += ["while ({condition}) {0}", "@autoreleasepool {0}", "@try {0} @catch (id e) {1}",
                      "@try {0} @finally {{ other(); }}", "if ({condition}) @throw {result};"]
        return self.rng.choice(forms).format(self.scope(depth), self.scope(depth), condition=self.condition(),
                                             result=self.object())

    def statement(self, depth):
        roll = self.rng.random()
        return self.declaration() if roll < 0.3 else self.compound(depth - 1) if roll < 0.5 and depth else self.simple()

    def scope(self, depth, returns=False):
        outer = len(self.names)
        statements = [self.statement(depth) for _ in range(self.rng.randint(1, 2 + depth))]
        statements += [f"return {self.object()};"] * returns
        del self.names[outer:]
        return "{ " + " ".join(statements) + " }"


def source(seed, count):
    """A file of `count` functions and methods. Each may call a few near it, itself and later ones among them."""
    rng = random.Random(seed)
    linkages = [rng.choice([*LINKAGES, "direct", "direct", "method"]) for _ in range(count)]
    methods, functions, calls = {}, {}, []
    for i, linkage in enumerate(linkages):
        if linkage in ("direct", "method"):
            methods[i] = f"- (id)f{i}{METHOD}" + " __attribute__((objc_direct))" * (linkage == "direct")
            calls.append(f"[{{1}} f{i}:{{0}} node:{{1}} depth:{{2}}]")
        else:
            functions[i] = f"{linkage} id f{i}({PARAMETERS})"
            calls.append(f"f{i}({{0}}, {{1}}, {{2}})")

    def define(i, heading):
        near = calls[max(0, i - 4):i + (2 if rng.random() < 0.15 else 0)]
        return f"{heading}\n{Body(rng, near * (rng.random() < 0.7), i in methods).scope(2, returns=True)}\n"

    return "".join([PRELUDE, "@interface Node ()\n", *(f"{heading};\n" for heading in methods.values()), "@end\n",
                    *(f"{heading};\n" for heading in functions.values()),
                    *(define(*entry) for entry in functions.items()),
                    "@implementation Node\n", *(define(*entry) for entry in methods.items()), "@end\n"])
