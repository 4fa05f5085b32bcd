// The part that each block plays in its function: in a loop, or on a path that seldom runs.
#pragma once

#include "core/ir/function.h"

typedef enum IR_SMALL {
    IR_PATH_NORMAL,
    IR_PATH_UNWIND,  // reached only when something throws: landing pads, cleanups and handlers
    IR_PATH_FAILURE, // leads only to a failed assertion or a call that never returns, or follows from one
} IrPathKind;

typedef struct {
    IrPathKind path;
    bool reachable;
    bool in_loop; // a natural one
    bool loop_header;
    IrBlockId loop;       // with `in_loop`: the header of the innermost
    IrBlockId outer_loop; // of a header: that of the loop around its own, or IR_NO_BLOCK
} IrBlockRole;

// One for each block, in linear time. `fails` says for each block whether it reports a failed assertion.
IrBlockRole *ir_block_roles(const IrFunction *function, const bool *fails);
