// Joins the nodes, ranks them from the entry down, and picks the links that are too long or too many to draw whole.
#include "core/explain/text/labels.h"
#include "core/graph/layout/layout-private.h"

enum {
    MAX_EDGE_SPAN = 20,    // in ranks
    MAX_LONG_IN_EDGES = 5, // links into one node that pass a rank
    MAX_LOOPS = 4,         // beside one node
    MAX_LABEL_WIDTH = 180,
    MAX_APART_IN_RANK = 3,
};

static void add_label(GraphLayout *layout, GraphEdge *edge, const char *label)
{
    bool continues_cases = edge->label && g_str_has_prefix(label, "case ");
    g_autofree char *joined =
        edge->label ? g_strconcat(edge->label, ", ", label + (continues_cases ? strlen("case ") : 0), NULL)
                    : g_strdup(label);
    edge->label =
        graph_layout_intern(layout, graph_text_ellipsize(layout->metrics, GRAPH_SMALL_FONT, joined, MAX_LABEL_WIDTH));
}

static bool fits(const GraphLayout *layout, const char *label)
{
    return graph_text_max_width(layout->metrics, GRAPH_SMALL_FONT, label) <= MAX_LABEL_WIDTH;
}

static const char *unwind_label(const GraphLayout *layout)
{
    return result_has_source_names(layout->result) ? "throws" : "unwind";
}

static bool is_conditional(const IrEdge *edge)
{
    return edge->kind == IR_EDGE_TRUE || edge->kind == IR_EDGE_FALSE;
}

static IrEdgeId other_way(const Result *result, IrEdgeId id)
{
    IrEdgeId first = ir_block(result->union_cfg, ir_edge(result->union_cfg, id)->from)->edges;
    return id == first ? first + 1 : first;
}

// Two conditions that are cut off would read the same, so a long one is left to the branch's line.
static bool both_conditions_fit(const GraphLayout *layout, IrEdgeId id)
{
    g_autofree char *own = explain_edge_label(layout->result, id);
    g_autofree char *other = explain_edge_label(layout->result, other_way(layout->result, id));
    return fits(layout, own) && fits(layout, other);
}

static char *choose_label(const GraphLayout *layout, IrEdgeId id)
{
    const Result *result = layout->result;
    const IrEdge *edge = ir_edge(result->union_cfg, id);
    g_autofree char *label = explain_edge_label(result, id);
    if (edge->kind == IR_EDGE_UNWIND && !fits(layout, label))
        return g_strdup(unwind_label(layout));
    if (!is_conditional(edge))
        return g_steal_pointer(&label);
    // Both ways may lead into one region.
    if (layout->node_of[ir_edge(result->union_cfg, other_way(result, id))->to] == layout->node_of[edge->to])
        return NULL;
    if (both_conditions_fit(layout, id))
        return g_steal_pointer(&label);
    return g_strdup(explain_edge_answer(result, id) ? "true" : "false");
}

// "true" and "false" mean nothing without their branch's line.
const char *graph_excerpt_label(GraphLayout *layout, IrEdgeId id)
{
    const Result *result = layout->result;
    const IrEdge *edge = ir_edge(result->union_cfg, id);
    const IrBlock *from = ir_block(result->union_cfg, edge->from);
    if (edge->kind == IR_EDGE_UNWIND)
        return unwind_label(layout);
    if (!is_conditional(edge) && layout->node_of[edge->to] == GRAPH_NO_NODE)
        return NULL;
    if (is_conditional(edge) && layout->row_of[from->last] != GRAPH_NO_ROW && !both_conditions_fit(layout, id))
        return explain_edge_answer(result, id) ? "true" : "false";
    g_autofree char *label = explain_edge_label(result, id);
    return label && fits(layout, label) ? graph_layout_intern(layout, graph_text_clean(label)) : NULL;
}

static void add_short_throw(GraphLayout *layout, const IrEdge *edge)
{
    GraphNode *pad = graph_node(layout, layout->node_of[edge->to]);
    pad->n_in_stubs++;
    g_autofree char *from = explain_block_label(layout->result, edge->from);
    g_autofree char *label =
        pad->n_in_stubs == 1 ? g_strdup_printf("from %s", from) : g_strdup_printf("from %u calls", pad->n_in_stubs);
    pad->in_stub_label =
        graph_layout_intern(layout, graph_text_ellipsize(layout->metrics, GRAPH_SMALL_FONT, label, MAX_LABEL_WIDTH));
}

