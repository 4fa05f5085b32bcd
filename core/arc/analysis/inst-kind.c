// LLVM's GetARCInstKind, and its predicates on kinds, such as IsForwarding, as one table.
#include "core/arc/analysis/inst-kind.h"

enum { COUNTING = ARC_NOOP_ON_NULL | ARC_NOOP_ON_INERT | ARC_NO_THROW };
enum { AUTORELEASING = ARC_RETURNED | ARC_INTERRUPTS_RV | ARC_AUTORELEASES };

const ArcTraits arc_kind_traits[ARC_N_KINDS] = {
    [ARC_USER] = ARC_ALTERS_NO_COUNT,
    [ARC_CALL] = ARC_DECREMENTS | ARC_INTERRUPTS_RV,
    [ARC_CALL_OR_USER] = ARC_DECREMENTS | ARC_INTERRUPTS_RV,
    [ARC_INTRINSIC_USER] = ARC_ALTERS_NO_COUNT,
    [ARC_RETAIN] = ARC_FORWARDS | ARC_RETURNED | COUNTING | ARC_ALWAYS_TAIL,
    [ARC_RETAIN_RV] = ARC_FORWARDS | COUNTING | ARC_ALWAYS_TAIL,
    [ARC_UNSAFE_CLAIM_RV] = ARC_FORWARDS | COUNTING | ARC_ALWAYS_TAIL | ARC_DECREMENTS,
    [ARC_RETAIN_BLOCK] = ARC_NOOP_ON_NULL | ARC_NOOP_ON_INERT | ARC_DECREMENTS,
    [ARC_RELEASE] = COUNTING | ARC_DECREMENTS,
    [ARC_AUTORELEASE] = ARC_FORWARDS | COUNTING | ARC_NEVER_TAIL | AUTORELEASING | ARC_ALTERS_NO_COUNT,
    [ARC_AUTORELEASE_RV] = ARC_FORWARDS | COUNTING | ARC_ALWAYS_TAIL | AUTORELEASING | ARC_ALTERS_NO_COUNT,
    [ARC_FUSED] = ARC_NOOP_ON_INERT | AUTORELEASING,
    [ARC_FUSED_RV] = ARC_NOOP_ON_INERT | AUTORELEASING,
    [ARC_POOL_PUSH] = ARC_NO_THROW | ARC_DECREMENTS,
    [ARC_POOL_POP] = ARC_NO_THROW | ARC_DECREMENTS | ARC_INTERRUPTS_RV,
    [ARC_NOOP_CAST] = ARC_FORWARDS,
    [ARC_LOAD_WEAK] = ARC_DECREMENTS | ARC_AUTORELEASES,
    [ARC_LOAD_WEAK_RETAINED] = ARC_DECREMENTS,
    [ARC_STORE_WEAK] = ARC_DECREMENTS,
    [ARC_INIT_WEAK] = ARC_DECREMENTS,
    [ARC_MOVE_WEAK] = ARC_DECREMENTS,
    [ARC_COPY_WEAK] = ARC_DECREMENTS,
    [ARC_DESTROY_WEAK] = ARC_DECREMENTS,
    [ARC_STORE_STRONG] = ARC_DECREMENTS,
};

