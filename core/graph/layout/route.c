// Routes links. They run straight up or down inside a band and sway only in the channels, so none crosses a node.
#include "core/graph/layout/route.h"

#include "core/graph/curve.h"
#include "core/graph/render/display-list.h"

#include <math.h>

enum { PORT_STEP = 150, PORT_INSET = 56, LOOP_INSET = 22, LOOP_DEPTH = 15, CORNER = 9, SHORT_THROW_LENGTH = 9 };

typedef struct {
    GraphLayout *layout;
    const GraphLayers *layers;
    const guint *first_dummy;
    guint *loops_routed; // by node
} Router;

// One end of a forward link.
typedef struct {
    GraphNodeId node;
    GraphEdgeId edge;
    double toward; // the x of the link's next vertex
    double x;
    bool alone; // on its side of the node
} Port;

static guint count_dummies(const GraphLayout *layout, const GraphEdge *edge)
{
    int span = ABS((int)graph_node(layout, edge->to)->rank - (int)graph_node(layout, edge->from)->rank);
    return MAX(span - 1, 0);
}

// `index` counts from the top.
static double dummy_x(const Router *router, GraphEdgeId edge, guint index)
{
    return g_array_index(router->layers->vertices, GraphVertex, router->first_dummy[edge] + index).x;
}

// The x of the vertex next to a link's upper or lower node.
static double neighbour_x(const Router *router, GraphEdgeId id, bool of_upper)
{
    const GraphEdge *edge = graph_edge(router->layout, id);
    guint count = count_dummies(router->layout, edge);
    if (count > 0)
        return dummy_x(router, id, of_upper ? 0 : count - 1);
    return graph_rect_centre(graph_node(router->layout, of_upper != edge->back ? edge->to : edge->from)->rect).x;
}

static int by_node_and_direction(gconstpointer a, gconstpointer b)
{
    const Port *first = a;
    const Port *second = b;
    if (first->node != second->node)
        return first->node - second->node;
    return (first->toward > second->toward) - (first->toward < second->toward);
}

// By link: where it leaves its source, or else where it enters its target.
static Port *spread_ports(const Router *router, bool leaving)
{
    const GraphLayout *layout = router->layout;
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(Port));
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        if (edge->stub || edge->back || (leaving && edge->exit_lane > 0))
            continue;
        Port port = {.node = leaving ? edge->from : edge->to, .edge = id, .toward = neighbour_x(router, id, leaving)};
        g_array_append_val(ports, port);
    }
    g_array_sort(ports, by_node_and_direction);

    Port *by_edge = g_new0(Port, layout->edges->len + 1);
    for (guint first = 0, end = 0; first < ports->len; first = end) {
        GraphNodeId node = g_array_index(ports, Port, first).node;
        while (end < ports->len && g_array_index(ports, Port, end).node == node)
            end++;
        GraphRect rect = graph_node(layout, node)->rect;
        double step = fmin(PORT_STEP, fmax(rect.width - 2 * PORT_INSET, rect.width / 2) / MAX(end - first - 1, 1));
        for (guint i = first; i < end; i++) {
            Port port = g_array_index(ports, Port, i);
            port.x = round(graph_rect_centre(rect).x + (i - first - (end - first - 1) / 2.0) * step);
            port.alone = end - first == 1;
            by_edge[port.edge] = port;
        }
    }
    return by_edge;
}

// A port that is alone slides along its node to make its link straight.
static double straighten(const GraphLayout *layout, Port port, double x)
{
    GraphRect rect = graph_node(layout, port.node)->rect;
    bool inside = x >= rect.x + PORT_INSET && x <= graph_rect_right(rect) - PORT_INSET;
    return port.alone && inside ? x : port.x;
}

static void put_label(GraphEdge *edge, GraphPoint centre)
{
    edge->label_rect.x = centre.x - edge->label_rect.width / 2;
    edge->label_rect.y = centre.y - edge->label_rect.height / 2;
}