// `latest` has for each node the last link made to it.
static void add_edge(GraphLayout *layout, IrEdgeId id, GraphEdgeId *latest)
{
    const IrEdge *cfg_edge = ir_edge(layout->result->union_cfg, id);
    GraphEdge edge = {.from = layout->node_of[cfg_edge->from], .to = layout->node_of[cfg_edge->to], .cfg_edge = id};
    GraphNode *from = graph_node(layout, edge.from);
    if (edge.from == edge.to && (from->region || cfg_edge->to != from->block))
        return;
    if (graph_is_short_throw(layout, id)) {
        add_short_throw(layout, cfg_edge);
        return;
    }
    if (from->n_edges == 0)
        from->first_edge = (GraphEdgeId)layout->edges->len;
    if (latest[edge.to] < from->first_edge) {
        latest[edge.to] = (GraphEdgeId)layout->edges->len;
        g_array_append_val(layout->edges, edge);
        from->n_edges++;
    }
    layout->edge_of[id] = latest[edge.to];
    GraphEdge *shared = graph_edge(layout, latest[edge.to]);
    if (!from->region && cfg_edge->from != from->last_block && shared->exit_lane == 0)
        shared->exit_lane = ++from->n_exit_lanes;
    // Each invoke of a chain shows its own way to the edge.
    if (cfg_edge->kind == IR_EDGE_UNWIND && shared->cfg_edge != id && !from->region) {
        shared->label = unwind_label(layout);
        return;
    }
    g_autofree char *label = choose_label(layout, id);
    if (label && !from->region)
        add_label(layout, graph_edge(layout, latest[edge.to]), label);
}

static int by_source(gconstpointer a, gconstpointer b, gpointer data)
{
    const GraphLayout *layout = data;
    const IrFunction *function = layout->result->union_cfg;
    return layout->node_of[ir_edge(function, *(const IrEdgeId *)a)->from] -
           layout->node_of[ir_edge(function, *(const IrEdgeId *)b)->from];
}

static void add_edges(GraphLayout *layout)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++)
        g_array_append_val(edges, id);
    g_array_sort_with_data(edges, by_source, layout);
    g_autofree GraphEdgeId *latest = graph_new_ids(layout->nodes->len);
    for (guint i = 0; i < edges->len; i++)
        add_edge(layout, g_array_index(edges, IrEdgeId, i), latest);
}

// From a handler back to the code above.
static bool rejoins(const GraphLayout *layout, const GraphEdge *edge)
{
    return graph_node(layout, edge->from)->apart && !graph_node(layout, edge->to)->apart;
}

typedef enum IR_SMALL { UNSEEN, ON_PATH, FINISHED } Visit;

typedef struct {
    Visit visit;
    guint n_followed;
    GraphNodeId parent;
} Search;

static void search_from(GraphLayout *layout, GraphNodeId start, Search *search, GArray *finished)
{
    search[start] = (Search){ON_PATH, 0, GRAPH_NO_NODE};
    for (GraphNodeId id = start; id != GRAPH_NO_NODE;) {
        const GraphNode *node = graph_node(layout, id);
        if (search[id].n_followed == node->n_edges) {
            search[id].visit = FINISHED;
            g_array_append_val(finished, id);
            id = search[id].parent;
            continue;
        }
        GraphEdge *edge = graph_edge(layout, node->first_edge + (int)search[id].n_followed++);
        if (rejoins(layout, edge))
            continue;
        edge->back = search[edge->to].visit == ON_PATH;
        if (search[edge->to].visit == UNSEEN) {
            search[edge->to] = (Search){ON_PATH, 0, id};
            id = edge->to;
        }
    }
}

// Only unreachable code does this, when the entry is folded into a region. The entry stays at the top all the same.
static bool enters_from_above(const GraphLayout *layout, const GraphEdge *edge)
{
    return !edge->back && edge->to == layout->node_of[IR_ENTRY_BLOCK];
}

// Levels count from the bottom. `next` leads from a level to one at or above it that has room.
static guint take_level(guint *next, guint *sizes, guint level)
{
    for (; next[level] != level; level = next[level])
        next[level] = next[next[level]];
    if (++sizes[level] == MAX_APART_IN_RANK)
        next[level] = level + 1;
    return level;
}

