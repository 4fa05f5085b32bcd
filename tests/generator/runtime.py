"""Statements made of ARC runtime calls, in the shapes that the passes look for and in near misses.

Inside a funclet, LLVM leaves the bundle off the calls that replace an autorelease, an unsafe claim or a retained weak
load, and so makes invalid IR. Those three stay out of funclets.
"""
from . import plain
from .plain import ACCESS_TAGS, disguise
from .prelude import DEFINED_CALLEES

RETAIN_RV = "retainAutoreleasedReturnValue"
UNSAFE_CLAIM_RV = "unsafeClaimAutoreleasedReturnValue"
CLAIM_RV = "claimAutoreleasedReturnValue"
AUTORELEASE_RV = "autoreleaseReturnValue"
ATTACHED = tuple(f'"clang.arc.attachedcall"(ptr @llvm.objc.{name})'
                 for name in (RETAIN_RV,) * 6 + (UNSAFE_CLAIM_RV,) * 3 + (CLAIM_RV,))
RARE_ENTRY_POINTS = (RETAIN_RV, RETAIN_RV, CLAIM_RV, "retainBlock", "retainBlock", "retainAutorelease",
                     "retain.autorelease", "retainAutoreleaseReturnValue", "retainedObject", "unretainedObject",
                     "unretainedPointer")
RARE_CALLS = ("void (...) @llvm.objc.clang.arc.use(ptr {0})", "void (...) @llvm.objc.clang.arc.use(ptr {0}, ptr {1})",
              "void (...) @llvm.objc.clang.arc.noop.use(ptr {0})", "void @llvm.objc.storeStrong(ptr {2}, ptr {0})",
              "void @llvm.objc.arc.annotation.topdown.bbstart(ptr {2}, ptr {2})",
              "void @llvm.objc.autoreleasePoolPop(ptr {0})")


def subject(b):
    """An object to retain: often a new one."""
    roll = b.random()
    return plain.load(b) if roll < 0.17 else plain.produce(b) if roll < 0.25 else b.object()


def hold(b, value, least=0, most=3):
    b.held.append(value)
    b.body(least, most)
    b.held.pop()


def pair(b):
    value = subject(b)
    result = b.runtime("retain", disguise(b, value))
    hold(b, result if b.chance(0.15) else value, 1)
    b.release(disguise(b, result if b.chance(0.15) else value))


def nested_pairs(b):
    value, depth = subject(b), b.between(2, 3)
    for _ in range(depth):
        b.runtime("retain", value)
        b.held.append(value)
    b.body(1, 2)
    for _ in range(depth):
        b.release(b.held.pop())
        if b.chance(0.2):
            b.body(1, 1)


def crossing_pairs(b):
    first, second = subject(b), subject(b)
    b.runtime("retain", first)
    b.held.append(first)
    b.body(0, 1)
    b.runtime("retain", second)
    hold(b, second, 0, 2)
    b.release(b.held.pop())
    hold(b, second, 0, 1)
    b.release(second)


def pair_of_temporary(b):
    """Nothing else uses the object, so what computes it may go with the pair."""
    scope = b.scope()
    for _ in range(b.between(1, 3)):
        value = b.pick((plain.derive, plain.derive, plain.load, plain.produce))(b)
    b.leave(scope)
    b.runtime("retain", value)
    b.release(value)


def autorelease(b, value):
    if b.funclet:
        b.release(value)
        return value
    return b.runtime("autorelease" if b.chance(0.6) else AUTORELEASE_RV, value)


def claim(b, value):
    return b.runtime(RETAIN_RV if b.funclet or b.chance(0.7) else UNSAFE_CLAIM_RV, value)


def lone_call(b):
    roll = b.random()
    if roll < 0.17:
        b.runtime("retain", subject(b))
    elif roll < 0.37:
        b.release(subject(b))
    elif roll < 0.55:
        autorelease(b, disguise(b, subject(b)))
    elif roll < 0.78:
        b.runtime(b.pick(RARE_ENTRY_POINTS), subject(b))
    elif roll < 0.96:
        b.emit(b.call(plain.fill(b, RARE_CALLS)))
    else:
        b.define(b.call(f"i32 @llvm.objc.sync.{b.pick(('enter', 'exit'))}(ptr {b.object()})"))


def interruption(b, probability=0.2):
    """Sometimes puts something between two calls that a rule wants side by side."""
    if b.chance(probability):
        b.pick((plain.observe, plain.effect, plain.may_release, plain.use, plain.write, plain.derive, lone_call))(b)


def keep_result(b, value):
    if b.chance(0.8):
        b.emit(b.call(f"void (...) @llvm.objc.clang.arc.noop.use(ptr {value})"))


def owned_result(b):
    """A call whose result is taken over, by a bundle or by the next instruction."""
    if b.chance(0.45):
        target = plain.fill(b, plain.PRODUCERS)
        value = b.new_object(b.call(target, b.pick(ATTACHED), b.pick(("", ", !clang.arc.no_objc_arc_exceptions !0"))))
        keep_result(b, value)
        return value
    value = plain.produce(b)
    interruption(b, 0.1)
    operand = disguise(b, value)
    result = b.runtime("retain", operand) if b.chance(0.3) else claim(b, operand)
    return result if b.chance(0.25) else value


