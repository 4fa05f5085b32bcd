// A function's storage, and simple questions about it.
#include "core/ir/links.h"

IrValue ir_value_blank(IrValueKind kind, IrType type)
{
    return (IrValue){
        .kind = kind,
        .type = type,
        .memory = IR_MEMORY_ANY,
        .first_use = IR_NO_USE,
        .block = IR_NO_BLOCK,
        .previous = IR_NO_VALUE,
        .next = IR_NO_VALUE,
        .attached = IR_NO_VALUE,
        .funclet = IR_NO_VALUE,
        .source = IR_NO_VALUE,
        .symbol = IR_NO_SYMBOL,
        .imprecise = IR_NO_NODE,
        .tbaa = IR_NO_NODE,
        .scopes = IR_NO_NODE,
        .noalias_scopes = IR_NO_NODE,
    };
}

IrFunction *ir_function_new(void)
{
    IrFunction *function = g_new0(IrFunction, 1);
    function->values = g_array_new(FALSE, FALSE, sizeof(IrValue));
    function->uses = g_array_new(FALSE, FALSE, sizeof(IrUse));
    function->blocks = g_array_new(FALSE, FALSE, sizeof(IrBlock));
    function->edges = g_array_new(FALSE, FALSE, sizeof(IrEdge));
    return function;
}

// With a little room, since a copy is made to be edited.
static GArray *copy_array(GArray *array, guint room)
{
    GArray *copy = g_array_sized_new(FALSE, FALSE, g_array_get_element_size(array), array->len + room);
    return g_array_append_vals(copy, array->data, array->len);
}

IrFunction *ir_function_copy(const IrFunction *function)
{
    enum { ROOM = 8 };
    IrFunction *copy = g_new(IrFunction, 1);
    *copy = (IrFunction){function->info, copy_array(function->values, ROOM), copy_array(function->uses, ROOM),
                         copy_array(function->blocks, 0), copy_array(function->edges, 0)};
    return copy;
}

void ir_function_free(IrFunction *function)
{
    if (!function)
        return;
    g_array_unref(function->values);
    g_array_unref(function->uses);
    g_array_unref(function->blocks);
    g_array_unref(function->edges);
    g_free(function);
}

void ir_function_link(IrFunction *function)
{
    IrBlockId n_blocks = (IrBlockId)function->blocks->len;
    for (IrBlockId id = 0; id < n_blocks; id++) {
        IrBlock *block = IR_BLOCK(function, id);
        block->first = block->last = IR_NO_VALUE;
        block->next = id + 1 < n_blocks ? id + 1 : IR_NO_BLOCK;
        block->first_incoming = block->split = IR_NO_EDGE;
        block->n_incoming = 0;
    }
    // Backwards, so that each block lists its predecessors in layout order.
    for (IrEdgeId id = (IrEdgeId)function->edges->len - 1; id >= 0; id--)
        ir_link_edge(function, id);

    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        const IrValue *value = ir_value(function, id);
        if (value->kind == IR_INSTRUCTION)
            ir_link_instruction(function, id, IR_NO_VALUE);
        for (guint i = 0; i < value->n_operands; i++) {
            IrUseId use = ir_operand_use(function, id, i);
            IR_USE(function, use)->user = id;
            ir_link_use(function, use);
        }
    }
}

IrValueId ir_callee(const IrFunction *function, IrValueId call)
{
    const IrValue *value = ir_value(function, call);
    if (value->runtime != IR_RUNTIME_NONE || value->form == IR_FORM_MARKER)
        return IR_NO_VALUE;
    return ir_operand(function, call, value->n_operands - 1);
}

IrValueId ir_incoming_value(const IrFunction *function, IrValueId phi, IrBlockId block)
{
    for (guint i = 0; i < ir_value(function, phi)->n_operands; i++) {
        const IrUse *use = ir_use(function, ir_operand_use(function, phi, i));
        if (use->incoming == block)
            return use->value;
    }
    return IR_NO_VALUE;
}

IrValueId ir_first_insertion_point(const IrFunction *function, IrBlockId block)
{
    IR_FOR_INSTRUCTIONS (function, block, id) {
        const IrValue *value = ir_value(function, id);
        if (value->opcode != IR_OP_PHI && !ir_is_pad(value))
            return id;
    }
    return ir_block(function, block)->last;
}

IrBlockId ir_normal_destination(const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    if (value->opcode != IR_OP_INVOKE || ir_block(function, value->block)->last != instruction)
        return IR_NO_BLOCK;
    return ir_edge(function, ir_block(function, value->block)->edges)->to;
}

IrEdgeId ir_edge_between(const IrFunction *function, IrBlockId from, IrBlockId to)
{
    IR_FOR_SUCCESSORS (function, from, edge)
        if (ir_edge(function, edge)->to == to)
            return edge;
    return IR_NO_EDGE;
}
