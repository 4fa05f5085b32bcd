// LLVM's colorEHFunclets: propagates each pad to the blocks that it reaches.
#include "core/arc/analysis/funclets.h"

typedef struct {
    IrBlockId block;
    IrValueId pad;
} Visit;

static IrValueId if_funclet_pad(const IrFunction *function, IrValueId id)
{
    IrOpcode opcode = ir_value(function, id)->opcode;
    return opcode == IR_OP_CATCHPAD || opcode == IR_OP_CLEANUPPAD ? id : IR_NO_VALUE;
}

static IrValueId pad_on_entry(const IrFunction *function, Visit visit)
{
    IrValueId first = ir_block(function, visit.block)->first;
    while (ir_value(function, first)->opcode == IR_OP_PHI)
        first = ir_next(function, first);
    return ir_is_pad(ir_value(function, first)) ? if_funclet_pad(function, first) : visit.pad;
}

// A catchret returns to where its catchswitch is.
static IrValueId pad_on_exit(const IrFunction *function, Visit visit)
{
    IrValueId last = ir_block(function, visit.block)->last;
    if (ir_value(function, last)->opcode != IR_OP_CATCHRET)
        return visit.pad;
    IrValueId catchpad = ir_operand(function, last, 0);
    IrValueId catchswitch = ir_operand(function, catchpad, ir_value(function, catchpad)->n_operands - 1);
    return if_funclet_pad(function, ir_operand(function, catchswitch, 0));
}

static GArray *find_funclets(const IrFunction *function)
{
    GArray *pads = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (IrValueId none = IR_NO_VALUE; pads->len < function->blocks->len;)
        g_array_append_val(pads, none);
    g_autofree bool *seen = g_new0(bool, function->blocks->len);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(pending, &(Visit){IR_ENTRY_BLOCK, IR_NO_VALUE}, 1);
    while (pending->len > 0) {
        Visit visit = g_array_index(pending, Visit, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        visit.pad = pad_on_entry(function, visit);
        // A block shared by several funclets keeps the first pad that reached it.
        IrValueId *pad = &g_array_index(pads, IrValueId, visit.block);
        if (seen[visit.block] && (*pad != IR_NO_VALUE || visit.pad == IR_NO_VALUE))
            continue;
        seen[visit.block] = true;
        *pad = visit.pad;
        IR_FOR_SUCCESSORS (function, visit.block, edge)
            g_array_append_vals(pending, &(Visit){ir_edge(function, edge)->to, pad_on_exit(function, visit)}, 1);
    }
    return pads;
}

IrValueId arc_funclet_of(ArcRun *run, IrBlockId block)
{
    if (!(run->function->info.flags & IR_FUNCTION_FUNCLETS))
        return IR_NO_VALUE;
    if (!run->funclets)
        run->funclets = find_funclets(run->function);
    return g_array_index(run->funclets, IrValueId, block);
}
