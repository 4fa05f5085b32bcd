// Places the nodes: across by an arrangement, and down in bands with a channel for links between each two.
#include "core/graph/layout/route.h"

#include <math.h>

enum {
    NODE_MARGIN = 27,
    CROSSING_WIDTH = 20,
    MIN_CHANNEL = 34,
    MARGIN = 12,
    MOVE_MARGIN = 44, // where the arrows of moves run
    LABEL_ROOM = 16,
    MAX_EXTRA_CHANNEL = 110,
};

static guint add_vertex(GraphLayers *layers, double width, guint rank)
{
    GraphVertex vertex = {.width = width, .rank = rank};
    g_array_append_val(layers->vertices, vertex);
    layers->n_ranks = MAX(layers->n_ranks, rank + 1);
    return layers->vertices->len - 1;
}

static void add_arc(GraphLayers *layers, guint tail, guint head, guint weight)
{
    GraphArc arc = {tail, head, weight};
    g_array_append_val(layers->arcs, arc);
}

static double vertex_x(const GraphLayers *layers, guint index)
{
    return g_array_index(layers->vertices, GraphVertex, index).x;
}

static void add_node(GraphLayout *layout, GraphLayers *layers, GraphNode *node)
{
    double widest = 0;
    if (node->n_stubs_in > 0)
        widest = node->arrival.width = graph_tag_width(layout, node->arrival_label);
    GRAPH_FOR_EXITS (node, id) {
        GraphLink *link = graph_link(layout, id);
        if (link->label)
            link->label_rect = (GraphRect){0, 0, graph_tag_width(layout, link->label), GRAPH_TAG_HEIGHT};
        if (link->stub)
            widest = fmax(widest, link->label_rect.width);
    }
    node->reach = graph_loop_reach(node) + (widest > 0 ? GRAPH_STUB_LENGTH + widest : 0);
    add_vertex(layers, node->rect.width + 2 * (node->reach + NODE_MARGIN), node->rank);
}

// Gives its first crossing.
static guint add_link(const GraphLayout *layout, GraphLayers *layers, const GraphLink *link)
{
    guint first = layers->vertices->len;
    GraphNodeId upper = link->back ? link->to : link->from;
    GraphNodeId lower = link->back ? link->from : link->to;
    if (link->stub || upper == lower)
        return first;
    guint tail = upper;
    for (guint rank = graph_node(layout, upper)->rank + 1; rank < graph_node(layout, lower)->rank; rank++) {
        guint crossing = add_vertex(layers, CROSSING_WIDTH, rank);
        add_arc(layers, tail, crossing, tail < first ? 1 : 8);
        tail = crossing;
    }
    add_arc(layers, tail, lower, tail < first && !link->back ? 2 : 1);
    return first;
}

static double slot_height(const GraphLayout *layout, const GraphNode *node)
{
    guint n_stubs = 0;
    GRAPH_FOR_EXITS (node, id)
        n_stubs += graph_link(layout, id)->stub;
    return fmax(node->rect.height, n_stubs * GRAPH_STUB_STEP);
}

// For each rank, the height of the channel below it: more for labels, and for links that go far across.
static double *measure_channels(const GraphLayout *layout, const GraphLayers *layers)
{
    double *channels = g_new0(double, layers->n_ranks);
    for (guint i = 0; i < layers->arcs->len; i++) {
        GraphArc arc = g_array_index(layers->arcs, GraphArc, i);
        guint rank = g_array_index(layers->vertices, GraphVertex, arc.tail).rank;
        double across = fabs(vertex_x(layers, arc.tail) - vertex_x(layers, arc.head));
        double height = MIN_CHANNEL + round(fmin(across / 16, MAX_EXTRA_CHANNEL));
        const GraphNode *tail = arc.tail < layout->nodes->len ? graph_node(layout, arc.tail) : NULL;
        bool branches = tail && (tail->n_loops > 0 || (tail->n_links > 1 && !tail->region));
        channels[rank] = fmax(channels[rank], height + (branches ? LABEL_ROOM : 0));
    }
    return channels;
}

static int by_x(gconstpointer a, gconstpointer b, gpointer layout)
{
    double left = graph_node(layout, *(const GraphNodeId *)a)->rect.x;
    double right = graph_node(layout, *(const GraphNodeId *)b)->rect.x;
    return (left > right) - (left < right);
}

static void stack_bands(GraphLayout *layout, const GraphLayers *layers)
{
    g_array_set_size(layout->bands, layers->n_ranks);
    for (guint rank = 0; rank < layers->n_ranks; rank++)
        graph_band(layout, rank)->nodes = g_array_new(FALSE, FALSE, sizeof(GraphNodeId));
    GRAPH_FOR_NODES (layout, id)
        g_array_append_val(graph_band(layout, graph_node(layout, id)->rank)->nodes, id);

    g_autofree double *channels = measure_channels(layout, layers);
    for (guint rank = 0; rank < layers->n_ranks; rank++) {
        GraphBand *band = graph_band(layout, rank);
        band->top = rank > 0 ? graph_band(layout, rank - 1)->bottom + channels[rank - 1] : 0;
        for (guint i = 0; i < band->nodes->len; i++) {
            GraphNodeId id = g_array_index(band->nodes, GraphNodeId, i);
            GraphNode *node = graph_node(layout, id);
            node->rect.x = vertex_x(layers, id) - node->rect.width / 2;
            node->rect.y = band->top;
            band->bottom = fmax(band->bottom, band->top + slot_height(layout, node));
        }
        g_array_sort_with_data(band->nodes, by_x, layout);
    }
}

static GraphRect find_bounds(const GraphLayout *layout)
{
    double left = layout->diff->counts[EXPLAIN_DIFF_ADDED] > 0 || explain_n_rounds(layout->explanation) > 1
                      ? MOVE_MARGIN
                      : MARGIN;
    double right = layout->nodes->len > layout->bands->len ? left : MARGIN;
    GraphRect bounds = {0};
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        GraphRect room = graph_rect_grow(node->rect, graph_loop_reach(node), MARGIN / 2.0);
        bounds = graph_rect_union(bounds, (GraphRect){room.x - left, room.y, room.width + left + right, room.height});
        bounds = graph_rect_union(bounds, node->arrival);
    }
    GRAPH_FOR_LINKS (layout, id)
        bounds = graph_rect_union(
            bounds, graph_rect_grow(graph_link(layout, id)->bounds, graph_link(layout, id)->label ? MARGIN : 0, 0));
    return graph_rect_grow(bounds, 2, 2);
}

void graph_place_nodes(GraphLayout *layout, GCancellable *cancellable)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(GraphVertex));
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(GraphArc));
    GraphLayers layers = {vertices, arcs, 0};
    g_autofree guint *crossings = g_new(guint, layout->links->len);
    GRAPH_FOR_NODES (layout, id)
        add_node(layout, &layers, graph_node(layout, id));
    GRAPH_FOR_LINKS (layout, id)
        crossings[id] = add_link(layout, &layers, graph_link(layout, id));

    layout->notice = graph_arrange(&layers, cancellable);
    stack_bands(layout, &layers);
    graph_route_links(layout, &layers, crossings);
    layout->bounds = find_bounds(layout);
}
