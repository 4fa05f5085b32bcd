// LLVM's BasicAA on separate_storage bundles, and isValidAssumeForContext for where they hold.
#include "core/arc/analysis/separate-storage.h"

#include "core/arc/analysis/identity.h"

enum { MAX_DISTANCE = 15 };

static GArray *find_separations(const IrFunction *function)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(IrUseId));
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++) {
        const IrValue *call = ir_value(function, id);
        for (guint i = call->n_arguments; call->intrinsic == IR_INTRINSIC_ASSUME && i < call->n_operands; i++) {
            IrUseId use = ir_operand_use(function, id, i);
            if (!(call->flags & IR_ERASED) && (ir_use(function, use)->attributes & IR_ARGUMENT_SEPARATE))
                g_array_append_val(found, use);
        }
    }
    return found;
}

static bool always_continues(const IrValue *value)
{
    if (ir_has_callee(value))
        return (value->flags & IR_NOUNWIND) && (value->flags & IR_WILLRETURN);
    return value->opcode != IR_OP_STORE || !(value->flags & IR_VOLATILE);
}

// An assumption holds wherever it dominates, and up to MAX_DISTANCE instructions earlier if control must reach it.
static bool holds_for(ArcRun *run, IrValueId assumption, IrValueId pointer)
{
    if (ir_is_constant(arc_value(run, pointer)))
        return false;
    IrValueId id =
        arc_value(run, pointer)->kind == IR_PARAMETER ? ir_block(run->function, IR_ENTRY_BLOCK)->first : pointer;
    IrBlockId block = arc_value(run, id)->block;
    if (block != arc_value(run, assumption)->block)
        return !ir_is_reachable(arc_dominators(run), block) ||
               ir_dominates(arc_dominators(run), arc_value(run, assumption)->block, block);

    bool is_certain = true;
    for (guint distance = 1; id != IR_NO_VALUE && id != assumption; id = ir_next(run->function, id), distance++)
        is_certain &= distance < MAX_DISTANCE && always_continues(arc_value(run, id));
    return id == IR_NO_VALUE || is_certain;
}

bool arc_assumed_separate(ArcRun *run, IrValueId a, IrValueId b)
{
    const IrFunction *function = run->function;
    if (!run->separations)
        run->separations = find_separations(function);
    for (guint i = 0; i < run->separations->len; i++) {
        const IrUse *pair = ir_use(function, g_array_index(run->separations, IrUseId, i));
        IrValueId first = arc_base_object(run, pair[0].value);
        IrValueId second = arc_base_object(run, pair[1].value);
        IrValueId base_a = arc_base_object(run, a);
        IrValueId base_b = arc_base_object(run, b);
        bool is_named = (base_a == first && base_b == second) || (base_a == second && base_b == first);
        if (is_named && base_a != base_b && (holds_for(run, pair->user, a) || holds_for(run, pair->user, b)))
            return arc_follows(run, ARC_RULE_SEPARATE_STORAGE);
    }
    return false;
}
