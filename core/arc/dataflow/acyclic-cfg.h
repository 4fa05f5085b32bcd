// LLVM's ComputePostOrders: the CFG without its back edges, so that a walk visits each block once.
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
} ArcTraversal;

typedef struct {
    ArcTraversal walks[JOURNAL_N_WALKS];
} ArcAcyclicCfg;

ArcAcyclicCfg arc_acyclic_cfg(const IrFunction *function);
void arc_acyclic_cfg_clear(ArcAcyclicCfg *cfg);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArcAcyclicCfg, arc_acyclic_cfg_clear)

static inline guint arc_n_sources(const ArcAcyclicCfg *cfg, JournalWalk walk, IrBlockId block)
{
    return cfg->walks[walk].sources[block].count;
}

static inline IrBlockId arc_source(const ArcAcyclicCfg *cfg, JournalWalk walk, IrBlockId block, guint index)
{
    return cfg->walks[walk].source_blocks[cfg->walks[walk].sources[block].first + index];
}
