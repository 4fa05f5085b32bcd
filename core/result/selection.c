// Gathers a selected call's rationale, path and counts.
#include "core/result/selection.h"

#include "core/result/states.h"

static IrValueId only_root(const Result *result)
{
    g_autoptr(ResultStates) states = result_states_new(result, 1, RESULT_OUTPUT);
    const GArray *roots = result_states_roots(states);
    return roots->len == 1 ? g_array_index(roots, IrValueId, 0) : IR_NO_VALUE;
}

// Takes the rationale.
static ResultSelection *new_selection(Result *result, const ResultVerdict *verdict, ResultRationale *rationale,
                                      IrValueId pointer, const IrEdgeId *waypoints, guint n_waypoints)
{
    GArray *path = g_array_ref(rationale->path);
    for (guint i = 0; i < n_waypoints; i++) {
        g_autoptr(GArray) previous = path;
        path = result_reroute(result, previous, waypoints[i]);
    }
    IrValueId root = (guint)pointer < result->union_cfg->values->len ? pointer : verdict->root;
    root = root == IR_NO_VALUE ? only_root(result) : root;
    ResultCounts *counts = root == IR_NO_VALUE ? NULL : result_counts_new(result, root, path, rationale->evidence);
    ResultSelection selection = {result_ref(result), verdict, rationale, path, counts};
    return g_atomic_rc_box_dup(sizeof selection, &selection);
}

ResultSelection *result_select(Result *result, IrValueId instruction, IrValueId pointer, const IrEdgeId *waypoints,
                               guint n_waypoints)
{
    const ResultVerdict *verdict = result_verdict(result, instruction);
    return verdict ? new_selection(result, verdict, result_rationale(result, verdict), pointer, waypoints, n_waypoints)
                   : NULL;
}

ResultSelection *result_select_explained(Result *result, const ResultVerdict *verdict, ResultRationale *rationale)
{
    return new_selection(result, verdict, result_rationale_ref(rationale), IR_NO_VALUE, NULL, 0);
}

ResultSelection *result_selection_ref(ResultSelection *selection)
{
    return g_atomic_rc_box_acquire(selection);
}

static void clear(gpointer data)
{
    ResultSelection *selection = data;
    g_clear_pointer(&selection->counts, result_counts_free);
    g_array_unref(selection->path);
    result_rationale_unref(selection->rationale);
    result_unref(selection->result);
}

void result_selection_unref(ResultSelection *selection)
{
    g_atomic_rc_box_release_full(selection, clear);
}
