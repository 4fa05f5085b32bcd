// LLVM's `Inst = &*I++` over an inst_iterator: a walk in layout order that reads the next instruction before it yields
// the current one. So it misses what is inserted directly after that one, and skips what is erased ahead of it.
#pragma once

#include "core/ir/function.h"

typedef struct {
    const IrFunction *function;
    IrValueId current;
    IrValueId next;
} ArcCursor;

static inline ArcCursor arc_cursor(const IrFunction *function)
{
    return (ArcCursor){function, IR_NO_VALUE, ir_block(function, IR_ENTRY_BLOCK)->first};
}

static inline bool arc_cursor_advance(ArcCursor *cursor)
{
    const IrFunction *function = cursor->function;
    cursor->current = cursor->next;
    if (cursor->current == IR_NO_VALUE)
        return false;
    // Terminators are never erased, so the block has another instruction.
    if (ir_value(function, cursor->current)->flags & IR_ERASED)
        cursor->current = ir_next(function, cursor->current);

    const IrValue *current = ir_value(function, cursor->current);
    IrBlockId next_block = ir_block(function, current->block)->next;
    cursor->next = current->next;
    if (cursor->next == IR_NO_VALUE && next_block != IR_NO_BLOCK)
        cursor->next = ir_block(function, next_block)->first;
    return true;
}
