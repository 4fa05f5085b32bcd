// Finds the calls that have moved, and the way from each old place to each new one.
#include "core/graph/curve.h"
#include "core/graph/scene/scene-private.h"

#include <math.h>

enum {
    MAX_ARROWS = 16, // more would be a tangle, so only the selection's are drawn
    N_TRACKS = 3,
    FIRST_TRACK = 14,
    TRACK_STEP = 6,
    CORNER = 12,
    CLEARANCE = 3,       // between an arrow and any text
    EVIDENCE_SPACE = 20, // beside an edge's label, for its number
    SAMPLE_STEP = 5,
    TURN_DEPTH = 18,
};

static void clear_move(gpointer data)
{
    g_clear_pointer(&((GraphMove *)data)->curve, g_array_unref);
}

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
static GraphPoint row_end(const GraphScene *scene, GraphRowId row, GraphSide side)
{
    GraphRect line = graph_row_rect(scene->layout, row);
    GraphRect label = graph_row_label_rect(scene, row, (JournalWalk)side);
    GraphRect both = graph_rect_union(line, label);
    return (GraphPoint){side == GRAPH_LEFT ? both.x : graph_rect_right(both), graph_rect_centre(line).y};
}

static GArray *route_move(const GraphScene *scene, const GraphMove *move, GraphSide side, Crossing crossing)
{
    const GraphLayout *layout = scene->layout;
    const GraphNode *from = graph_node(layout, graph_row(layout, move->from)->node);
    const GraphNode *to = graph_node(layout, graph_row(layout, move->to)->node);
    double outward = side == GRAPH_LEFT ? -1 : 1;
    double offset = outward * (FIRST_TRACK + move->track * TRACK_STEP);
    GraphPoint start = row_end(scene, move->from, side);
    GraphPoint end = row_end(scene, move->to, side);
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

// A call that moves into a branch takes that branch's side, and otherwise the side of the walk that placed it.
static GraphSide preferred_side(const GraphLayout *layout, const GraphMove *move)
{
    const GraphNode *to = graph_node(layout, graph_row(layout, move->to)->node);
    const GArray *rank = graph_rank(layout, to->rank)->nodes;
    if (rank->len > 1 && graph_row(layout, move->from)->node != graph_row(layout, move->to)->node)
        return graph_node(layout, g_array_index(rank, GraphNodeId, rank->len - 1)) == to ? GRAPH_RIGHT : GRAPH_LEFT;
    return graph_row_rect(layout, move->to).y < graph_row_rect(layout, move->from).y ? GRAPH_RIGHT : GRAPH_LEFT;
}

// The first route that crosses no text, or else the one that crosses least.
static GArray *best_route(const GraphScene *scene, const GraphMove *move)
{
    GraphSide preferred = preferred_side(scene->layout, move);
    GraphSide other = preferred == GRAPH_LEFT ? GRAPH_RIGHT : GRAPH_LEFT;
    GArray *best = NULL;
    guint least = G_MAXUINT;
    for (int i = 0; i < 2 * N_CROSSINGS && least > 0; i++) {
        g_autoptr(GArray) curve = route_move(scene, move, i < N_CROSSINGS ? preferred : other, i % N_CROSSINGS);
        guint count = count_texts_crossed(scene, curve);
        if (count < least) {
            least = count;
            g_clear_pointer(&best, g_array_unref);
            best = g_steal_pointer(&curve);
        }
    }
    return best;
}

typedef bool (*RowTest)(const GraphScene *scene, const GraphScene *previous, GraphRowId row);

// Pairs each row that `arrives` with one of the same moved call that `leaves`. GraphMove, without curves.
static GArray *match_rows(const GraphScene *scene, const GraphScene *previous, RowTest leaves, RowTest arrives)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(GraphMove));
    g_array_set_clear_func(moves, clear_move);
    g_autoptr(GHashTable) origins = g_hash_table_new(NULL, NULL);
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len; row++) {
        const ResultVerdict *verdict = leaves(scene, previous, row) ? graph_row_verdict(scene, row) : NULL;
        if (verdict && verdict->fate != RESULT_REWRITTEN)
            g_hash_table_insert(origins, (gpointer)verdict, GINT_TO_POINTER(row + 1));
    }
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len; row++) {
        gpointer origin =
            arrives(scene, previous, row) ? g_hash_table_lookup(origins, graph_row_verdict(scene, row)) : NULL;
        GraphMove move = {.from = GPOINTER_TO_INT(origin) - 1, .to = row};
        if (origin)
            g_array_append_val(moves, move);
    }
    return moves;
}

static bool is_removed(const GraphScene *scene, G_GNUC_UNUSED const GraphScene *previous, GraphRowId row)
{
    return scene->lines[row].status == GRAPH_REMOVED &&
           (!scene->verdict || (scene->lines[row].emphasis & GRAPH_PARTNER));
}

static bool is_added(const GraphScene *scene, G_GNUC_UNUSED const GraphScene *previous, GraphRowId row)
{
    return scene->lines[row].status == GRAPH_ADDED;
}

// Where several calls became one, the created call names only one of them. Their rationales name the rest.
static void add_merged(GraphScene *scene, GraphRowId from, const ResultVerdict *verdict)
{
    g_autoptr(ResultRationale) rationale = result_rationale_nearby(scene->layout->result, verdict);
    for (guint i = 0; i < rationale->successors->len; i++) {
        GraphMove move = {.from = from,
                          .to = graph_scene_row(scene, g_array_index(rationale->successors, IrValueId, i))};
        if (move.to != GRAPH_NO_ROW && is_added(scene, NULL, move.to) && graph_row_verdict(scene, move.to) != verdict)
            g_array_append_val(scene->moves, move);
    }
}

void graph_find_moves(GraphScene *scene)
{
    scene->moves = match_rows(scene, NULL, is_removed, is_added);
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len && scene->moves->len <= MAX_ARROWS; row++) {
        const ResultVerdict *verdict = is_removed(scene, NULL, row) ? graph_row_verdict(scene, row) : NULL;
        if (verdict && verdict->fate == RESULT_MOVED && scene->moves->len > 0)
            add_merged(scene, row, verdict);
    }
    if (scene->moves->len > MAX_ARROWS)
        g_array_set_size(scene->moves, scene->verdict ? MAX_ARROWS : 0);
    // Arrows from one call share a track. Retains sink and releases rise, so the two seldom meet.
    guint tracks[2] = {0};
    for (guint i = 0; i < scene->moves->len; i++) {
        GraphMove *move = &g_array_index(scene->moves, GraphMove, i);
        bool rises = graph_row_rect(scene->layout, move->to).y < graph_row_rect(scene->layout, move->from).y;
        guint first = 0;
        while (g_array_index(scene->moves, GraphMove, first).from != move->from)
            first++;
        move->track = first < i ? g_array_index(scene->moves, GraphMove, first).track : tracks[rises]++ % N_TRACKS;
        move->curve = best_route(scene, move);
    }
}

static bool has_left(const GraphScene *scene, const GraphScene *previous, GraphRowId row)
{
    return graph_line_is_live(&previous->lines[row]) && !graph_line_is_live(&scene->lines[row]);
}

static bool has_arrived(const GraphScene *scene, const GraphScene *previous, GraphRowId row)
{
    return has_left(previous, scene, row);
}

GArray *graph_find_transitions(const GraphScene *scene, const GraphScene *previous)
{
    return match_rows(scene, previous, has_left, has_arrived);
}
