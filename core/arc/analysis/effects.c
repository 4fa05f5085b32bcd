// LLVM's CanUse, CanAlterRefCount and CanDecrementRefCount: what an instruction can do to a pointer.
#include "core/arc/analysis/effects.h"

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/analysis/provenance.h"

enum { MAX_UNINDEXED_OPERANDS = 8 };

static bool is_retainable(const ArcRun *run, IrValueId id)
{
    const IrValue *value = arc_value(run, id);
    return arc_is_potential_retainable(value) && !arc_points_to_constant(run, id) &&
           !(value->opcode == IR_OP_LOAD && arc_points_to_constant(run, arc_operand(run, id, 0)));
}

static IrValueId plain_object(const ArcRun *run, IrValueId value)
{
    IrValueId object = arc_near_object(run, value);
    return arc_object_traits(run, object, ARC_PLAIN) ? object : IR_NO_VALUE;
}

static void index_operands(ArcRun *run, IrValueId user, guint count)
{
    guint next_other = count;
    for (guint i = count; i-- > 0;) {
        IrValueId operand = arc_operand(run, user, i);
        if (is_retainable(run, operand)) {
            IrValueId object = plain_object(run, operand);
            if (object == IR_NO_VALUE)
                next_other = i;
            else
                arc_pair_table_set(&run->plain_operands, user, object, (int)i);
        }
        arc_pair_table_set(&run->other_operands, user, (int)i, (int)next_other);
    }
}

// The next operand from `first` on to ask about. LLVM asks about each, which is quadratic for the clang.arc.use that
// has all entries of a literal. A plain object is related to no other plain one, so those are skipped.
static guint next_operand(ArcRun *run, IrValueId user, guint count, IrValueId pointer, guint first)
{
    IrValueId object = count > MAX_UNINDEXED_OPERANDS && first < count ? plain_object(run, pointer) : IR_NO_VALUE;
    if (object == IR_NO_VALUE)
        return first;
    if (arc_pair_table_get(&run->other_operands, user, 0) == ARC_NOT_IN_TABLE)
        index_operands(run, user, count);
    int other = arc_pair_table_get(&run->other_operands, user, (int)first);
    int same = arc_pair_table_get(&run->plain_operands, user, object);
    return (guint)(same < (int)first ? other : MIN(same, other));
}

// The first of an instruction's leading operands that may be the pointer's object.
static JournalCause find_related(ArcRun *run, IrValueId user, guint count, IrValueId pointer, JournalEffect effect)
{
    for (guint i = 0; (i = next_operand(run, user, count, pointer, i)) < count; i++) {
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
