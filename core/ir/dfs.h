// One depth-first search of the CFG from its entry, taking successors in order.
#pragma once

#include "core/ir/function.h"

typedef struct {
    GArray *postorder; // IrBlockId: the reachable blocks in the order the search finished them
    GArray *forward;   // IrEdgeId: every reachable edge but the back edges, in the order the search met them
} IrDfs;

IrDfs ir_dfs(const IrFunction *function);
void ir_dfs_clear(IrDfs *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrDfs, ir_dfs_clear)
