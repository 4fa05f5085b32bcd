// Matches the control-flow graphs of two versions. A chain is a maximal sequence of blocks with no branch or join
// inside it, so splitting an edge or merging two blocks leaves the chains as they were. A segment is a chain of the
// earlier version together with its counterpart in the later one.
#pragma once

#include "core/check/objects.h"

// A chain has no blocks when it is only an edge from a branch into a join.
typedef struct {
    IrEdgeId entry; // out of the branch that starts it; IR_NO_EDGE for the entry and for a join
    IrBlockId first;
    IrBlockId last;
    IrEdgeId exit; // into the join that ends it; IR_NO_EDGE when it branches or leaves the function
} CheckChain;

typedef struct {
    CheckChain chains[CHECK_N_SIDES];
    IrRange successors; // segments: the join's, or one for each edge of its branch
} CheckSegment;

// CheckSegment, ordered so that only back edges lead to an earlier one. NULL when the graphs differ, and then
// `difference` is a terminator of the later version near the place.
GArray *check_segments(const CheckObjects objects[CHECK_N_SIDES], IrValueId *difference);

// Appends the chain's instructions in order, without the branches that only link its blocks.
void check_chain_instructions(const IrFunction *function, const CheckChain *chain, GArray *instructions);
void check_chain_edges(const IrFunction *function, const CheckChain *chain, GArray *edges);
