// The source lines of a result's instructions and blocks.
#pragma once

#include "core/ir/function.h"

typedef struct {
    guint32 first; // both are 0 when no line is known
    guint32 last;
    bool unwinds; // only an exception leads here
} ResultBlockLines;

typedef struct {
    guint32 *of_value; // by value of the union CFG; 0 when unknown. A new call has the line of its neighbour.
    ResultBlockLines *of_block;
} ResultLines;

ResultLines result_lines(const IrFunction *input, const IrFunction *union_cfg);
void result_lines_clear(ResultLines *lines);
