// The CFG as the walks see it: without back edges, so that each block is visited once.
#pragma once

#include "core/ir/module.h"
#include "core/journal/event.h"

typedef struct {
    // The blocks whose states flow into each one, in the order they are merged: its forward predecessors top-down,
    // and its forward successors bottom-up.
    IrRange *sources;
    IrBlockId *source_blocks;
    IrBlockId *order;
    guint n_ordered;
} ArcDirection;

typedef struct {
    ArcDirection walks[JOURNAL_N_WALKS];
} ArcFlow;

ArcFlow arc_flow(const IrFunction *function);
void arc_flow_clear(ArcFlow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArcFlow, arc_flow_clear)

static inline guint arc_n_sources(const ArcFlow *flow, JournalWalk walk, IrBlockId block)
{
    return flow->walks[walk].sources[block].count;
}

static inline IrBlockId arc_source(const ArcFlow *flow, JournalWalk walk, IrBlockId block, guint index)
{
    return flow->walks[walk].source_blocks[flow->walks[walk].sources[block].first + index];
}
