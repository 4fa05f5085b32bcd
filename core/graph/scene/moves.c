// Finds the calls that have moved, and the way from each old place to each new one.
#include "core/graph/curve.h"
#include "core/graph/scene/scene-private.h"

#include <math.h>

enum {
    MAX_ARROWS = 16, // more would be a tangle, so only the selection's are drawn
    N_TRACKS = 3,
    FIRST_TRACK = 24,
    TRACK_STEP = 8,
    CORNER = 14,
    TURN_DEPTH = 18,
};

static void clear_move(gpointer data)
{
    g_clear_pointer(&((GraphMove *)data)->curve, g_array_unref);
}

// `offset` is negative for a track on the left.
static double track_beside(const GraphNode *node, double offset)
{
    return offset < 0 ? node->rect.x - graph_loop_overhang(node) + offset
                      : graph_rect_right(node->rect) + node->overhang + offset;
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

static void cross_ranks(const GraphLayout *layout, GArray *curve, const GraphNode *from, const GraphNode *to,
                        double offset)
{
    bool down = to->rank > from->rank;
    double goal = track_beside(to, offset);
    for (guint index = from->rank; index != to->rank;) {
        const GraphRank *rank = graph_rank(layout, index);
        graph_curve_line(curve, (GraphPoint){graph_curve_end(curve).x, down ? rank->bottom : rank->top});
        index = down ? index + 1 : index - 1;
        rank = graph_rank(layout, index);
        double x = index == to->rank ? goal : find_gap(layout, rank, graph_curve_end(curve).x, offset);
        graph_curve_s_bend(curve, (GraphPoint){x, down ? rank->top : rank->bottom});
    }
}

// Arrows keep to the left, beside the code, unless the call moves into a branch on the right: they would cross the
// other branch's edges.
static bool keeps_left(const GraphLayout *layout, const GraphNode *from, const GraphNode *to)
{
    bool has_stubs = from->overhang > graph_loop_overhang(from) || to->overhang > graph_loop_overhang(to);
    const GraphRank *rank = graph_rank(layout, to->rank);
    return has_stubs || graph_node(layout, g_array_index(rank->nodes, GraphNodeId, 0)) == to ||
           to->rect.x <= from->rect.x;
}

static GArray *route_move(const GraphLayout *layout, const GraphMove *move)
{
    const GraphNode *from = graph_node(layout, graph_row(layout, move->from)->node);
    const GraphNode *to = graph_node(layout, graph_row(layout, move->to)->node);
    bool left = keeps_left(layout, from, to);
    double outward = left ? -1 : 1;
    double offset = outward * (FIRST_TRACK + move->track * TRACK_STEP);
    GraphPoint start = {left ? from->rect.x : graph_rect_right(from->rect),
                        graph_rect_centre(graph_row_rect(layout, move->from)).y};
    GraphPoint end = {(left ? to->rect.x : graph_rect_right(to->rect)) + outward * GRAPH_ARROW_LENGTH,
                      graph_rect_centre(graph_row_rect(layout, move->to)).y};
    bool same_rank = from != to && from->rank == to->rank;
    double bend = same_rank ? CORNER : copysign(fmin(CORNER, fabs(end.y - start.y) / 2), end.y - start.y);

    GArray *curve = graph_curve_new(start);
    double x = track_beside(from, offset);
    graph_curve_line(curve, (GraphPoint){x - outward * CORNER, start.y});
    graph_curve_round_corner(curve, (GraphPoint){x, start.y}, (GraphPoint){x, start.y + bend});
    cross_ranks(layout, curve, from, to, offset);
    if (same_rank) {
        graph_curve_line(curve, (GraphPoint){x, graph_rank(layout, from->rank)->bottom});
        graph_curve_u_turn(curve, track_beside(to, offset), TURN_DEPTH);
        bend = -bend;
    }
    x = track_beside(to, offset);
    graph_curve_line(curve, (GraphPoint){x, end.y - bend});
    graph_curve_round_corner(curve, (GraphPoint){x, end.y}, (GraphPoint){x - outward * CORNER, end.y});
    graph_curve_line(curve, end);
    return curve;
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
        move->curve = route_move(scene->layout, move);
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
