// Gives each block its node. With a pair in focus, neighbouring blocks that do not matter share one.
#include "core/explain/readable.h"
#include "core/graph/plan.h"
#include "core/ir/dominators.h"
#include "core/ir/order.h"

enum { MAX_NAME_WIDTH = 260 };

static bool block_matters(const IrFunction *function, const bool *matters, IrBlockId block)
{
    IR_FOR_INSTRUCTIONS (function, block, id) {
        if (matters[id])
            return true;
    }
    return false;
}

// For each block, the nearest that matters among itself and its dominators. Only blocks that agree on this may share
// a region; otherwise a path round the pair would fold what comes before it and after it into a false loop.
static IrBlockId *find_anchors(const IrFunction *function, const bool *matters)
{
    IrBlockId *anchors = graph_new_ids(function->blocks->len);
    g_autoptr(IrDominators) dominators = ir_dominators_new(function);
    g_auto(IrSearch) search = ir_search(function);
    IR_FOR_BLOCKS (function, block) {
        if (block_matters(function, matters, block))
            anchors[block] = block;
    }
    for (guint i = search.finished->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.finished, IrBlockId, i);
        if (anchors[block] != block && block != IR_ENTRY_BLOCK)
            anchors[block] = anchors[ir_immediate_dominator(dominators, block)];
    }
    return anchors;
}

static IrBlockId find_leader(IrBlockId *leaders, IrBlockId block)
{
    while (leaders[block] != block)
        block = leaders[block] = leaders[leaders[block]];
    return block;
}

// A block is kept apart when the pair's blocks lead to it but do not dominate it: it comes after them.
static bool *find_followers(const IrFunction *function, const IrBlockId *anchors)
{
    bool *follows = g_new0(bool, function->blocks->len);
    g_auto(IrSearch) search = ir_search(function);
    for (guint i = search.finished->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.finished, IrBlockId, i);
        IR_FOR_PREDECESSORS (function, block, id) {
            IrBlockId from = ir_edge(function, id)->from;
            follows[block] |= follows[from] || (anchors[from] != anchors[block] && anchors[from] != IR_NO_BLOCK &&
                                                anchors[block] != block);
        }
        follows[block] &= anchors[block] != block;
    }
    return follows;
}

static void join_regions(const IrFunction *function, const bool *matters, IrBlockId *leaders)
{
    g_autofree IrBlockId *anchors = find_anchors(function, matters);
    g_autofree bool *follows = find_followers(function, anchors);
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++) {
        IrBlockId from = ir_edge(function, id)->from;
        IrBlockId to = ir_edge(function, id)->to;
        if (anchors[from] == anchors[to] && anchors[from] != from && anchors[to] != to &&
            follows[from] == follows[to]) {
            IrBlockId a = find_leader(leaders, from);
            IrBlockId b = find_leader(leaders, to);
            leaders[MAX(a, b)] = MIN(a, b);
        }
    }
}

static GraphNodeId add_node(GraphLayout *layout, IrBlockId block)
{
    GraphNode node = {.block = block, .fold = IR_NO_VALUE};
    g_array_append_val(layout->nodes, node);
    return (GraphNodeId)(layout->nodes->len - 1);
}

static void name_node(GraphLayout *layout, GraphNode *node)
{
    const Explanation *explanation = layout->explanation;
    g_autofree char *name = explain_block_name(explanation->module, explanation->overlay, node->block);
    node->name = graph_layout_keep(layout, graph_text_fit(layout->metrics, GRAPH_NAME_FONT, name, MAX_NAME_WIDTH));
    if (graph_node_is_region(node)) {
        node->fold = ir_block(explanation->overlay, node->block)->last;
        node->fold_label = graph_layout_keep(
            layout, g_strdup_printf("and %u more block%s", node->n_blocks - 1, node->n_blocks > 2 ? "s" : ""));
    }
}

void graph_make_nodes(GraphLayout *layout, const bool *matters)
{
    const IrFunction *function = layout->explanation->overlay;
    g_autofree IrBlockId *leaders = g_new(IrBlockId, function->blocks->len);
    IR_FOR_BLOCKS (function, block)
        leaders[block] = block;
    if (graph_focused_verdict(layout->explanation, &layout->view))
        join_regions(function, matters, leaders);

    // A region is known by its leader's terminator, with which no other fold begins.
    IR_FOR_BLOCKS (function, block) {
        IrBlockId leader = find_leader(leaders, block);
        if (graph_view_is_open(&layout->view, ir_block(function, leader)->last))
            leader = block;
        if (layout->node_of[leader] == GRAPH_NO_NODE)
            layout->node_of[leader] = add_node(layout, leader);
        layout->node_of[block] = layout->node_of[leader];
        graph_node(layout, layout->node_of[block])->n_blocks++;
    }
    GRAPH_FOR_NODES (layout, id)
        name_node(layout, graph_node(layout, id));
}
