// An excerpt: only the blocks that matter, joined by an edge wherever a path leads from one to the next.
#include "core/graph/layout/layout-private.h"

typedef struct {
    GraphLayout *layout;
    GraphNodeId from;
    guint *seen; // by block: the last search that reached it
    guint search;
    GArray *stack; // IrBlockId
} Finder;

GraphEdgeId graph_find_edge(const GraphLayout *layout, GraphNodeId from, GraphNodeId to)
{
    GRAPH_FOR_OUT_EDGES (graph_node(layout, from), id) {
        if (graph_edge(layout, id)->to == to)
            return id;
    }
    return GRAPH_NO_EDGE;
}

// An edge that stands for several ways out has a label only if they agree on it. Throws do not count against a branch.
static void join(const Finder *finder, IrEdgeId first, GraphNodeId to)
{
    GraphLayout *layout = finder->layout;
    const IrFunction *function = layout->result->union_cfg;
    const IrEdge *cfg_edge = ir_edge(function, first);
    bool direct = layout->node_of[cfg_edge->to] == to;
    GraphEdge edge = {finder->from, to, first, .indirect = !direct, .label = graph_excerpt_label(layout, first)};
    GraphEdgeId id = graph_find_edge(layout, finder->from, to);
    if (id == GRAPH_NO_EDGE) {
        g_array_append_val(layout->edges, edge);
        graph_node(layout, finder->from)->n_edges++;
    } else if (cfg_edge->kind != IR_EDGE_UNWIND) {
        GraphEdge *known = graph_edge(layout, id);
        if (ir_edge(function, known->cfg_edge)->kind != IR_EDGE_UNWIND) {
            edge.label = NULL;
            edge.cfg_edge = direct ? first : known->cfg_edge;
            edge.indirect &= known->indirect;
        }
        *known = edge;
    }
}

static void follow(Finder *finder, IrEdgeId first)
{
    const GraphLayout *layout = finder->layout;
    const IrFunction *function = layout->result->union_cfg;
    g_array_append_val(finder->stack, ir_edge(function, first)->to);
    while (finder->stack->len > 0) {
        IrBlockId block = g_array_index(finder->stack, IrBlockId, finder->stack->len - 1);
        g_array_set_size(finder->stack, finder->stack->len - 1);
        if (finder->seen[block] == finder->search)
            continue;
        finder->seen[block] = finder->search;
        if (layout->node_of[block] != GRAPH_NO_NODE) {
            join(finder, first, layout->node_of[block]);
            continue;
        }
        IR_FOR_SUCCESSORS (function, block, id)
            g_array_append_val(finder->stack, ir_edge(function, id)->to);
    }
}

static bool is_on_path(const GraphLayout *layout, const GArray *path, const GraphEdge *edge)
{
    GraphNodeId latest = GRAPH_NO_NODE;
    for (guint i = 0; path && i < path->len; i++) {
        const IrEdge *step = ir_edge(layout->result->union_cfg, g_array_index(path, IrEdgeId, i));
        latest = layout->node_of[step->from] == GRAPH_NO_NODE ? latest : layout->node_of[step->from];
        if (latest == edge->from && layout->node_of[step->to] == edge->to)
            return true;
    }
    return false;
}

// Nearly any code may throw, so a handler would have an edge from every node above it. The nearest ones are enough.
static bool is_idle_throw(const GraphLayout *layout, const GraphEdge *edge, const bool *dropped)
{
    if (!edge->indirect || graph_node(layout, edge->to)->role.path != IR_PATH_UNWIND ||
        layout->cited[ir_edge(layout->result->union_cfg, edge->cfg_edge)->from])
        return false;
    GRAPH_FOR_OUT_EDGES (graph_node(layout, edge->from), id) {
        GraphNodeId next = graph_edge(layout, id)->to;
        GraphEdgeId onward =
            next == edge->from || next == edge->to ? GRAPH_NO_EDGE : graph_find_edge(layout, next, edge->to);
        if (onward != GRAPH_NO_EDGE && !dropped[id] && !dropped[onward])
            return true;
    }
    return false;
}

static void drop_idle_throws(GraphLayout *layout)
{
    const ResultVerdict *verdict = graph_selected_verdict(layout->result, &layout->view);
    g_autoptr(ResultRationale) rationale = verdict ? result_rationale_nearby(layout->result, verdict) : NULL;
    GraphEdgeId count = (GraphEdgeId)layout->edges->len;
    g_autofree bool *dropped = g_new0(bool, count + 1);
    for (GraphEdgeId id = 0; id < count; id++)
        dropped[id] = is_idle_throw(layout, graph_edge(layout, id), dropped) &&
                      !is_on_path(layout, rationale ? rationale->path : NULL, graph_edge(layout, id));
    GRAPH_FOR_NODES (layout, id)
        graph_node(layout, id)->n_edges = 0;
    GraphEdgeId kept = 0;
    for (GraphEdgeId id = 0; id < count; id++) {
        if (dropped[id])
            continue;
        GraphNode *from = graph_node(layout, graph_edge(layout, id)->from);
        if (from->n_edges++ == 0)
            from->first_edge = kept;
        *graph_edge(layout, kept++) = *graph_edge(layout, id);
    }
    g_array_set_size(layout->edges, kept);
}

// Of the edges that begin with the same one of the CFG, the first has its label and stands for it.
static void map_edges(GraphLayout *layout)
{
    const IrFunction *function = layout->result->union_cfg;
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++) {
        GraphNodeId from = layout->node_of[ir_edge(function, id)->from];
        GraphNodeId to = layout->node_of[ir_edge(function, id)->to];
        if (from != GRAPH_NO_NODE && to != GRAPH_NO_NODE && graph_node(layout, to)->block == ir_edge(function, id)->to)
            layout->edge_of[id] = graph_find_edge(layout, from, to);
    }
    GRAPH_FOR_EDGES (layout, id) {
        GraphEdge *edge = graph_edge(layout, id);
        if (layout->edge_of[edge->cfg_edge] == GRAPH_NO_EDGE)
            layout->edge_of[edge->cfg_edge] = id;
        else if (edge->indirect)
            edge->label = NULL;
    }
}

// A node takes at most three searches: the throws of a chain share one, and so do the cases of a switch.
void graph_join_excerpt(GraphLayout *layout)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autofree guint *seen = g_new0(guint, function->blocks->len);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    Finder finder = {layout, .seen = seen, .stack = stack};
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        node->first_edge = (GraphEdgeId)layout->edges->len;
        finder.from = id;
        finder.search++;
        GRAPH_FOR_BLOCKS(layout, node, block)
        {
            IR_FOR_SUCCESSORS (function, block, edge) {
                if (block != node->last_block && ir_edge(function, edge)->kind == IR_EDGE_UNWIND)
                    follow(&finder, edge);
            }
        }
        const IrBlock *last = ir_block(function, node->last_block);
        IR_FOR_SUCCESSORS (function, node->last_block, edge) {
            finder.search += last->n_edges <= 2 || edge == last->edges;
            follow(&finder, edge);
        }
    }
    drop_idle_throws(layout);
    map_edges(layout);
}
