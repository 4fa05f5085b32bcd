// Places the nodes: across by an arrangement, and down in bands with a channel for links between each two.
#include "core/graph/layout/route.h"

#include <math.h>

enum {
    NODE_MARGIN = 27,
    DUMMY_WIDTH = 20,
    MIN_CHANNEL = 34,
    APART_CHANNEL = 60,
    MARGIN = 12,
    MOVE_MARGIN = 30, // where the arrows of moves and throws run
    LABEL_SPACE = 16,
    MAX_EXTRA_CHANNEL = 110,
    COMPACT_CHANNEL = 22,
    COMPACT_NODE_MARGIN = 12,
    COMPACT_MARGIN = 3,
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

// The room that a node takes on one side. It is the same on both, to keep a column straight, unless a page needs it.
static double side_room(const GraphLayout *layout, const GraphNode *node, GraphSide side)
{
    if (layout->fitting.compact && graph_rank(layout, node->rank)->nodes->len > 1)
        return graph_overhang(node, side) + COMPACT_NODE_MARGIN;
    return fmax(graph_overhang(node, GRAPH_LEFT), graph_overhang(node, GRAPH_RIGHT)) +
           (layout->fitting.compact ? COMPACT_NODE_MARGIN : NODE_MARGIN);
}

static void fill_ranks(GraphLayout *layout)
{
    GRAPH_FOR_NODES (layout, id) {
        while (layout->ranks->len <= graph_node(layout, id)->rank)
            g_array_append_vals(layout->ranks, &(GraphRank){.nodes = g_array_new(FALSE, FALSE, sizeof(GraphNodeId))},
                                1);
        g_array_append_val(graph_rank(layout, graph_node(layout, id)->rank)->nodes, id);
    }
}

GraphRect graph_layout_least_size(const GraphLayout *layout)
{
    g_autofree GraphRect *ranks = g_new0(GraphRect, layout->nodes->len);
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        ranks[node->rank].width +=
            node->rect.width + graph_overhang(node, GRAPH_LEFT) + graph_overhang(node, GRAPH_RIGHT);
        ranks[node->rank].height = fmax(ranks[node->rank].height, node->rect.height + COMPACT_CHANNEL);
    }
    GraphRect size = {.height = -COMPACT_CHANNEL};
    for (guint rank = 0; rank < layout->nodes->len; rank++) {
        size.width = fmax(size.width, ranks[rank].width);
        size.height += ranks[rank].height;
    }
    return size;
}

static void add_node(GraphLayout *layout, GraphLayers *layers, GraphNode *node)
{
    double widest = 0;
    GRAPH_FOR_OUT_EDGES (node, id) {
        GraphEdge *edge = graph_edge(layout, id);
        if (edge->label)
            edge->label_rect = (GraphRect){0, 0, graph_tag_width(layout, edge->label), GRAPH_TAG_HEIGHT};
        if (edge->stub)
            widest = fmax(widest, edge->label_rect.width);
    }
    node->stub_space = widest > 0 ? GRAPH_STUB_LENGTH + widest : 0;
    add_vertex(layers, node->rect.width + side_room(layout, node, GRAPH_LEFT) + side_room(layout, node, GRAPH_RIGHT),
               node->rank);
}

// Gives its first crossing.
static guint add_edge(const GraphLayout *layout, GraphLayers *layers, const GraphEdge *edge)
{
    guint first = layers->vertices->len;
    GraphNodeId upper = edge->back ? edge->to : edge->from;
    GraphNodeId lower = edge->back ? edge->from : edge->to;
    if (edge->stub || upper == lower)
        return first;
    // The normal path is the straightest.
    bool cold = graph_node(layout, lower)->role.path != graph_node(layout, upper)->role.path;
    guint detour_weight = edge->back || cold ? 1 : 2;
    guint tail = upper;
    for (guint rank = graph_node(layout, upper)->rank + 1; rank < graph_node(layout, lower)->rank; rank++) {
        guint dummy = add_vertex(layers, DUMMY_WIDTH, rank);
        add_arc(layers, tail, dummy, tail < first ? detour_weight : 8);
        tail = dummy;
    }
    add_arc(layers, tail, lower, tail < first && !edge->back && !cold ? 4 : detour_weight);
    return first;
}

// Graphviz finds the ranks from the arcs, so a node that has none from above hangs from one by an unseen arc.
static void hang_loose_nodes(const GraphLayout *layout, GraphLayers *layers)
{
    g_autofree bool *entered = g_new0(bool, layers->vertices->len);
    for (guint i = 0; i < layers->arcs->len; i++)
        entered[g_array_index(layers->arcs, GraphArc, i).head] = true;
    g_autofree GraphNodeId *tails = graph_new_ids(layers->n_ranks); // by rank
    GRAPH_FOR_NODES (layout, id)
        tails[graph_node(layout, id)->rank] = id;
    GRAPH_FOR_NODES (layout, id) {
        if (graph_node(layout, id)->rank > 0 && !entered[id])
            add_arc(layers, tails[graph_node(layout, id)->rank - 1], id, 1);
    }
}

static double slot_height(const GraphLayout *layout, const GraphNode *node)
{
    guint n_stubs = 0;
    GRAPH_FOR_OUT_EDGES (node, id)
        n_stubs += graph_edge(layout, id)->stub;
    return fmax(node->rect.height, n_stubs * GRAPH_STUB_STEP) +
           (n_stubs > 0 || node->n_exit_lanes > 0 ? GRAPH_EXIT_DEPTH + GRAPH_TAG_HEIGHT / 2.0 : 0);
}

