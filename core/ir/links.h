// The linked lists inside a function, for the two files that maintain them.
#pragma once

#include "core/ir/function.h"

#define IR_VALUE(function, id) (&g_array_index((function)->values, IrValue, id))
#define IR_USE(function, id) (&g_array_index((function)->uses, IrUse, id))
#define IR_BLOCK(function, id) (&g_array_index((function)->blocks, IrBlock, id))
#define IR_EDGE(function, id) (&g_array_index((function)->edges, IrEdge, id))

static inline void ir_link_use(IrFunction *function, IrUseId id)
{
    IrUse *use = IR_USE(function, id);
    IrValue *value = IR_VALUE(function, use->value);
    use->previous = IR_NO_USE;
    use->next = value->first_use;
    if (use->next != IR_NO_USE)
        IR_USE(function, use->next)->previous = id;
    value->first_use = id;
}

// Puts an instruction into its block before `insert_before`, or at the end for IR_NO_VALUE.
static inline void ir_link_instruction(IrFunction *function, IrValueId id, IrValueId insert_before)
{
    IrValue *value = IR_VALUE(function, id);
    IrBlock *block = IR_BLOCK(function, value->block);
    IrValueId *from_below = insert_before == IR_NO_VALUE ? &block->last : &IR_VALUE(function, insert_before)->previous;
    value->previous = *from_below;
    value->next = insert_before;
    *from_below = id;
    *(value->previous == IR_NO_VALUE ? &block->first : &IR_VALUE(function, value->previous)->next) = id;
}

static inline void ir_link_edge(IrFunction *function, IrEdgeId id)
{
    IrEdge *edge = IR_EDGE(function, id);
    IrBlock *to = IR_BLOCK(function, edge->to);
    edge->next_incoming = to->first_incoming;
    to->first_incoming = id;
    to->n_incoming++;
}
