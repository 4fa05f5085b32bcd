"""One whole function: its theme, signature and local storage around a random body."""
from . import control, plain, runtime
from .builder import Builder, weighted
from .prelude import FILE, FIRST_FREE_METADATA, SIGNATURE, UNIT

EVERYWHERE = {
    runtime.pair: 14, runtime.nested_pairs: 3, runtime.crossing_pairs: 2, runtime.lone_call: 4,
    plain.may_release: 8, plain.use: 10, plain.release_then_use: 5, plain.effect: 5, plain.observe: 3, plain.write: 3,
    plain.load: 2, plain.derive: 3, control.diamond: 3, control.triangle: 2, control.straight: 1,
    runtime.pair_of_temporary: 2,
}
BRANCHES = {control.diamond: 8, control.triangle: 5, control.switch: 5, control.split_pair: 8, control.guarded_pair: 10,
            control.early_exit: 4}
LOOPS = {control.loop: 16, control.tangle: 5, control.dead_predecessor: 2, runtime.nested_pairs: 8}
PROVENANCE = {plain.load: 10, plain.derive: 20, plain.produce: 5, plain.write: 12, plain.field: 4, plain.effect: 10,
              plain.oddity: 4, plain.long_derivation: 1, plain.release_then_use: 15, runtime.pair: 25, control.loop: 3}
EXCEPTIONS = {control.invoke: 24, control.early_exit: 2, runtime.strong_store: 2, runtime.use_result: 2}
RESULTS = {runtime.use_result: 14, runtime.inlined_return: 10, runtime.retain_autorelease: 10, runtime.lone_call: 12,
           control.early_exit: 6, control.diamond: 6}
STORES = {runtime.strong_store: 40, plain.field: 14, plain.write: 6, runtime.retain_autorelease: 5}
WEAK = {runtime.weak_access: 70, runtime.weak_variable: 20, plain.field: 4}
POOLS = {runtime.pool: 40, runtime.call_defined: 10, runtime.lone_call: 8, runtime.weak_access: 3}
OVERFLOW = {**BRANCHES, control.many_paths: 12, control.asm_goto: 3}
MIXED = {**BRANCHES, **LOOPS, **PROVENANCE, **EXCEPTIONS, **RESULTS, **STORES, **WEAK, **POOLS,
         control.asm_goto: 1, runtime.weak_access: 12, runtime.strong_store: 8, runtime.pool: 8}
# Few instructions here end a sequence, so pairs reach across much control flow and move far.
SPARSE = {**BRANCHES, control.straight: 3, plain.observe: 25, plain.release_then_use: 10, plain.may_release: 3,
          plain.use: 3, runtime.pair: 3, runtime.nested_pairs: 2, control.loop: 2, control.invoke: 4}

# Dense use of a few kinds of statement finds more than thin use of them all.
THEMES = weighted({weighted({**EVERYWHERE, **theme}): weight for theme, weight in (
    ({}, 2), (BRANCHES, 7), (LOOPS, 4), (PROVENANCE, 5), (EXCEPTIONS, 5), (RESULTS, 4), (STORES, 2), (WEAK, 2),
    (POOLS, 2), (OVERFLOW, 1), (MIXED, 4))}) + (weighted(SPARSE),) * 10

PARAMETER_ATTRIBUTES = ("",) * 8 + ("noalias ", "noalias ", "noalias readonly ", "byval(ptr) ", "nest ",
                                    "dereferenceable(64) ")
FUNCTION_ATTRIBUTES = ("",) * 60 + (" null_pointer_is_valid", " null_pointer_is_valid", " noinline optnone")


def choose_style(b, index):
    b.statements = b.pick(THEMES)
    b.budget = b.between(12, 49)
    b.returns_object = b.chance(0.3)
    b.uses_funclets = control.invoke in b.statements and b.chance(0.35)
    b.imprecise_share = b.pick((0.0, 0.5, 0.8, 0.8, 1.0, 1.0))
    b.unnamed_share = b.pick((0.0, 0.5))
    if b.chance(0.08):
        b.debug_scope = f"!{FIRST_FREE_METADATA + index}"


def add_storage(b, index):
    """Makes more slots and objects. Returns the definition of the function's own global, if it has one."""
    for _ in range(b.pick((0, 0, 0, 1, 1, 2))):
        local = b.define(b.pick(("alloca ptr", "alloca [4 x ptr]")))
        b.slots.append(local)
        b.pick((b.objects, b.weak_slots, b.slots)).insert(0, local)
    if b.chance(0.85):
        return ""
    # A global's uses count over the whole module, so a shared one soon looks stored and returned.
    name = f"@own{index}"
    b.pick((b.objects, b.slots, b.weak_slots)).insert(0, name)
    return f"{name} = {b.pick(('global', 'global', 'constant'))} ptr null\n"


def signature(b, index):
    special = b.pick(PARAMETER_ATTRIBUTES + (() if b.returns_object else ("sret(ptr) ",)))
    parameters = (f"ptr %a, ptr {special}%b, ptr {'noalias ' if b.chance(0.15) else ''}%slot, i1 %c, i1 %d, i32 %n"
                  f"{', ...' if b.chance(0.03) else ''}")
    text = f"define {'ptr' if b.returns_object else 'void'} @f{index}({parameters}){b.pick(FUNCTION_ATTRIBUTES)}"
    if b.needs_personality:
        text += f" personality ptr @{'__CxxFrameHandler3' if b.uses_funclets else '__objc_personality_v0'}"
    return f"{text} !dbg {b.debug_scope}" if b.debug_scope else text


def subprogram(b, index):
    return (f'{b.debug_scope} = distinct !DISubprogram(name: "f{index}", file: {FILE}, type: {SIGNATURE}, '
            f"spFlags: DISPFlagDefinition, unit: {UNIT})\n")


def musttail_wrapper(b, index):
    """A musttail call needs a caller with the callee's own signature."""
    entry_point = b.pick(("retain", "autorelease", runtime.RETAIN_RV, runtime.AUTORELEASE_RV, "retainBlock"))
    return (f"define ptr @f{index}(ptr %a) {{\n  %result = musttail call ptr @llvm.objc.{entry_point}(ptr %a)\n"
            "  ret ptr %result\n}\n")


def function(seed, index):
    b = Builder(seed << 32 | index)
    if b.chance(0.002):
        return musttail_wrapper(b, index)
    choose_style(b, index)
    own_global = add_storage(b, index)
    while b.budget > 0:
        b.body(1, 1)
    control.leave_function(b)
    control.finish_shared_pad(b)
    # Numbered values must be printed in order.
    if not b.unnamed_share and b.chance(0.3):
        b.blocks[1:] = sorted(b.blocks[1:], key=lambda _: b.random())
    body = "\n".join(map("\n".join, b.blocks))
    return f"{own_global}{signature(b, index)} {{\n{body}\n}}\n{subprogram(b, index) if b.debug_scope else ''}"
