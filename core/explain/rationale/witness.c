// Puts a rationale's evidence in order, and finds one real path through as much of it as possible.
#include "core/explain/rationale/teller.h"

static IrBlockId entered_at(const Teller *teller, const ExplainEvidence *evidence)
{
    if (evidence->edge != IR_NO_EDGE)
        return ir_edge(teller->overlay, evidence->edge)->from;
    return tell_block_of(teller, evidence->instruction);
}

static IrBlockId left_at(const Teller *teller, const ExplainEvidence *evidence)
{
    if (evidence->edge != IR_NO_EDGE)
        return ir_edge(teller->overlay, evidence->edge)->to;
    return tell_block_of(teller, evidence->instruction);
}

// An edge comes after the terminator that takes it.
static int compare_evidence(gconstpointer first, gconstpointer second, gpointer data)
{
    const Teller *teller = data;
    const ExplainEvidence *a = first, *b = second;
    IrValueId at_a = a->edge == IR_NO_EDGE ? a->instruction : ir_block(teller->overlay, entered_at(teller, a))->last;
    IrValueId at_b = b->edge == IR_NO_EDGE ? b->instruction : ir_block(teller->overlay, entered_at(teller, b))->last;
    int order = explain_routes_compare(teller->index->routes, at_a, at_b);
    return order ? order : (a->edge != IR_NO_EDGE) - (b->edge != IR_NO_EDGE);
}

// By forward edges, or else once around the loop that `from` lies in. `edges` may be NULL.
static bool join(const Teller *teller, IrBlockId from, IrBlockId to, GArray *edges)
{
    const ExplainRoutes *routes = teller->index->routes;
    if (explain_routes_between(routes, from, to, edges))
        return true;
    IrBlockId latch = explain_routes_end(routes, from);
    if (ir_block(teller->overlay, latch)->n_edges == 0)
        return false;
    IrEdgeId back = ir_block(teller->overlay, latch)->edges;
    if (!explain_routes_between(routes, ir_edge(teller->overlay, back)->to, to, NULL))
        return false;
    if (edges) {
        explain_routes_between(routes, from, latch, edges);
        g_array_append_val(edges, back);
        explain_routes_between(routes, ir_edge(teller->overlay, back)->to, to, edges);
    }
    return true;
}

// Adds evidence to the stops of the path, if the path can still pass all of them.
static void try_stop(Teller *teller, GPtrArray *stops, ExplainEvidence *evidence)
{
    if (evidence->on_witness || !explain_routes_reachable(teller->index->routes, entered_at(teller, evidence)))
        return;
    guint place = 0;
    while (place < stops->len && compare_evidence(stops->pdata[place], evidence, teller) <= 0)
        place++;
    if (place > 0 && !join(teller, left_at(teller, stops->pdata[place - 1]), entered_at(teller, evidence), NULL))
        return;
    if (place < stops->len && !join(teller, left_at(teller, evidence), entered_at(teller, stops->pdata[place]), NULL))
        return;
    evidence->on_witness = true;
    g_ptr_array_insert(stops, (gint)place, evidence);
}

static GPtrArray *choose_stops(Teller *teller)
{
    GArray *cited = teller->rationale->evidence;
    GPtrArray *stops = g_ptr_array_new();
    for (guint i = 0; i < cited->len; i++) {
        ExplainEvidence *evidence = &g_array_index(cited, ExplainEvidence, i);
        if (evidence->instruction == teller->verdict->call && evidence->edge == IR_NO_EDGE)
            try_stop(teller, stops, evidence);
    }
    for (guint i = 0; i < cited->len; i++)
        try_stop(teller, stops, &g_array_index(cited, ExplainEvidence, i));
    return stops;
}

void tell_witness(Teller *teller, bool whole)
{
    GArray *witness = teller->rationale->witness;
    g_autoptr(GPtrArray) stops = choose_stops(teller);
    IrBlockId at = stops->len > 0 ? entered_at(teller, stops->pdata[0]) : IR_ENTRY_BLOCK;
    if (whole)
        explain_routes_from_entry(teller->index->routes, at, witness);
    for (guint i = 0; i < stops->len; i++) {
        const ExplainEvidence *stop = stops->pdata[i];
        join(teller, at, entered_at(teller, stop), witness);
        if (stop->edge != IR_NO_EDGE)
            g_array_append_val(witness, stop->edge);
        at = left_at(teller, stop);
    }
    if (whole)
        explain_routes_to_exit(teller->index->routes, at, witness);
    g_array_sort_with_data(teller->rationale->evidence, compare_evidence, teller);
}