// Exits run down the side on which their edge goes on. Stubs stand on the right.
static GraphPoint exit_end(const Router *router, GraphEdgeId id)
{
    const GraphEdge *edge = graph_edge(router->layout, id);
    const GraphNode *node = graph_node(router->layout, edge->from);
    bool left = !edge->stub && neighbour_x(router, id, true) < graph_rect_centre(node->rect).x;
    double offset = graph_exit_lane_offset(node, left ? GRAPH_LEFT : GRAPH_RIGHT, edge->exit_lane);
    return (GraphPoint){left ? node->rect.x - offset : graph_rect_right(node->rect) + offset,
                        graph_rect_bottom(node->rect) + GRAPH_EXIT_DEPTH};
}

// An exit leaves under its invoke, where it passes between the names of states.
static void route_exits(const Router *router, const GraphNode *node)
{
    GraphLayout *layout = router->layout;
    const IrFunction *function = layout->result->union_cfg;
    GRAPH_FOR_BLOCKS(layout, node, block)
    {
        IR_FOR_SUCCESSORS (function, block, id) {
            if (layout->edge_of[id] == GRAPH_NO_EDGE || graph_edge(layout, layout->edge_of[id])->exit_lane == 0)
                continue;
            // A compact layout has no line for the jump that ends a chain.
            GraphRowId line = layout->row_of[ir_block(function, block)->last];
            GraphRect row =
                graph_row_rect(layout, line == GRAPH_NO_ROW ? node->first_row + (int)node->n_rows - 1 : line);
            GraphPoint end = exit_end(router, layout->edge_of[id]);
            GraphPoint start = {end.x < row.x ? row.x : graph_rect_right(row), graph_rect_bottom(row)};
            GraphExit exit = {.cfg_edge = id, .curve = graph_curve_new(start)};
            graph_curve_line(exit.curve, (GraphPoint){end.x - copysign(CORNER, end.x - start.x), start.y});
            graph_curve_round_corner(exit.curve, (GraphPoint){end.x, start.y}, (GraphPoint){end.x, start.y + CORNER});
            graph_curve_line(exit.curve, end);
            exit.bounds = graph_curve_bounds(exit.curve);
            g_array_append_val(layout->exits, exit);
        }
    }
}

static void route_short_throws(GraphLayout *layout)
{
    const IrFunction *function = layout->result->union_cfg;
    for (IrEdgeId id = 0; id < (int)function->edges->len; id++) {
        GraphRowId row = layout->row_of[ir_block(function, ir_edge(function, id)->from)->last];
        if (row == GRAPH_NO_ROW || !graph_is_short_throw(layout, id))
            continue;
        GraphRect line = graph_row_rect(layout, row);
        GraphPoint start = {graph_rect_right(line), graph_rect_bottom(line)};
        GraphExit exit = {.cfg_edge = id, .curve = graph_curve_new(start)};
        graph_curve_line(exit.curve, (GraphPoint){start.x + SHORT_THROW_LENGTH, start.y});
        exit.bounds =
            (GraphRect){start.x, start.y - GRAPH_PADDING, SHORT_THROW_LENGTH + GRAPH_ARROW_LENGTH, 2 * GRAPH_PADDING};
        g_array_append_val(layout->exits, exit);
    }
}

