// LLVM's CanUse, CanAlterRefCount and CanDecrementRefCount: what an instruction can do to a pointer.
#include "core/arc/analysis/effects.h"

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/provenance.h"

static bool is_retainable(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    return arc_is_potential_retainable(value) && !arc_points_to_constant(run, id) &&
           !(value->opcode == IR_OP_LOAD && arc_points_to_constant(run, arc_operand(run, id, 0)));
}

// The first of an instruction's leading operands that may be the pointer's object.
static JournalCause find_related(ArcRun *run, IrValueId user, guint count, IrValueId pointer, JournalEffect effect)
{
    for (guint i = 0; i < count; i++) {
        IrValueId operand = arc_operand(run, user, i);
        JournalRelation relation =
            is_retainable(run, operand) ? arc_relation(run, pointer, operand) : JOURNAL_UNRELATED;
        if (relation)
            return (JournalCause){effect, relation, operand};
    }
    return arc_plain_cause(JOURNAL_EFFECT_NONE);
}

// Only the address counts: storing the pointer itself is no use of it.
static JournalCause store_use(ArcRun *run, IrValueId store, IrValueId pointer)
{
    IrValueId object = arc_underlying_object(run, arc_operand(run, store, 1));
    JournalRelation relation = is_retainable(run, object) ? arc_relation(run, object, pointer) : JOURNAL_UNRELATED;
    return relation ? (JournalCause){JOURNAL_EFFECT_ADDRESS, relation, object} : arc_plain_cause(JOURNAL_EFFECT_NONE);
}

JournalCause arc_can_use(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer)
{
    const IrValue *value = arc_value(run, instruction);
    if (kind == ARC_CALL || (value->opcode == IR_OP_ICMP && !is_retainable(run, arc_operand(run, instruction, 1))))
        return arc_plain_cause(JOURNAL_EFFECT_NONE);
    if (ir_has_callee(value))
        return find_related(run, instruction, value->n_arguments, pointer, JOURNAL_EFFECT_ARGUMENT);
    if (value->opcode == IR_OP_STORE)
        return store_use(run, instruction, pointer);
    return find_related(run, instruction, value->n_operands, pointer, JOURNAL_EFFECT_OPERAND);
}

bool arc_alters_only_arguments(const IrValue *call)
{
    return !arc_is_read_only(call) && !(call->memory & ~IR_MEMORY_ARGUMENT);
}

JournalCause arc_can_alter(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer)
{
    const IrValue *call = arc_value(run, instruction);
    if (arc_kind_has(kind, ARC_ALTERS_NO_COUNT) || arc_is_read_only(call) || (call->flags & IR_IMMUTABLE_TBAA))
        return arc_plain_cause(JOURNAL_EFFECT_NONE);
    if (arc_alters_only_arguments(call))
        return find_related(run, instruction, call->n_arguments, pointer, JOURNAL_EFFECT_ARGUMENT_CALL);
    return arc_plain_cause(call->runtime ? JOURNAL_EFFECT_RUNTIME_CALL : JOURNAL_EFFECT_OPAQUE_CALL);
}

JournalCause arc_can_decrement(ArcRun *run, IrValueId instruction, ArcInstKind kind, IrValueId pointer)
{
    if (!arc_kind_has(kind, ARC_DECREMENTS))
        return arc_plain_cause(JOURNAL_EFFECT_NONE);
    return arc_can_alter(run, instruction, kind, pointer);
}
