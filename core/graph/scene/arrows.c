// Routes the arrows that depend on the view, on tracks between the nodes: those of moves, and of throws that matter.
#include "core/graph/curve.h"
#include "core/graph/scene/scene-private.h"

#include <math.h>

enum {
    FIRST_TRACK = 14,
    TRACK_STEP = 6,
    CORNER = 12,
    CLEARANCE = 3,       // between an arrow and any text
    EVIDENCE_SPACE = 20, // beside an edge's label, for its number
    SAMPLE_STEP = 5,
    TURN_DEPTH = 18,
    MAX_THROWS = 6, // the rest stay short
};

// `offset` is negative for a track on the left.
static double track_beside(const GraphNode *node, double offset)
{
    return offset < 0 ? node->rect.x - graph_overhang(node, GRAPH_LEFT) + offset
                      : graph_rect_right(node->rect) + graph_overhang(node, GRAPH_RIGHT) + offset;
}

// The nearest place to x at which a line passes through a band without crossing a node.
static double find_gap(const GraphLayout *layout, const GraphRank *rank, double x, double offset)
{
    for (guint i = 0; i < rank->nodes->len; i++) {
        const GraphNode *node = graph_node(layout, g_array_index(rank->nodes, GraphNodeId, i));
        double left = track_beside(node, -fabs(offset));
        double right = track_beside(node, fabs(offset));
        if (x > left && x < right)
            return x - left <= right - x || right >= graph_rect_right(layout->bounds) ? left : right;
    }
    return x;
}

// How an arrow crosses the channel between two ranks: in one sweep, or straight along its top or its bottom, where
// edges have no labels.
typedef enum { SWEEP, ALONG_TOP, ALONG_BOTTOM, N_CROSSINGS } Crossing;

static void cross_channel(GArray *curve, GraphPoint to, Crossing crossing)
{
    GraphPoint from = graph_curve_end(curve);
    if (crossing == SWEEP || fabs(to.x - from.x) < 2 * CORNER) {
        graph_curve_s_bend(curve, to);
        return;
    }
    double y = crossing == ALONG_TOP ? fmin(from.y, to.y) + GRAPH_PADDING : fmax(from.y, to.y) - GRAPH_PADDING;
    double across = copysign(CORNER, to.x - from.x);
    double along = copysign(GRAPH_PADDING, to.y - from.y);
    graph_curve_line(curve, (GraphPoint){from.x, y - along});
    graph_curve_round_corner(curve, (GraphPoint){from.x, y}, (GraphPoint){from.x + across, y});
    graph_curve_line(curve, (GraphPoint){to.x - across, y});
    graph_curve_round_corner(curve, (GraphPoint){to.x, y}, (GraphPoint){to.x, y + along});
    graph_curve_line(curve, to);
}

static void cross_ranks(const GraphLayout *layout, GArray *curve, const GraphNode *from, const GraphNode *to,
                        double offset, Crossing crossing)
{
    bool down = to->rank > from->rank;
    double goal = track_beside(to, offset);
    for (guint index = from->rank; index != to->rank;) {
        const GraphRank *rank = graph_rank(layout, index);
        graph_curve_line(curve, (GraphPoint){graph_curve_end(curve).x, down ? rank->bottom : rank->top});
        index = down ? index + 1 : index - 1;
        rank = graph_rank(layout, index);
        double x = index == to->rank ? goal : find_gap(layout, rank, graph_curve_end(curve).x, offset);
        cross_channel(curve, (GraphPoint){x, down ? rank->top : rank->bottom}, crossing);
    }
}

// Where an arrow meets a row: at the far end of the label that stands there, or else at the block.
static GraphPoint end_point(const GraphScene *scene, GraphArrowEnd end, GraphSide side)
{
    GraphRect label =
        end.row == GRAPH_NO_ROW ? (GraphRect){0} : graph_row_label_rect(scene, end.row, (JournalWalk)side);
    GraphRect both = graph_rect_union(end.node->rect, label);
    return (GraphPoint){side == GRAPH_LEFT ? both.x : graph_rect_right(both), end.y};
}

static GArray *route(const GraphScene *scene, const GraphArrowEnd ends[2], guint track, GraphSide side,
                     Crossing crossing)
{
    const GraphLayout *layout = scene->layout;
    const GraphNode *from = ends[0].node;
    const GraphNode *to = ends[1].node;
    double outward = side == GRAPH_LEFT ? -1 : 1;
    double offset = outward * (FIRST_TRACK + track * TRACK_STEP);
    GraphPoint start = end_point(scene, ends[0], side);
    GraphPoint end = end_point(scene, ends[1], side);
    end.x += outward * GRAPH_ARROW_LENGTH;
    bool same_rank = from != to && from->rank == to->rank;
    double bend = same_rank ? CORNER : copysign(fmin(CORNER, fabs(end.y - start.y) / 2), end.y - start.y);

    GArray *curve = graph_curve_new(start);
    double x = track_beside(from, offset);
    graph_curve_line(curve, (GraphPoint){x - outward * CORNER, start.y});
    graph_curve_round_corner(curve, (GraphPoint){x, start.y}, (GraphPoint){x, start.y + bend});
    cross_ranks(layout, curve, from, to, offset, crossing);
    if (same_rank) {
        graph_curve_line(curve, (GraphPoint){x, graph_rank(layout, from->rank)->bottom});
        graph_curve_u_turn(curve, track_beside(to, offset), TURN_DEPTH);
        bend = -bend;
    }
    x = track_beside(to, offset);
    graph_curve_line(curve, (GraphPoint){x, end.y - bend});
    graph_curve_round_corner(curve, (GraphPoint){x, end.y},
                             (GraphPoint){x - outward * fmin(CORNER, fabs(x - end.x)), end.y});
    graph_curve_line(curve, end);
    return curve;
}