def use_result(b):
    value = owned_result(b)
    hold(b, value, 0, 2)
    b.release(value)


def inlined_return(b):
    """What inlining leaves of the return-value handshake."""
    if b.funclet:
        return
    value = subject(b)
    result = b.runtime(AUTORELEASE_RV, disguise(b, value))
    interruption(b, 0.35)
    claim(b, disguise(b, b.pick((value, value, value, result, b.object()))))


def retain_autorelease(b):
    value = subject(b)
    result = b.runtime("retain", disguise(b, value))
    hold(b, value, 0, 2)
    autorelease(b, disguise(b, b.pick((value, result))))


def return_sequence(b):
    """Returns the object for a `ret` that hands it to the caller."""
    roll = b.random()
    if roll < 0.2:
        return b.object()
    if roll < 0.8:
        value = owned_result(b)
    else:
        value = subject(b)
        b.runtime("retain", value)
    interruption(b)
    if b.chance(0.15):
        b.budget += 4
        b.body(1, 1)
    result = autorelease(b, disguise(b, value))
    interruption(b, 0.12)
    return disguise(b, result if b.chance(0.3) else value)


def strong_store(b):
    """An assignment to a strong variable, before it is contracted to storeStrong."""
    slot, value = b.slot(), b.object()
    load_first, release_first = b.chance(0.25), b.chance(0.25)
    if not load_first:
        result = b.runtime("retain", value)
        interruption(b, 0.12)
    old = b.define(f"load {'volatile ' if b.chance(0.04) else ''}ptr, ptr {slot}{b.pick(ACCESS_TAGS)}")
    if b.chance(0.3):
        b.objects.append(old)
    if load_first:
        result = b.runtime("retain", value)
    if b.chance(0.4):
        b.pick((plain.write, plain.write, plain.effect, plain.oddity))(b)
    if release_first:
        b.release(disguise(b, old))
    stored = disguise(b, b.pick((value, result)))
    b.emit(f"store {'volatile ' if b.chance(0.04) else ''}ptr {stored}, ptr {disguise(b, slot)}{b.pick(ACCESS_TAGS)}")
    if not release_first:
        interruption(b)
        b.release(disguise(b, old))


def weak_slot(b):
    roll = b.random()
    if roll < 0.03:
        return b.pick(("null", "undef"))
    if roll < 0.09:
        return b.define(f"select i1 {b.condition()}, ptr {b.pick(b.weak_slots)}, ptr {b.pick(b.weak_slots)}")
    if roll < 0.2:
        return b.slot()
    return disguise(b, b.weak_slots[-1] if roll < 0.7 else b.pick(b.weak_slots), 0.06)


def store_weak(b, entry_point, slot):
    value = "null" if b.chance(0.15) else b.object()
    # LLVM deletes a call twice when a dead slot is both of its operands.
    result = b.define(b.call(f"ptr @llvm.objc.{entry_point}(ptr {slot}, ptr {'%a' if value == slot else value})"))
    if b.chance(0.2):
        b.objects.append(result)


def destroy_weak(b, slot):
    b.emit(b.call(f"void @llvm.objc.destroyWeak(ptr {slot})"))
    # LLVM crashes if the next instruction goes with the slot. Nothing deletes this one.
    b.define("add i32 %n, 1")


def weak_access(b):
    roll, slot = b.random(), weak_slot(b)
    if roll < 0.6:
        entry_point = "loadWeak" if b.funclet or b.chance(0.55) else "loadWeakRetained"
        value = b.new_object(b.call(f"ptr @llvm.objc.{entry_point}(ptr {slot})"))
        if b.chance(0.7):
            b.emit(b.call(f"void @{b.pick(('peek', 'peek', 'use'))}(ptr {value})"))
        if entry_point == "loadWeakRetained" and b.chance(0.5):
            b.release(value)
    elif roll < 0.88:
        store_weak(b, b.pick(("storeWeak", "initWeak")), slot)
    elif roll < 0.95:
        b.emit(b.call(f"void @llvm.objc.{b.pick(('copyWeak', 'moveWeak'))}(ptr {slot}, ptr {weak_slot(b)})"))
    else:
        destroy_weak(b, slot)


def weak_variable(b):
    slot = b.define("alloca ptr")
    b.describe(slot)
    b.weak_slots.append(slot)
    store_weak(b, "initWeak", slot)
    for _ in range(b.between(0, 3)):
        weak_access(b)
        interruption(b)
    destroy_weak(b, slot)


def call_defined(b):
    mismatch = ", i32 0" if b.chance(0.05) else ""
    b.emit(b.call(f"void @{b.pick(DEFINED_CALLEES)}(ptr {b.object()}{mismatch})"))


def pool(b):
    push = "ptr @llvm.objc.autoreleasePoolPush()"
    tokens = [b.define(b.call(push)) for _ in range(2 if b.chance(0.15) else 1)]
    if b.chance(0.1):
        b.objects.append(tokens[0])
    if b.chance(0.7):
        tokens.reverse()
    for token in tokens:
        if b.chance(0.4):
            call_defined(b)
        b.body(0, 2)
        if b.chance(0.95):
            b.emit(b.call(f"void @llvm.objc.autoreleasePoolPop(ptr {disguise(b, token, 0.06)})"))
