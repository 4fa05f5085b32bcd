// Forward edges and the two orders. Other valid orders give other output, since sets are decided in walk order.
#include "core/arc/dataflow/acyclic-cfg.h"

#include "core/ir/dfs.h"

typedef struct {
    IrBlockId block;
    guint next;
} Frame;

static ArcDirection list_sources(const IrFunction *function, const GArray *forward, JournalWalk walk)
{
    guint n_blocks = function->blocks->len;
    ArcDirection direction = {g_new0(IrRange, n_blocks), g_new(IrBlockId, forward->len + 1), g_new(IrBlockId, n_blocks),
                              0};
    for (guint i = 0; i < forward->len; i++) {
        const IrEdge *edge = ir_edge(function, g_array_index(forward, IrEdgeId, i));
        direction.sources[walk == JOURNAL_TOP_DOWN ? edge->to : edge->from].count++;
    }
    for (guint block = 0, first = 0; block < n_blocks; block++) {
        guint count = direction.sources[block].count;
        direction.sources[block] = (IrRange){first, 0};
        first += count;
    }
    for (guint i = 0; i < forward->len; i++) {
        const IrEdge *edge = ir_edge(function, g_array_index(forward, IrEdgeId, i));
        IrRange *range = &direction.sources[walk == JOURNAL_TOP_DOWN ? edge->to : edge->from];
        direction.source_blocks[range->first + range->count++] = walk == JOURNAL_TOP_DOWN ? edge->from : edge->to;
    }
    return direction;
}

// The reverse of the order in which searches from the exits, along forward predecessors, finish.
static void order_bottom_up(const IrFunction *function, ArcFlow *flow)
{
    ArcDirection *direction = &flow->walks[JOURNAL_BOTTOM_UP];
    guint unplaced = direction->n_ordered = function->blocks->len;
    g_autofree bool *seen = g_new0(bool, unplaced);
    g_autofree Frame *path = g_new(Frame, unplaced);
    IR_FOR_BLOCKS (function, last) {
        guint depth = 0;
        if (arc_n_sources(flow, JOURNAL_BOTTOM_UP, last) == 0)
            path[depth++] = (Frame){last, 0};
        while (depth > 0) {
            Frame *frame = &path[depth - 1];
            if (frame->next == arc_n_sources(flow, JOURNAL_TOP_DOWN, frame->block)) {
                direction->order[--unplaced] = frame->block;
                depth--;
                continue;
            }
            IrBlockId above = arc_source(flow, JOURNAL_TOP_DOWN, frame->block, frame->next++);
            if (!seen[above])
                path[depth++] = (Frame){above, 0};
            seen[above] = true;
        }
    }
}

ArcFlow arc_flow(const IrFunction *function)
{
    g_auto(IrSearch) search = ir_search(function);
    ArcFlow flow;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        flow.walks[walk] = list_sources(function, search.forward, walk);
    ArcDirection *top_down = &flow.walks[JOURNAL_TOP_DOWN];
    for (guint i = search.finished->len; i-- > 0;)
        top_down->order[top_down->n_ordered++] = g_array_index(search.finished, IrBlockId, i);
    order_bottom_up(function, &flow);
    return flow;
}

void arc_flow_clear(ArcFlow *flow)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        g_free(flow->walks[walk].sources);
        g_free(flow->walks[walk].source_blocks);
        g_free(flow->walks[walk].order);
    }
}