// For each rank, the height of the channel below it: more for labels, and for links that go far across.
static double *measure_channels(const GraphLayout *layout, const GraphLayers *layers)
{
    double *channels = g_new0(double, layers->n_ranks);
    bool compact = layout->fitting.compact;
    double least = compact ? COMPACT_CHANNEL : MIN_CHANNEL;
    for (guint rank = 0; rank + 1 < layers->n_ranks; rank++) {
        bool parts = graph_node(layout, g_array_index(graph_rank(layout, rank)->nodes, GraphNodeId, 0))->apart !=
                     graph_node(layout, g_array_index(graph_rank(layout, rank + 1)->nodes, GraphNodeId, 0))->apart;
        channels[rank] = parts && !compact ? APART_CHANNEL : least;
    }
    for (guint i = 0; i < layers->arcs->len; i++) {
        GraphArc arc = g_array_index(layers->arcs, GraphArc, i);
        guint rank = g_array_index(layers->vertices, GraphVertex, arc.tail).rank;
        double across = fabs(vertex_x(layers, arc.tail) - vertex_x(layers, arc.head));
        double height = least + round(fmin(across / (compact ? 28 : 16), MAX_EXTRA_CHANNEL));
        const GraphNode *tail = arc.tail < layout->nodes->len ? graph_node(layout, arc.tail) : NULL;
        bool branches = tail && (tail->n_loops > 0 || (tail->n_edges > 1 && !tail->region));
        channels[rank] = fmax(channels[rank], height + (branches && !compact ? LABEL_SPACE : 0));
    }
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        guint from = graph_node(layout, edge->from)->rank;
        guint to = graph_node(layout, edge->to)->rank;
        if (compact && !edge->stub &&
            (edge->label || edge->back || layout->cited[ir_edge(layout->result->union_cfg, edge->cfg_edge)->from]))
            channels[from] = fmax(channels[from], least + LABEL_SPACE);
        if (compact && !edge->stub && edge->back && to > 0)
            channels[to - 1] = fmax(channels[to - 1], least + LABEL_SPACE);
    }
    return channels;
}

static int by_x(gconstpointer a, gconstpointer b, gpointer layout)
{
    double left = graph_node(layout, *(const GraphNodeId *)a)->rect.x;
    double right = graph_node(layout, *(const GraphNodeId *)b)->rect.x;
    return (left > right) - (left < right);
}

static void stack_ranks(GraphLayout *layout, const GraphLayers *layers)
{
    g_autofree double *channels = measure_channels(layout, layers);
    if (layout->headed != GRAPH_NO_NODE && graph_node(layout, layout->headed)->rank > 0)
        channels[graph_node(layout, layout->headed)->rank - 1] += GRAPH_HEADING_HEIGHT;
    for (guint index = 0; index < layers->n_ranks; index++) {
        GraphRank *rank = graph_rank(layout, index);
        rank->top = index > 0 ? graph_rank(layout, index - 1)->bottom + channels[index - 1] : 0;
        for (guint i = 0; i < rank->nodes->len; i++) {
            GraphNodeId id = g_array_index(rank->nodes, GraphNodeId, i);
            GraphNode *node = graph_node(layout, id);
            node->rect.x =
                vertex_x(layers, id) -
                (node->rect.width + side_room(layout, node, GRAPH_RIGHT) - side_room(layout, node, GRAPH_LEFT)) / 2;
            node->rect.y = rank->top;
            rank->bottom = fmax(rank->bottom, rank->top + slot_height(layout, node));
        }
        g_array_sort_with_data(rank->nodes, by_x, layout);
    }
}

static GraphRect find_bounds(const GraphLayout *layout)
{
    bool has_tracks = layout->diff->counts[RESULT_DIFF_ADDED] > 0 || result_n_rounds(layout->result) > 1;
    GRAPH_FOR_NODES (layout, id)
        has_tracks |= graph_node(layout, id)->apart;
    double margin = has_tracks ? MOVE_MARGIN : MARGIN;
    GraphRect bounds = {0};
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        GraphRect room = graph_rect_grow(node->rect, margin,
                                         id == layout->headed || node->rank == 0 ? GRAPH_HEADING_HEIGHT : MARGIN / 2.0);
        if (layout->fitting.compact)
            room = graph_rect_grow(node->rect, COMPACT_MARGIN, 0);
        room.x -= graph_overhang(node, GRAPH_LEFT);
        room.width += graph_overhang(node, GRAPH_LEFT) + graph_overhang(node, GRAPH_RIGHT);
        bounds = graph_rect_union(bounds, room);
    }
    GRAPH_FOR_EDGES (layout, id)
        bounds = graph_rect_union(
            bounds, graph_rect_grow(graph_edge(layout, id)->bounds, graph_edge(layout, id)->label ? MARGIN : 0, 0));
    return graph_rect_grow(bounds, 2, 2);
}

void graph_place_nodes(GraphLayout *layout, GCancellable *cancellable)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(GraphVertex));
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(GraphArc));
    GraphLayers layers = {vertices, arcs, 0};
    g_autofree guint *first_dummy = g_new(guint, layout->edges->len);
    fill_ranks(layout);
    GRAPH_FOR_NODES (layout, id)
        add_node(layout, &layers, graph_node(layout, id));
    GRAPH_FOR_EDGES (layout, id)
        first_dummy[id] = add_edge(layout, &layers, graph_edge(layout, id));

    guint n_drawn = arcs->len;
    hang_loose_nodes(layout, &layers);
    layout->notice = graph_arrange(&layers, layout->fitting.quick, cancellable);
    g_array_set_size(arcs, n_drawn);
    stack_ranks(layout, &layers);
    graph_route_edges(layout, &layers, first_dummy);
    layout->bounds = find_bounds(layout);
}
