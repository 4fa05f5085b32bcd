// Finds the calls that have moved, and the way from each old place to each new one.
#include "core/graph/scene/scene-private.h"

enum { MAX_ARROWS = 16 }; // more would be a tangle, so only the selection's are drawn

static void clear_move(gpointer data)
{
    g_clear_pointer(&((GraphMove *)data)->curve, g_array_unref);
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

static GraphArrowEnd row_end(const GraphLayout *layout, GraphRowId row)
{
    return (GraphArrowEnd){graph_node(layout, graph_row(layout, row)->node), row,
                           graph_rect_centre(graph_row_rect(layout, row)).y};
}

typedef bool (*RowTest)(const GraphScene *scene, const GraphScene *previous, GraphRowId row);

// Pairs each row that `arrives` with one of the same moved call that `leaves`. GraphMove, without curves.
static GArray *match_rows(const GraphScene *scene, const GraphScene *previous, RowTest leaves, RowTest arrives)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(GraphMove));
    g_array_set_clear_func(moves, clear_move);
    g_autoptr(GHashTable) origins = NULL;
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len; row++) {
        const ResultVerdict *verdict = leaves(scene, previous, row) ? graph_row_verdict(scene, row) : NULL;
        if (!verdict || verdict->fate == RESULT_REWRITTEN)
            continue;
        origins = origins ? origins : g_hash_table_new(NULL, NULL);
        g_hash_table_insert(origins, (gpointer)verdict, GINT_TO_POINTER(row + 1));
    }
    for (GraphRowId row = 0; origins && row < (int)scene->layout->rows->len; row++) {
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
    const GArray *successors =
        verdict == scene->verdict ? scene->rationale->successors : graph_cached_successors(scene->cache, verdict);
    for (guint i = 0; i < successors->len; i++) {
        GraphMove move = {.from = from, .to = graph_scene_row(scene, g_array_index(successors, IrValueId, i))};
        if (move.to != GRAPH_NO_ROW && is_added(scene, NULL, move.to) && graph_row_verdict(scene, move.to) != verdict)
            g_array_append_val(scene->moves, move);
    }
}

void graph_find_moves(GraphScene *scene)
{
    scene->moves = match_rows(scene, NULL, is_removed, is_added);
    if (scene->moves->len == 0)
        return;
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len && scene->moves->len <= MAX_ARROWS; row++) {
        const ResultVerdict *verdict = is_removed(scene, NULL, row) ? graph_row_verdict(scene, row) : NULL;
        if (verdict && verdict->fate == RESULT_MOVED)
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
        move->track =
            first < i ? g_array_index(scene->moves, GraphMove, first).track : tracks[rises]++ % GRAPH_N_TRACKS;
        move->curve = graph_route_arrow(scene, row_end(scene->layout, move->from), row_end(scene->layout, move->to),
                                        move->track, preferred_side(scene->layout, move));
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
