// Makes a scene: what a view selects, which states it shows, and what it emphasises.
#include "core/explain/text/finding.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/scene/scene-private.h"

static void clear_alert(gpointer data)
{
    GraphAlert *alert = data;
    g_free(alert->message);
    g_array_unref(alert->path);
}

GArray *graph_alerts_new(const CheckReport *report)
{
    GArray *alerts = g_array_new(FALSE, FALSE, sizeof(GraphAlert));
    g_array_set_clear_func(alerts, clear_alert);
    for (guint i = 0; i < report->findings->len; i++) {
        const CheckFinding *finding = &g_array_index(report->findings, CheckFinding, i);
        GraphAlert alert = {
            finding->cause == IR_NO_VALUE || finding->kind != CHECK_EARLY_PUBLICATION ? finding->at : finding->cause,
            explain_finding_title(finding->kind), explain_finding(report, finding), g_array_ref(finding->path)};
        g_array_append_val(alerts, alert);
    }
    return alerts;
}

GraphRowId graph_scene_row(const GraphScene *scene, IrValueId instruction)
{
    const GraphLayout *layout = scene->layout;
    return graph_is_instruction(layout->result, instruction) ? layout->row_of[instruction] : GRAPH_NO_ROW;
}

const ResultVerdict *graph_row_verdict(const GraphScene *scene, GraphRowId id)
{
    const GraphRow *row = graph_row(scene->layout, id);
    return row->kind == GRAPH_ROW_FOLD ? NULL : result_verdict(scene->layout->result, row->instruction);
}

bool graph_scene_shows_reasons(const GraphScene *scene)
{
    return scene->rationale && !scene->view.hide_reasons;
}

// During a walk its own round is shown, and afterwards the round that settled the selection.
static void choose_states(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    ResultPosition position = scene->view.to;
    bool finished = position.moment == RESULT_AT_OUTPUT;
    guint settled = scene->verdict ? MAX(scene->verdict->round, 1) : 1;
    guint current = result_round_at(layout->result, position);
    scene->round = finished ? settled : MAX(current, 1);
    scene->states =
        finished && settled == 1 ? layout->states : result_states_new(layout->result, scene->round, position);
}

static IrValueId choose_pointer(const GraphScene *scene)
{
    const GArray *roots = result_states_roots(scene->layout->states);
    if ((guint)scene->view.pointer < scene->layout->result->union_cfg->values->len)
        return scene->view.pointer;
    if (scene->verdict && scene->verdict->root != IR_NO_VALUE)
        return scene->verdict->root;
    if (scene->current.root != IR_NO_VALUE)
        return scene->current.root;
    return roots->len == 1 ? g_array_index(roots, IrValueId, 0) : IR_NO_VALUE;
}

static void emphasise(GraphScene *scene, IrValueId instruction, GraphEmphasis emphasis)
{
    const GraphLayout *layout = scene->layout;
    if (!graph_is_instruction(layout->result, instruction))
        return;
    GraphRowId row = layout->row_of[instruction];
    if (row != GRAPH_NO_ROW)
        scene->lines[row].emphasis |= emphasis;
    scene->node_emphasis[layout->node_of[ir_value(layout->result->union_cfg, instruction)->block]] |= emphasis;
}

static void emphasise_edge(GraphScene *scene, IrEdgeId edge, GraphEmphasis emphasis)
{
    if (edge != IR_NO_EDGE && scene->layout->edge_of[edge] != GRAPH_NO_EDGE)
        scene->edge_emphasis[scene->layout->edge_of[edge]] |= emphasis;
}

static void emphasise_path(GraphScene *scene, const GArray *path)
{
    const GraphLayout *layout = scene->layout;
    scene->has_path = true;
    scene->node_emphasis[layout->node_of[IR_ENTRY_BLOCK]] |= GRAPH_ON_PATH;
    for (guint i = 0; i < path->len; i++) {
        IrEdgeId edge = g_array_index(path, IrEdgeId, i);
        emphasise_edge(scene, edge, GRAPH_ON_PATH);
        scene->node_emphasis[layout->node_of[ir_edge(layout->result->union_cfg, edge)->to]] |= GRAPH_ON_PATH;
    }
}

static void emphasise_partners(GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    const ResultRationale *rationale = scene->rationale;
    emphasise(scene, scene->verdict->call, GRAPH_PARTNER);
    for (guint i = 0; i < rationale->partners->len; i++)
        emphasise(scene, g_array_index(rationale->partners, IrValueId, i), GRAPH_PARTNER);
    for (guint i = 0; i < rationale->successors->len; i++)
        emphasise(scene, g_array_index(rationale->successors, IrValueId, i), GRAPH_PARTNER);
    for (GraphRowId row = 0; row < (int)layout->rows->len; row++) {
        const ResultVerdict *verdict = graph_row(layout, row)->varies ? graph_row_verdict(scene, row) : NULL;
        GraphRowId origin = verdict ? layout->row_of[verdict->call] : GRAPH_NO_ROW;
        if (origin != GRAPH_NO_ROW && (scene->lines[origin].emphasis & GRAPH_PARTNER)) {
            scene->lines[row].emphasis |= GRAPH_PARTNER;
            scene->node_emphasis[graph_row(layout, row)->node] |= GRAPH_PARTNER;
        }
    }
}

