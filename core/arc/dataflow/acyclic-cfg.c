// LLVM's ComputePostOrders. Another valid order would give other output, since sets are decided in walk order.
#include "core/arc/dataflow/acyclic-cfg.h"

#include "core/ir/dfs.h"

typedef struct {
    IrBlockId block;
    guint next;
} Frame;

static ArcTraversal list_sources(const IrFunction *function, const GArray *forward, JournalWalk walk)
{
    guint n_blocks = function->blocks->len;
    ArcTraversal traversal = {g_new0(IrRange, n_blocks), g_new(IrBlockId, forward->len + 1), g_new(IrBlockId, n_blocks),
                              0};
    for (guint i = 0; i < forward->len; i++) {
        const IrEdge *edge = ir_edge(function, g_array_index(forward, IrEdgeId, i));
        traversal.sources[walk == JOURNAL_TOP_DOWN ? edge->to : edge->from].count++;
    }
    for (guint block = 0, first = 0; block < n_blocks; block++) {
        guint count = traversal.sources[block].count;
        traversal.sources[block] = (IrRange){first, 0};
        first += count;
    }
    for (guint i = 0; i < forward->len; i++) {
        const IrEdge *edge = ir_edge(function, g_array_index(forward, IrEdgeId, i));
        IrRange *range = &traversal.sources[walk == JOURNAL_TOP_DOWN ? edge->to : edge->from];
        traversal.source_blocks[range->first + range->count++] = walk == JOURNAL_TOP_DOWN ? edge->from : edge->to;
    }
    return traversal;
}

// The reverse of the order in which searches from the exits, along forward predecessors, finish.
static void order_bottom_up(const IrFunction *function, ArcAcyclicCfg *cfg)
{
    ArcTraversal *traversal = &cfg->walks[JOURNAL_BOTTOM_UP];
    guint unplaced = traversal->n_ordered = function->blocks->len;
    g_autofree bool *seen = g_new0(bool, unplaced);
    g_autofree Frame *path = g_new(Frame, unplaced);
    IR_FOR_BLOCKS (function, last) {
        guint depth = 0;
        if (arc_n_sources(cfg, JOURNAL_BOTTOM_UP, last) == 0)
            path[depth++] = (Frame){last, 0};
        while (depth > 0) {
            Frame *frame = &path[depth - 1];
            if (frame->next == arc_n_sources(cfg, JOURNAL_TOP_DOWN, frame->block)) {
                traversal->order[--unplaced] = frame->block;
                depth--;
                continue;
            }
            IrBlockId above = arc_source(cfg, JOURNAL_TOP_DOWN, frame->block, frame->next++);
            if (!seen[above])
                path[depth++] = (Frame){above, 0};
            seen[above] = true;
        }
    }
}

ArcAcyclicCfg arc_acyclic_cfg(const IrFunction *function)
{
    g_auto(IrDfs) search = ir_dfs(function);
    ArcAcyclicCfg cfg;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        cfg.walks[walk] = list_sources(function, search.forward, walk);
    ArcTraversal *top_down = &cfg.walks[JOURNAL_TOP_DOWN];
    for (guint i = search.postorder->len; i-- > 0;)
        top_down->order[top_down->n_ordered++] = g_array_index(search.postorder, IrBlockId, i);
    order_bottom_up(function, &cfg);
    return cfg;
}

void arc_acyclic_cfg_clear(ArcAcyclicCfg *cfg)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        g_free(cfg->walks[walk].sources);
        g_free(cfg->walks[walk].source_blocks);
        g_free(cfg->walks[walk].order);
    }
}
