"""Random Objective-C functions that world.c can run. Clang writes their retains and releases."""

PRELUDE = """
id make(void) __attribute__((ns_returns_retained));
id get(void);
void use(id);
void consume(id __attribute__((ns_consumed)));
void disturb(void);
int peek(id) __attribute__((pure));
void *childOf(id) __attribute__((pure));
extern id slot0, slot1;
extern __weak id weakSlot;
extern void *mailbox;
extern volatile int sum;

"""


class Function:
    def __init__(self, rng):
        self.rng = rng
        self.variables = ["a", "b"]
        self.declared = 0

    def variable(self):
        return self.rng.choice(self.variables[-4:])

    def value(self):
        return self.rng.choice(["make()", "get()", "slot0", "slot1", "weakSlot", self.variable(), self.variable(),
                                f"(__bridge id)childOf({self.variable()})",
                                f"{self.condition()} ? {self.variable()} : {self.variable()}"])

    def condition(self):
        return self.rng.choice([f"bits & {1 << self.rng.randrange(4)}"] * 3 + [f"{self.variable()} != 0"])

    def declaration(self):
        value = self.value()
        self.declared += 1
        self.variables.append(f"v{self.declared}")
        precise = self.rng.choice(["", "", "", "__attribute__((objc_precise_lifetime)) "])
        return f"{precise}id {self.variables[-1]} = {value};"

    def simple(self):
        x = self.variable()
        return self.rng.choice([
            f"use({x});", f"use({x});", f"use({x});", f"sum += peek({x});", f"sum += peek({x});",
            "disturb();", "disturb();", f"consume({x});", f"{x} = {self.value()};", f"weakSlot = {x};",
            f"slot{self.rng.randrange(2)} = {x};", f"{{ __autoreleasing id pooled = {x}; disturb(); use(pooled); }}",
            f"(void)(__bridge_transfer id)__atomic_exchange_n(&mailbox, (__bridge_retained void *){x}, 5);",
        ])

    def compound(self, depth):
        form = self.rng.randrange(6)
        if form == 0:
            return f"for (int i = bits >> 4 & 3; i > 0; i--) {self.block(depth)}"
        if form == 1:
            return f"@autoreleasepool {self.block(depth)}"
        if form == 2:
            return f"if ({self.condition()}) return {self.rng.choice(['0', self.variable()])};"
        return f"if ({self.condition()}) {self.block(depth)}" + (f" else {self.block(depth)}" if form == 3 else "")

    def statement(self, depth):
        draw = self.rng.random()
        if draw < 0.25:
            return self.declaration()
        return self.compound(depth + 1) if draw < 0.45 and depth < 2 else self.simple()

    def block(self, depth):
        outer = len(self.variables)
        statements = [self.statement(depth) for _ in range(self.rng.randint(1, 3) if depth else self.rng.randint(3, 8))]
        if depth == 0:
            statements.append(f"return {self.rng.choice(['0', self.variable()])};")
        del self.variables[outer:]
        return "{\n" + "\n".join(statements) + "\n}"


def source(rng, count):
    return PRELUDE + "".join(f"id f{number}(id a, id b, int bits) {Function(rng).block(0)}\n\n"
                             for number in range(count))
