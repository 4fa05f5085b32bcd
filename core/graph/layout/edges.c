// Joins the nodes, ranks them from the entry down, and picks the links that are too long or too many to draw whole.
#include "core/graph/layout/layout-private.h"

enum {
    LONGEST_LINK = 20,  // in ranks
    HEAVILY_SHARED = 5, // links into one node that pass a rank
    MOST_LOOPS = 4,     // beside one node
    MAX_LABEL_WIDTH = 120,
};

static const char *edge_label(const Explanation *explanation, const IrEdge *edge)
{
    static const char *const labels[] = {
        [IR_EDGE_TRUE] = "true", [IR_EDGE_FALSE] = "false", [IR_EDGE_DEFAULT] = "default", [IR_EDGE_UNWIND] = "unwind"};
    return edge->kind == IR_EDGE_CASE ? ir_text(explanation->module, edge->case_value) : labels[edge->kind];
}

static void add_label(GraphLayout *layout, GraphLink *link, const char *label, bool is_case)
{
    g_autofree char *joined =
        link->label ? g_strconcat(link->label, ", ", label, NULL) : g_strconcat(is_case ? "case " : "", label, NULL);
    link->label = graph_layout_keep(layout, graph_text_fit(layout->metrics, GRAPH_SMALL_FONT, joined, MAX_LABEL_WIDTH));
}

// `latest` has for each node the last link made to it.
static void add_edge(GraphLayout *layout, IrEdgeId id, GraphLinkId *latest)
{
    const IrEdge *edge = ir_edge(layout->explanation->overlay, id);
    GraphLink link = {.from = layout->node_of[edge->from], .to = layout->node_of[edge->to], .edge = id};
    GraphNode *from = graph_node(layout, link.from);
    if (link.from == link.to && from->region)
        return;
    if (from->n_links == 0)
        from->first_link = (GraphLinkId)layout->links->len;
    if (latest[link.to] < from->first_link) {
        latest[link.to] = (GraphLinkId)layout->links->len;
        g_array_append_val(layout->links, link);
        from->n_links++;
    }
    layout->link_of[id] = latest[link.to];
    const char *label = edge_label(layout->explanation, edge);
    if (label && !from->region)
        add_label(layout, graph_link(layout, latest[link.to]), label, edge->kind == IR_EDGE_CASE);
}

static int by_source(gconstpointer a, gconstpointer b, gpointer data)
{
    const GraphLayout *layout = data;
    const IrFunction *function = layout->explanation->overlay;
    return layout->node_of[ir_edge(function, *(const IrEdgeId *)a)->from] -
           layout->node_of[ir_edge(function, *(const IrEdgeId *)b)->from];
}

static void add_edges(GraphLayout *layout)
{
    const IrFunction *function = layout->explanation->overlay;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++)
        g_array_append_val(edges, id);
    g_array_sort_with_data(edges, by_source, layout);
    g_autofree GraphLinkId *latest = graph_new_ids(layout->nodes->len);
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
        if (search[id].n_followed == node->n_links) {
            search[id].visit = FINISHED;
            g_array_append_val(finished, id);
            id = search[id].parent;
            continue;
        }
        GraphLink *link = graph_link(layout, node->first_link + (int)search[id].n_followed++);
        link->back = search[link->to].visit == ON_PATH;
        if (search[link->to].visit == UNSEEN) {
            search[link->to] = (Search){ON_PATH, 0, id};
            id = link->to;
        }
    }
}

// Only unreachable code does this, when the entry is folded into a region. The entry stays at the top all the same.
static bool enters_from_above(const GraphLayout *layout, const GraphLink *link)
{
    return !link->back && link->to == layout->node_of[IR_ENTRY_BLOCK];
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
        GRAPH_FOR_EXITS (node, id) {
            GraphNode *to = graph_node(layout, graph_link(layout, id)->to);
            if (!graph_link(layout, id)->back && !enters_from_above(layout, graph_link(layout, id)))
                to->rank = MAX(to->rank, node->rank + 1);
        }
    }
}

static void make_stub(GraphLayout *layout, GraphLink *link)
{
    GraphNode *to = graph_node(layout, link->to);
    link->stub = true;
    link->label = graph_layout_keep(layout, link->label ? g_strdup_printf("%s: %s", link->label, to->name)
                                                        : g_strdup_printf("to %s", to->name));
    to->n_stubs_in++;
    to->arrival_label =
        graph_layout_keep(layout, to->n_stubs_in == 1 ? g_strdup_printf("from %s", graph_node(layout, link->from)->name)
                                                      : g_strdup_printf("from %u more", to->n_stubs_in));
}

// A link to the very next rank is never a stub, so every node keeps the one that gave it its rank.
static void choose_stubs(GraphLayout *layout)
{
    g_autofree guint *arrivals = g_new0(guint, layout->nodes->len);
    GRAPH_FOR_LINKS (layout, id) {
        const GraphLink *link = graph_link(layout, id);
        arrivals[link->to] += graph_node(layout, link->to)->rank > graph_node(layout, link->from)->rank + 1;
    }
    GRAPH_FOR_LINKS (layout, id) {
        GraphLink *link = graph_link(layout, id);
        GraphNode *from = graph_node(layout, link->from);
        GraphNode *to = graph_node(layout, link->to);
        guint span = MAX(from->rank, to->rank) - MIN(from->rank, to->rank);
        bool crowded = link->back ? MAX(from->n_loops, to->n_loops) == MOST_LOOPS
                                  : span > 1 && arrivals[link->to] > HEAVILY_SHARED;
        if (crowded || span > LONGEST_LINK || enters_from_above(layout, link)) {
            make_stub(layout, link);
        } else if (link->back) {
            from->n_loops++;
            to->n_loops += from != to;
        }
    }
}

void graph_make_links(GraphLayout *layout)
{
    add_edges(layout);
    rank_nodes(layout);
    choose_stubs(layout);
}
