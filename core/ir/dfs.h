// One depth-first search of the CFG from its entry, taking successors in order.
#pragma once

#include "core/ir/function.h"

typedef struct {
    GArray *finished; // IrBlockId: the reachable blocks in the order the search left them
    GArray *forward;  // IrEdgeId: every reachable edge but the back edges, in the order the search met them
} IrSearch;

IrSearch ir_search(const IrFunction *function);
void ir_search_clear(IrSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrSearch, ir_search_clear)
