// Source locations for all of a function's instructions, including those to which the compiler gave none.
#pragma once

#include "core/ir/function.h"

typedef struct {
    IrLocation location; // line 0 only when the function has no debug info
    bool approximate;    // borrowed from the nearest related instruction
} InputLocation;

// An InputLocation for each instruction of a function as loaded, by id. Takes linear time.
GArray *input_locate(const IrFunction *function);
