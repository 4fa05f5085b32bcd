// Puts a rationale's evidence in order, and finds one real path through as much of it as possible.
#include "core/explain/rationale/builder.h"

static IrBlockId entered_at(const RationaleBuilder *builder, const ResultEvidence *evidence)
{
    if (evidence->edge != IR_NO_EDGE)
        return ir_edge(builder->union_cfg, evidence->edge)->from;
    return rationale_block_of(builder, evidence->instruction);
}

static IrBlockId left_at(const RationaleBuilder *builder, const ResultEvidence *evidence)
{
    if (evidence->edge != IR_NO_EDGE)
        return ir_edge(builder->union_cfg, evidence->edge)->to;
    return rationale_block_of(builder, evidence->instruction);
}

// An edge comes after the terminator that takes it.
static int compare_evidence(gconstpointer first, gconstpointer second, gpointer data)
{
    const RationaleBuilder *builder = data;
    const ResultEvidence *a = first, *b = second;
    IrValueId at_a =
        a->edge == IR_NO_EDGE ? a->instruction : ir_block(builder->union_cfg, entered_at(builder, a))->last;
    IrValueId at_b =
        b->edge == IR_NO_EDGE ? b->instruction : ir_block(builder->union_cfg, entered_at(builder, b))->last;
    int order = result_paths_compare(builder->index->paths, at_a, at_b);
    return order ? order : (a->edge != IR_NO_EDGE) - (b->edge != IR_NO_EDGE);
}

// By forward edges, or else once around the loop that `from` lies in. `edges` may be NULL.
static bool join(const RationaleBuilder *builder, IrBlockId from, IrBlockId to, guint enough, GArray *edges)
{
    const ResultPaths *paths = builder->index->paths;
    if (result_paths_between(paths, from, to, enough, edges))
        return true;
    IrBlockId latch = result_paths_end(paths, from);
    if (ir_block(builder->union_cfg, latch)->n_edges == 0)
        return false;
    IrEdgeId back = ir_block(builder->union_cfg, latch)->edges;
    if (!result_paths_lead(paths, ir_edge(builder->union_cfg, back)->to, to))
        return false;
    if (edges) {
        result_paths_between(paths, from, latch, enough, edges);
        g_array_append_val(edges, back);
        result_paths_between(paths, ir_edge(builder->union_cfg, back)->to, to, enough, edges);
    }
    return true;
}

// Adds evidence to the stops of the path, if the path can still pass all of them.
static void try_stop(RationaleBuilder *builder, GPtrArray *stops, ResultEvidence *evidence)
{
    if (evidence->on_path || !result_paths_reachable(builder->index->paths, entered_at(builder, evidence)))
        return;
    guint place = 0;
    while (place < stops->len && compare_evidence(stops->pdata[place], evidence, builder) <= 0)
        place++;
    if (place > 0 && !join(builder, left_at(builder, stops->pdata[place - 1]), entered_at(builder, evidence), 0, NULL))
        return;
    if (place < stops->len &&
        !join(builder, left_at(builder, evidence), entered_at(builder, stops->pdata[place]), 0, NULL))
        return;
    evidence->on_path = true;
    g_ptr_array_insert(stops, (gint)place, evidence);
}

static GPtrArray *choose_stops(RationaleBuilder *builder)
{
    GArray *cited = builder->rationale->evidence;
    GPtrArray *stops = g_ptr_array_new();
    for (guint i = 0; i < cited->len; i++) {
        ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        if (evidence->instruction == builder->verdict->call && evidence->edge == IR_NO_EDGE)
            try_stop(builder, stops, evidence);
    }
    for (guint i = 0; i < cited->len; i++)
        try_stop(builder, stops, &g_array_index(cited, ResultEvidence, i));
    return stops;
}

void rationale_find_path(RationaleBuilder *builder, ResultExtent extent)
{
    bool whole = extent == RESULT_WHOLE_PATH;
    guint enough = extent == RESULT_START_OF_PATH ? RESULT_MAX_BRIEF_EDGES + 1 : G_MAXUINT;
    GArray *path = builder->rationale->path;
    g_autoptr(GPtrArray) stops = choose_stops(builder);
    IrBlockId at = stops->len > 0 ? entered_at(builder, stops->pdata[0]) : IR_ENTRY_BLOCK;
    if (whole)
        result_paths_from_entry(builder->index->paths, at, path);
    for (guint i = 0; i < stops->len && path->len < enough; i++) {
        const ResultEvidence *stop = stops->pdata[i];
        join(builder, at, entered_at(builder, stop), enough, path);
        if (stop->edge != IR_NO_EDGE)
            g_array_append_val(path, stop->edge);
        at = left_at(builder, stop);
    }
    builder->rationale->path_cut_short = path->len >= enough;
    g_array_set_size(path, MIN(path->len, enough - 1));
    if (whole)
        result_paths_to_exit(builder->index->paths, at, path);
    g_array_sort_with_data(builder->rationale->evidence, compare_evidence, builder);
}
