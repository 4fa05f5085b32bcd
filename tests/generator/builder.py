"""One function under construction: its blocks, the values in scope, and the random choices."""
from random import Random

from .prelude import IMPRECISE, OTHER_IMPRECISE

CONSTANT_OBJECTS = ("null", "null", "undef", "poison", "@inert", "@inert", "@constant", "@global", "@alias",
                    "@weak_alias", "@opaque", "getelementptr (i8, ptr @global, i64 4)", "inttoptr (i64 16 to ptr)")
TAIL_MARKERS = ("",) * 6 + ("tail ",) * 5 + ("notail ",)


def weighted(weights):
    """A tuple in which each key appears as often as its weight, to pick from uniformly."""
    return tuple(choice for choice, weight in weights.items() for _ in range(weight))


class Builder:
    def __init__(self, seed):
        self.random = Random(seed).random
        self.blocks = []
        self.lines = self.block = None
        self.serial = 0
        self.budget = 0  # instructions left before bodies stop growing
        self.statements = ()

        self.objects = ["%a", "%b"]  # pointers that dominate the end of the current block
        self.held = []  # objects retained by the enclosing pairs
        self.slots = ["%slot"]
        self.weak_slots = ["%slot"]
        self.funclet = None  # the pad that the current block belongs to

        self.returns_object = False
        self.uses_funclets = False
        self.needs_personality = False
        self.shared_pad = None
        self.debug_scope = None
        self.imprecise_share = 0.0
        self.unnamed_share = 0.0
        self.start("entry")

    def chance(self, probability):
        return self.random() < probability

    def pick(self, choices):
        return choices[int(self.random() * len(choices))]

    def between(self, low, high):
        return low + int(self.random() * (high - low + 1))

    def object(self):
        """Mostly one that is being held or was just made, so that instructions bear on each other."""
        roll = self.random()
        if roll < 0.45 and self.held:
            return self.pick(self.held)
        if roll < 0.65:
            return self.objects[-1]
        return self.pick(self.objects if roll < 0.97 else CONSTANT_OBJECTS)

    def slot(self):
        return self.pick(self.slots) if self.random() < 0.8 else self.object()

    def condition(self):
        return "%c" if self.random() < 0.6 else "%d"

    def name(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def start(self, label):
        self.block = label
        self.lines = [f"{label}:"]
        self.blocks.append(self.lines)

    def location(self):
        return f"!DILocation(line: {self.between(1, 999)}, scope: {self.debug_scope})"

    def emit(self, text):
        self.budget -= 1
        self.lines.append(f"  {text}, !dbg {self.location()}" if self.debug_scope else "  " + text)

    def define(self, text):
        """Emits an instruction that has a result, and returns its name."""
        self.serial += 1
        name = f"%{self.serial}" if self.random() < self.unnamed_share else f"%v{self.serial}"
        self.emit(f"{name} = {text}")
        return name

    def describe(self, value):
        """Sometimes names a value in a debug record."""
        if self.debug_scope and self.random() < 0.4:
            variable = f'!DILocalVariable(name: "{self.name("local")}", scope: {self.debug_scope})'
            self.lines.append(f"    #dbg_value(ptr {value}, {variable}, !DIExpression(), {self.location()})")

    def new_object(self, text):
        value = self.define(text)
        self.objects.append(value)
        self.describe(value)
        return value

    def bundles(self, bundle=""):
        if self.funclet:
            return f' [ "funclet"(token {self.funclet}){bundle and ", "}{bundle} ]'
        return bundle and f" [ {bundle} ]"

    def call(self, target, bundle="", metadata=""):
        """The text of a call, where `target` runs from the result type to the attributes."""
        return f"{self.pick(TAIL_MARKERS)}call {target}{self.bundles(bundle)}{metadata}"

    def runtime(self, entry_point, operand):
        """Calls an entry point from object to object. Later code uses the result now and then."""
        value = self.define(self.call(f"ptr @llvm.objc.{entry_point}(ptr {operand})"))
        self.describe(value)
        if self.random() < 0.2:
            self.objects.append(value)
        return value

    def release(self, operand):
        roll = self.random()
        tag = "" if roll >= self.imprecise_share else IMPRECISE if roll > 0.04 else OTHER_IMPRECISE
        self.emit(self.call(f"void @llvm.objc.release(ptr {operand})", metadata=tag))

    def jump(self, label):
        self.emit(f"br label %{label}")

    def branch(self, one, other):
        if self.random() < 0.5:
            one, other = other, one
        self.emit(f"br i1 {self.condition()}, label %{one}, label %{other}")

    def body(self, least=0, most=3):
        for _ in range(self.between(least, most)):
            if self.budget > 0:
                self.pick(self.statements)(self)

    def scope(self):
        """A mark for `leave`, which forgets the values made since."""
        return len(self.objects), len(self.slots), len(self.weak_slots)

    def leave(self, scope):
        del self.objects[scope[0]:], self.slots[scope[1]:], self.weak_slots[scope[2]:]