static void route_forward(const Router *router, GraphEdgeId id, Port leaving, Port entering)
{
    const GraphLayout *layout = router->layout;
    GraphEdge *edge = graph_edge(layout, id);
    const GraphNode *from = graph_node(layout, edge->from);
    guint count = count_dummies(layout, edge);
    if (edge->exit_lane > 0)
        leaving = (Port){.node = edge->from, .x = exit_end(router, id).x};
    double end = straighten(layout, entering, count > 0 ? entering.toward : leaving.x);
    double start = straighten(layout, leaving, count > 0 ? leaving.toward : end);

    edge->curve = graph_curve_new(edge->exit_lane > 0 ? exit_end(router, id)
                                                      : (GraphPoint){start, graph_rect_bottom(from->rect)});
    for (guint i = 0; i <= count; i++) {
        const GraphRank *rank = graph_rank(layout, from->rank + i);
        graph_curve_line(edge->curve, (GraphPoint){graph_curve_end(edge->curve).x, rank->bottom});
        graph_curve_s_bend(edge->curve, i < count ? (GraphPoint){dummy_x(router, id, i), rank[1].top}
                                                  : (GraphPoint){end, rank[1].top - GRAPH_ARROW_LENGTH});
        // Many links from one node lie close together at first, so their labels go further along.
        if (i == 0 && edge->label)
            put_label(edge, graph_curve_at(&g_array_index(edge->curve, GraphPoint, edge->curve->len - 4),
                                           from->n_edges > 2 ? 0.68 : 0.45));
    }
}

// Where a back link meets a node, and where it runs beside it.
typedef struct {
    double port;
    double lane;
    double depth;
} Loop;

static Loop next_loop(const Router *router, GraphNodeId id, bool on_right)
{
    GraphRect rect = graph_node(router->layout, id)->rect;
    double offset = graph_loops_offset(graph_node(router->layout, id), on_right ? GRAPH_RIGHT : GRAPH_LEFT);
    guint index = router->loops_routed[id]++;
    double side_x = on_right ? graph_rect_right(rect) : rect.x;
    double outward = on_right ? 1 : -1;
    return (Loop){side_x - outward * (LOOP_INSET + index * 8),
                  side_x + outward * (offset + (index + 1.5) * GRAPH_LOOP_STEP), LOOP_DEPTH + index * 4};
}

static void route_back(const Router *router, GraphEdgeId id)
{
    const GraphLayout *layout = router->layout;
    GraphEdge *edge = graph_edge(layout, id);
    const GraphNode *from = graph_node(layout, edge->from);
    const GraphNode *to = graph_node(layout, edge->to);
    guint count = count_dummies(layout, edge);
    bool right = neighbour_x(router, id, true) >= graph_rect_centre(to->rect).x;
    Loop upper = next_loop(router, edge->to, right);
    if (count > 0)
        right = neighbour_x(router, id, false) >= graph_rect_centre(from->rect).x;
    Loop lower = from == to ? upper : next_loop(router, edge->from, right);

    edge->curve = graph_curve_new((GraphPoint){lower.port, graph_rect_bottom(from->rect)});
    graph_curve_u_turn(edge->curve, lower.lane, lower.depth);
    double inward = copysign(edge->label_rect.width / 2 + 3, lower.port - lower.lane);
    if (edge->label)
        put_label(edge, (GraphPoint){lower.port + inward, graph_rect_bottom(from->rect) + LOOP_DEPTH});
    for (guint index = from->rank; index > to->rank; index--) {
        const GraphRank *rank = graph_rank(layout, index);
        double x = index - 1 > to->rank ? dummy_x(router, id, index - 2 - to->rank) : upper.lane;
        graph_curve_line(edge->curve, (GraphPoint){graph_curve_end(edge->curve).x, rank->top});
        graph_curve_s_bend(edge->curve, (GraphPoint){x, rank[-1].bottom});
    }
    graph_curve_line(edge->curve, (GraphPoint){upper.lane, to->rect.y - GRAPH_ARROW_LENGTH});
    graph_curve_u_turn(edge->curve, upper.port, -upper.depth);
}

