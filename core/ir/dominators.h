// Reachability and dominance of a function's blocks.
#pragma once

#include "core/ir/function.h"

typedef struct IrDominators IrDominators;

// Valid until a block is added.
IrDominators *ir_dominators_new(const IrFunction *function);
void ir_dominators_free(IrDominators *dominators);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrDominators, ir_dominators_free)

bool ir_is_reachable(const IrDominators *dominators, IrBlockId block);
// A reachable block dominates itself. False when either is unreachable.
bool ir_dominates(const IrDominators *dominators, IrBlockId above, IrBlockId below);