static GArray *choose_path(const GraphScene *scene)
{
    GArray *path = g_array_ref(scene->rationale->path);
    for (guint i = 0; i < scene->view.n_waypoints; i++) {
        g_autoptr(GArray) previous = path;
        path = result_reroute(scene->layout->result, previous, scene->view.waypoints[i]);
    }
    return path;
}

static void explain_selection(GraphScene *scene)
{
    const Result *result = scene->layout->result;
    scene->rationale = result_rationale(result, scene->verdict);
    emphasise_partners(scene);
    g_autoptr(GArray) path = choose_path(scene);
    const GArray *evidence = scene->rationale->evidence;
    if (scene->pointer != IR_NO_VALUE)
        scene->counts = result_counts_new(result, scene->pointer, path, evidence);
    if (scene->view.hide_reasons)
        return;
    emphasise_path(scene, path);
    for (guint i = 0; i < evidence->len; i++) {
        emphasise(scene, g_array_index(evidence, ResultEvidence, i).instruction, GRAPH_EVIDENCE);
        emphasise_edge(scene, g_array_index(evidence, ResultEvidence, i).edge, GRAPH_EVIDENCE);
    }
}

static void emphasise_alerts(GraphScene *scene)
{
    for (guint i = 0; i < scene->alerts->len; i++) {
        const GraphAlert *alert = &g_array_index(scene->alerts, GraphAlert, i);
        emphasise(scene, alert->instruction, GRAPH_ALERTED);
        if (alert->instruction == scene->view.selection && !scene->has_path)
            emphasise_path(scene, alert->path);
    }
}

static void emphasise_current(GraphScene *scene)
{
    emphasise(scene, scene->current.instruction, GRAPH_CURRENT);
    emphasise_edge(scene, scene->current.edge, GRAPH_CURRENT);
    if (scene->current.block != IR_NO_BLOCK)
        scene->node_emphasis[scene->layout->node_of[scene->current.block]] |= GRAPH_CURRENT;
}

GraphScene *graph_scene_new(GraphLayout *layout, const GraphView *view, const GArray *alerts)
{
    const Result *result = layout->result;
    GraphScene *scene = g_atomic_rc_box_new0(GraphScene);
    scene->layout = graph_layout_ref(layout);
    scene->view = *view;
    // Findings are about the result, so they wait for it.
    bool alerted =
        alerts && !view->hide_reasons && view->mode != GRAPH_MODE_BEFORE && view->to.moment == RESULT_AT_OUTPUT;
    scene->alerts = alerted ? g_array_ref((GArray *)alerts) : g_array_new(FALSE, FALSE, sizeof(GraphAlert));
    scene->strings = g_string_chunk_new(1024);
    scene->node_emphasis = g_new0(GraphEmphasis, layout->nodes->len);
    scene->edge_emphasis = g_new0(GraphEmphasis, layout->edges->len);
    scene->verdict = graph_selected_verdict(result, view);
    scene->current = explain_timeline_spot(layout->timeline, view->to);
    scene->pointer = choose_pointer(scene);
    if (scene->pointer != IR_NO_VALUE) {
        g_autofree char *name = explain_value_name(result->module, result->union_cfg, scene->pointer);
        scene->pointer_name = graph_text_clean(name);
    }
    choose_states(scene);
    graph_fill_lines(scene);
    emphasise(scene, view->selection, GRAPH_SELECTED);
    if (scene->verdict)
        explain_selection(scene);
    emphasise_alerts(scene);
    emphasise_current(scene);
    graph_find_moves(scene);
    return scene;
}

GraphScene *graph_scene_ref(GraphScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data)
{
    GraphScene *scene = data;
    if (scene->diff != scene->layout->diff)
        result_diff_free(scene->diff);
    if (scene->states != scene->layout->states)
        result_states_free(scene->states);
    g_clear_pointer(&scene->rationale, result_rationale_free);
    g_clear_pointer(&scene->counts, result_counts_free);
    g_array_unref(scene->alerts);
    g_array_unref(scene->moves);
    g_string_chunk_free(scene->strings);
    g_free(scene->pointer_name);
    g_free(scene->lines);
    g_free(scene->node_emphasis);
    g_free(scene->edge_emphasis);
    graph_layout_unref(scene->layout);
}

void graph_scene_unref(GraphScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

GraphLayout *graph_scene_layout(const GraphScene *scene)
{
    return scene->layout;
}

const GraphView *graph_scene_view(const GraphScene *scene)
{
    return &scene->view;
}

guint graph_scene_round(const GraphScene *scene)
{
    return scene->round;
}

IrValueId graph_scene_pointer(const GraphScene *scene)
{
    return scene->pointer;
}

const ResultRationale *graph_scene_rationale(const GraphScene *scene)
{
    return scene->rationale;
}

const ResultCounts *graph_scene_counts(const GraphScene *scene)
{
    return scene->counts;
}