// Those left out, noop.use and the annotations, are None. LLVM 22 has no kind for claimRV.
const ArcInstKind arc_runtime_kinds[IR_RUNTIME_COUNT] = {
    [IR_RUNTIME_NONE] = ARC_CALL_OR_USER,
    [IR_RUNTIME_CLAIM_RV] = ARC_CALL_OR_USER,
    [IR_RUNTIME_RETAIN] = ARC_RETAIN,
    [IR_RUNTIME_RETAIN_RV] = ARC_RETAIN_RV,
    [IR_RUNTIME_UNSAFE_CLAIM_RV] = ARC_UNSAFE_CLAIM_RV,
    [IR_RUNTIME_RETAIN_BLOCK] = ARC_RETAIN_BLOCK,
    [IR_RUNTIME_RELEASE] = ARC_RELEASE,
    [IR_RUNTIME_AUTORELEASE] = ARC_AUTORELEASE,
    [IR_RUNTIME_AUTORELEASE_RV] = ARC_AUTORELEASE_RV,
    [IR_RUNTIME_RETAIN_AUTORELEASE] = ARC_FUSED,
    [IR_RUNTIME_RETAIN_DOT_AUTORELEASE] = ARC_FUSED,
    [IR_RUNTIME_RETAIN_AUTORELEASE_RV] = ARC_FUSED_RV,
    [IR_RUNTIME_POOL_PUSH] = ARC_POOL_PUSH,
    [IR_RUNTIME_POOL_POP] = ARC_POOL_POP,
    [IR_RUNTIME_RETAINED_OBJECT] = ARC_NOOP_CAST,
    [IR_RUNTIME_UNRETAINED_OBJECT] = ARC_NOOP_CAST,
    [IR_RUNTIME_UNRETAINED_POINTER] = ARC_NOOP_CAST,
    [IR_RUNTIME_LOAD_WEAK] = ARC_LOAD_WEAK,
    [IR_RUNTIME_LOAD_WEAK_RETAINED] = ARC_LOAD_WEAK_RETAINED,
    [IR_RUNTIME_STORE_WEAK] = ARC_STORE_WEAK,
    [IR_RUNTIME_INIT_WEAK] = ARC_INIT_WEAK,
    [IR_RUNTIME_MOVE_WEAK] = ARC_MOVE_WEAK,
    [IR_RUNTIME_COPY_WEAK] = ARC_COPY_WEAK,
    [IR_RUNTIME_DESTROY_WEAK] = ARC_DESTROY_WEAK,
    [IR_RUNTIME_STORE_STRONG] = ARC_STORE_STRONG,
    [IR_RUNTIME_ARC_USE] = ARC_INTRINSIC_USER,
    [IR_RUNTIME_SYNC_ENTER] = ARC_USER,
    [IR_RUNTIME_SYNC_EXIT] = ARC_USER,
};

static bool any_retainable(const IrFunction *function, IrValueId user, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (arc_is_potential_retainable(ir_value(function, ir_operand(function, user, i))))
            return true;
    return false;
}

static ArcInstKind call_kind(const IrFunction *function, IrValueId id)
{
    const IrValue *call = ir_value(function, id);
    if (arc_runtime_kinds[call->runtime] != ARC_CALL_OR_USER)
        return arc_runtime_kinds[call->runtime];
    if (ir_is_inert(call->intrinsic))
        return ARC_NONE;
    if (call->intrinsic == IR_INTRINSIC_MEMORY)
        return ARC_USER;
    if (any_retainable(function, id, 0, call->n_arguments))
        return arc_is_read_only(call) ? ARC_USER : ARC_CALL_OR_USER;
    return arc_is_read_only(call) ? ARC_NONE : ARC_CALL;
}

ArcInstKind arc_inst_kind(const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    switch (value->opcode) {
    case IR_OP_CALL:
    case IR_OP_INVOKE:
        return call_kind(function, instruction);
    case IR_OP_BITCAST:
    case IR_OP_GEP:
    case IR_OP_SELECT:
    case IR_OP_PHI:
    case IR_OP_RET:
    case IR_OP_BR:
    case IR_OP_SWITCH:
    case IR_OP_INDIRECTBR:
    case IR_OP_ALLOCA:
    case IR_OP_VA_ARG:
    case IR_OP_INTTOPTR:
    case IR_OP_EXTRACTVALUE:
    case IR_OP_EXTRACTELEMENT:
    case IR_OP_ARITHMETIC:
        return ARC_NONE;
    case IR_OP_ICMP:
        return any_retainable(function, instruction, 1, 2) ? ARC_USER : ARC_NONE;
    default:
        return any_retainable(function, instruction, 0, value->n_operands) ? ARC_USER : ARC_NONE;
    }
}