// The nodes that stand apart go below the rest, each as near to its successors as a few to a rank allows.
static void rank_apart(GraphLayout *layout, const GArray *finished)
{
    g_autofree guint *next = g_new(guint, finished->len + 1);
    g_autofree guint *sizes = g_new0(guint, finished->len + 1);
    for (guint level = 0; level <= finished->len; level++)
        next[level] = level;
    guint lowest = 0;
    guint n_levels = 0;
    for (guint i = 0; i < finished->len; i++) {
        GraphNode *node = graph_node(layout, g_array_index(finished, GraphNodeId, i));
        if (!node->apart) {
            lowest = MAX(lowest, node->rank);
            continue;
        }
        guint level = 0;
        GRAPH_FOR_OUT_EDGES (node, id) {
            const GraphEdge *edge = graph_edge(layout, id);
            if (!edge->back && !rejoins(layout, edge))
                level = MAX(level, graph_node(layout, edge->to)->rank + 1);
        }
        node->rank = take_level(next, sizes, level);
        n_levels = MAX(n_levels, node->rank + 1);
    }
    GRAPH_FOR_NODES (layout, id) {
        if (graph_node(layout, id)->apart)
            graph_node(layout, id)->rank = lowest + n_levels - graph_node(layout, id)->rank;
    }
}

// Each node goes one rank below its lowest predecessor, back links aside.
static void rank_nodes(GraphLayout *layout)
{
    g_autofree Search *search = g_new0(Search, layout->nodes->len);
    g_autoptr(GArray) finished = g_array_new(FALSE, FALSE, sizeof(GraphNodeId));
    GRAPH_FOR_NODES (layout, id) {
        if (search[id].visit == UNSEEN)
            search_from(layout, id, search, finished);
    }
    for (guint i = finished->len; i-- > 0;) {
        const GraphNode *node = graph_node(layout, g_array_index(finished, GraphNodeId, i));
        GRAPH_FOR_OUT_EDGES (node, id) {
            GraphNode *to = graph_node(layout, graph_edge(layout, id)->to);
            if (!node->apart && !graph_edge(layout, id)->back && !enters_from_above(layout, graph_edge(layout, id)))
                to->rank = MAX(to->rank, node->rank + 1);
        }
    }
    rank_apart(layout, finished);
}

static int by_rank(gconstpointer a, gconstpointer b, gpointer layout)
{
    return (int)graph_node(layout, *(const GraphNodeId *)a)->rank -
           (int)graph_node(layout, *(const GraphNodeId *)b)->rank;
}

static void stack_nodes(GraphLayout *layout)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(GraphNodeId));
    GRAPH_FOR_NODES (layout, id)
        g_array_append_val(order, id);
    g_array_sort_with_data(order, by_rank, layout);
    for (guint rank = 0; rank < order->len; rank++)
        graph_node(layout, g_array_index(order, GraphNodeId, rank))->rank = rank;
}

static void make_stub(GraphLayout *layout, GraphEdge *edge)
{
    GraphNode *to = graph_node(layout, edge->to);
    edge->stub = true;
    edge->label = graph_layout_intern(layout, edge->label ? g_strdup_printf("%s: %s", edge->label, to->name)
                                                          : g_strdup_printf("to %s", to->name));
    to->n_in_stubs++;
    to->in_stub_label = graph_layout_intern(
        layout, to->n_in_stubs == 1 ? g_strdup_printf("from %s", graph_node(layout, edge->from)->name)
                                    : g_strdup_printf("from %u more", to->n_in_stubs));
}

// A link to the very next rank is never a stub, so every node keeps the one that gave it its rank.
static void choose_stubs(GraphLayout *layout)
{
    g_autofree guint *n_long_in_edges = g_new0(guint, layout->nodes->len);
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        n_long_in_edges[edge->to] += graph_node(layout, edge->to)->rank > graph_node(layout, edge->from)->rank + 1;
    }
    GRAPH_FOR_EDGES (layout, id) {
        GraphEdge *edge = graph_edge(layout, id);
        GraphNode *from = graph_node(layout, edge->from);
        GraphNode *to = graph_node(layout, edge->to);
        guint span = MAX(from->rank, to->rank) - MIN(from->rank, to->rank);
        bool crowded = edge->back ? MAX(from->n_loops, to->n_loops) == MAX_LOOPS || edge->exit_lane > 0
                                  : span > 1 && n_long_in_edges[edge->to] > MAX_LONG_IN_EDGES;
        if (crowded || span > MAX_EDGE_SPAN || enters_from_above(layout, edge) || rejoins(layout, edge)) {
            make_stub(layout, edge);
        } else if (edge->back) {
            from->n_loops++;
            to->n_loops += from != to;
        }
    }
}

void graph_make_edges(GraphLayout *layout)
{
    (graph_is_excerpt(layout) ? graph_join_excerpt : add_edges)(layout);
    rank_nodes(layout);
    if (layout->fitting.stacked)
        stack_nodes(layout);
    choose_stubs(layout);
}