// Stubs stand to the right of their node, the last beside its terminator.
static void route_stubs(const Router *router, const GraphNode *node)
{
    const GraphLayout *layout = router->layout;
    guint count = 0;
    GRAPH_FOR_OUT_EDGES (node, id)
        count += graph_edge(layout, id)->stub;
    double bottom = graph_rect_bottom(node->rect) + (node->n_exit_lanes > 0 ? GRAPH_EXIT_DEPTH : -GRAPH_PADDING);
    double y = fmax(node->rect.y + GRAPH_STUB_STEP / 2.0, bottom - (count - 1.0) * GRAPH_STUB_STEP);
    double x = graph_rect_right(node->rect) + graph_stubs_offset(node, GRAPH_RIGHT) + GRAPH_STUB_LENGTH;
    GRAPH_FOR_OUT_EDGES (node, id) {
        GraphEdge *edge = graph_edge(layout, id);
        if (!edge->stub)
            continue;
        put_label(edge, (GraphPoint){x + edge->label_rect.width / 2, y});
        edge->curve =
            graph_curve_new(edge->exit_lane > 0 ? exit_end(router, id)
                                                : (GraphPoint){graph_rect_right(node->rect),
                                                               graph_rect_bottom(node->rect) - GRAPH_PADDING});
        graph_curve_line(edge->curve,
                         (GraphPoint){x - GRAPH_STUB_LENGTH + GRAPH_PADDING, graph_curve_end(edge->curve).y});
        graph_curve_line(edge->curve, (GraphPoint){graph_curve_end(edge->curve).x, y});
        graph_curve_line(edge->curve, (GraphPoint){x - GRAPH_ARROW_LENGTH, y});
        y += GRAPH_STUB_STEP;
    }
}

// The edges of a compact layout run so close that their labels may meet. Those that do move apart.
static void separate_labels(const GraphLayout *layout)
{
    enum { MAX_EDGES = 100, N_PASSES = 4, BADGE_SPACE = 18 };
    for (int pass = 0; pass < N_PASSES && layout->edges->len <= MAX_EDGES; pass++) {
        GRAPH_FOR_EDGES (layout, first) {
            GRAPH_FOR_EDGES (layout, second) {
                GraphEdge *left = graph_edge(layout, first);
                GraphEdge *right = graph_edge(layout, second);
                GraphRect taken = left->label_rect;
                taken.width +=
                    layout->cited[ir_edge(layout->result->union_cfg, left->cfg_edge)->from] ? BADGE_SPACE : 0;
                if (first == second || !left->label || !right->label || left->stub || right->stub ||
                    graph_rect_centre(left->label_rect).x > graph_rect_centre(right->label_rect).x ||
                    !graph_rect_intersects(graph_rect_grow(taken, 0, -1), right->label_rect))
                    continue;
                double shift = (graph_rect_right(taken) - right->label_rect.x) / 2 + 1;
                left->label_rect.x -= shift;
                right->label_rect.x += shift;
            }
        }
    }
}

void graph_route_edges(GraphLayout *layout, const GraphLayers *layers, const guint *first_dummy)
{
    g_autofree guint *loops_routed = g_new0(guint, layout->nodes->len);
    Router router = {layout, layers, first_dummy, loops_routed};
    g_autofree Port *leaving = spread_ports(&router, true);
    g_autofree Port *entering = spread_ports(&router, false);
    GRAPH_FOR_NODES (layout, id) {
        route_stubs(&router, graph_node(layout, id));
        if (graph_node(layout, id)->n_exit_lanes > 0)
            route_exits(&router, graph_node(layout, id));
    }
    route_short_throws(layout);
    GRAPH_FOR_EDGES (layout, id) {
        GraphEdge *edge = graph_edge(layout, id);
        if (!edge->stub && edge->back)
            route_back(&router, id);
        else if (!edge->stub)
            route_forward(&router, id, leaving[id], entering[id]);
    }
    if (layout->fitting.compact)
        separate_labels(layout);
    GRAPH_FOR_EDGES (layout, id) {
        GraphEdge *edge = graph_edge(layout, id);
        edge->bounds =
            graph_rect_union(graph_rect_grow(graph_curve_bounds(edge->curve), 5, GRAPH_ARROW_LENGTH), edge->label_rect);
    }
}
