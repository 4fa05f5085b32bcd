// Joins the nodes, ranks them from the entry down, and picks the links that are too long or too many to draw whole.
#include "core/explain/text/labels.h"
#include "core/graph/layout/layout-private.h"

enum {
    MAX_EDGE_SPAN = 20,    // in ranks
    MAX_LONG_IN_EDGES = 5, // links into one node that pass a rank
    MAX_LOOPS = 4,         // beside one node
    MAX_LABEL_WIDTH = 120,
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

// `latest` has for each node the last link made to it.
static void add_edge(GraphLayout *layout, IrEdgeId id, GraphEdgeId *latest)
{
    const IrEdge *cfg_edge = ir_edge(layout->result->union_cfg, id);
    GraphEdge edge = {.from = layout->node_of[cfg_edge->from], .to = layout->node_of[cfg_edge->to], .cfg_edge = id};
    GraphNode *from = graph_node(layout, edge.from);
    if (edge.from == edge.to && (from->region || cfg_edge->to != from->block))
        return;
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
        shared->label = "unwind";
        return;
    }
    g_autofree char *label = explain_edge_label(layout->result, id);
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
            if (!graph_edge(layout, id)->back && !enters_from_above(layout, graph_edge(layout, id)))
                to->rank = MAX(to->rank, node->rank + 1);
        }
    }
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
        if (crowded || span > MAX_EDGE_SPAN || enters_from_above(layout, edge)) {
            make_stub(layout, edge);
        } else if (edge->back) {
            from->n_loops++;
            to->n_loops += from != to;
        }
    }
}

void graph_make_edges(GraphLayout *layout)
{
    add_edges(layout);
    rank_nodes(layout);
    choose_stubs(layout);
}
