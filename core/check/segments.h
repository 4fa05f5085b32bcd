// Lays two control-flow graphs over each other. A trace is a run of blocks without a branch or a join inside it, so
// splitting an edge or merging two blocks leaves the traces as they were.
#pragma once

#include "core/check/objects.h"

// A trace in one version. It has no blocks when it is only an edge into a join.
typedef struct {
    IrEdgeId entry; // out of the branch that starts it; IR_NO_EDGE for the entry and for a join
    IrBlockId first;
    IrBlockId last;
    IrEdgeId exit; // into the join that ends it; IR_NO_EDGE when it branches or leaves the function
} CheckChain;

typedef struct {
    CheckChain chains[CHECK_N_SIDES];
    IrRange successors; // traces: the join's, or one for each edge of its branch
} CheckSegment;

// CheckTrace, with every edge but those of loops leading to a later one. NULL when the graphs differ, and then
// `difference` is a terminator of the later version near the place.
GArray *check_segments(const CheckObjects objects[CHECK_N_SIDES], IrValueId *difference);

// The run's instructions in order, without the branches that only link its blocks.
void check_chain_instructions(const IrFunction *function, const CheckChain *chain, GArray *instructions);
void check_chain_edges(const IrFunction *function, const CheckChain *chain, GArray *edges);