static bool passes_through(const GArray *curve, GraphRect rect)
{
    for (guint i = 0; i + 3 < curve->len; i += 3) {
        const GraphPoint *segment = &g_array_index(curve, GraphPoint, i);
        GraphRect box = {fmin(segment[0].x, segment[3].x), fmin(segment[0].y, segment[3].y),
                         fabs(segment[3].x - segment[0].x), fabs(segment[3].y - segment[0].y)};
        if (!graph_rect_intersects(
                graph_rect_grow(box, 0, box.height == 0 && !graph_curve_is_straight(segment) ? TURN_DEPTH : 0), rect))
            continue;
        int steps = (int)((box.width + box.height) / SAMPLE_STEP) + 1;
        for (int step = 0; step <= steps; step++) {
            if (graph_rect_contains(rect, graph_curve_at(segment, (double)step / steps)))
                return true;
        }
    }
    return false;
}

// The labels of edges, and the walks' names.
static guint count_texts_crossed(const GraphScene *scene, const GArray *curve)
{
    const GraphLayout *layout = scene->layout;
    GraphRect bounds = graph_curve_bounds(curve);
    guint count = 0;
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        GraphRect rect = graph_rect_grow(edge->label_rect,
                                         scene->edge_emphasis[id] & GRAPH_EVIDENCE ? EVIDENCE_SPACE : CLEARANCE, 0);
        count += edge->label && graph_rect_intersects(bounds, rect) && passes_through(curve, rect);
    }
    if (graph_scene_has_ribbons(scene)) {
        const GraphNode *node = graph_node(layout, layout->headed);
        GraphRect rect = graph_rect_grow(node->rect, node->label_space[GRAPH_LEFT], 0);
        count +=
            passes_through(curve, (GraphRect){rect.x, rect.y - GRAPH_HEADING_HEIGHT, rect.width, GRAPH_HEADING_HEIGHT});
    }
    return count;
}

GArray *graph_route_arrow(const GraphScene *scene, GraphArrowEnd from, GraphArrowEnd to, guint track,
                          GraphSide preferred)
{
    GraphSide other = preferred == GRAPH_LEFT ? GRAPH_RIGHT : GRAPH_LEFT;
    GArray *best = NULL;
    guint least = G_MAXUINT;
    for (int i = 0; i < 2 * N_CROSSINGS && least > 0; i++) {
        g_autoptr(GArray) curve =
            route(scene, (GraphArrowEnd[]){from, to}, track, i < N_CROSSINGS ? preferred : other, i % N_CROSSINGS);
        guint count = count_texts_crossed(scene, curve);
        if (count < least) {
            least = count;
            g_clear_pointer(&best, g_array_unref);
            best = g_steal_pointer(&curve);
        }
    }
    return best;
}

static void clear_throw(gpointer data)
{
    g_array_unref(((GraphExit *)data)->curve);
}

// The bottom of a line lies between the names of states. A region has none of those.
static GraphArrowEnd throw_end(const GraphLayout *layout, IrBlockId block, bool is_pad)
{
    const GraphNode *node = graph_node(layout, layout->node_of[block]);
    if (node->region)
        return (GraphArrowEnd){node, GRAPH_NO_ROW, graph_rect_centre(node->rect).y};
    GraphRect line = is_pad ? graph_header_rect(node)
                            : graph_row_rect(layout, layout->row_of[ir_block(layout->result->union_cfg, block)->last]);
    return (GraphArrowEnd){node, GRAPH_NO_ROW, graph_rect_bottom(line)};
}

void graph_find_throws(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    const IrFunction *function = layout->result->union_cfg;
    scene->throws = g_array_new(FALSE, FALSE, sizeof(GraphExit));
    g_array_set_clear_func(scene->throws, clear_throw);
    for (IrEdgeId id = 0; id < (int)function->edges->len && scene->throws->len < MAX_THROWS; id++) {
        if (scene->cfg_edge_emphasis[id] == 0 || !graph_is_short_throw(layout, id))
            continue;
        GArray *curve = graph_route_arrow(scene, throw_end(layout, ir_edge(function, id)->from, false),
                                          throw_end(layout, ir_edge(function, id)->to, true),
                                          GRAPH_N_TRACKS - 1 - scene->throws->len % GRAPH_N_TRACKS, GRAPH_RIGHT);
        g_array_append_vals(scene->throws, &(GraphExit){id, curve, graph_curve_bounds(curve)}, 1);
    }
}
