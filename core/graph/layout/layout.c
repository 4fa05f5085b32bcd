// Makes a layout, step by step.
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"

#include <string.h>

enum { FOCUSED_COLUMNS = 42, READABLE_COLUMNS = 64, EXACT_COLUMNS = 96, MAX_EXCERPT_NODES = 32 };

gpointer graph_new_ids(guint count)
{
    gsize size = (count + 1) * sizeof(IrValueId);
    return memset(g_malloc(size), 0xff, size);
}

const char *graph_layout_intern(GraphLayout *layout, char *string)
{
    g_autofree char *taken = string;
    return g_string_chunk_insert(layout->strings, taken);
}

bool graph_is_instruction(const Result *result, IrValueId id)
{
    return (guint)id < result->union_cfg->values->len && ir_value(result->union_cfg, id)->kind == IR_INSTRUCTION;
}

bool graph_is_marker(const Result *result, IrValueId id)
{
    const ResultVerdict *verdict = result_verdict(result, id);
    return verdict && verdict->marker;
}

char *graph_print_instruction(const GraphLayout *layout, const IrFunction *function, IrValueId instruction)
{
    return layout->view.exact ? explain_exact(layout->result->module, function, instruction)
                              : explain_line_label(layout->result, function, instruction);
}

char *graph_print_line(const GraphLayout *layout, const IrFunction *function, IrValueId instruction)
{
    g_autofree char *whole = graph_print_instruction(layout, function, instruction);
    double column = graph_text_width(layout->metrics, GRAPH_CODE_FONT, "0");
    guint usual = layout->view.exact ? EXACT_COLUMNS : layout->focused ? FOCUSED_COLUMNS : READABLE_COLUMNS;
    guint columns = layout->fitting.columns > 0 ? MIN(layout->fitting.columns, usual) : usual;
    return graph_text_ellipsize(layout->metrics, GRAPH_CODE_FONT, whole, column * columns);
}

static void clear_edge(gpointer data)
{
    g_clear_pointer(&((GraphEdge *)data)->curve, g_array_unref);
}

static void clear_exit(gpointer data)
{
    g_array_unref(((GraphExit *)data)->curve);
}

static void clear_rank(gpointer data)
{
    g_array_unref(((GraphRank *)data)->nodes);
}

static bool *find_cited_branches(const Result *result, const ResultRationale *rationale)
{
    const IrFunction *function = result->union_cfg;
    bool *cited = g_new0(bool, function->blocks->len);
    for (guint i = 0; rationale && i < rationale->evidence->len; i++) {
        IrEdgeId edge = g_array_index(rationale->evidence, ResultEvidence, i).edge;
        if (edge != IR_NO_EDGE)
            cited[ir_edge(function, edge)->from] = true;
    }
    return cited;
}

static GraphLayout *new_empty(Result *result, const GraphView *view, const GraphFitting *fitting, GraphLayout *base)
{
    GraphLayout *layout = g_atomic_rc_box_new0(GraphLayout);
    layout->result = result_ref(result);
    layout->view = *view;
    layout->view.focus |= fitting->cut >= GRAPH_CUT_TO_FOCUS;
    layout->fitting = *fitting;
    if (graph_is_excerpt(layout))
        layout->view.n_opened = 0;
    layout->base = base ? graph_layout_ref(base) : NULL;
    layout->metrics = base ? base->metrics : graph_metrics_new();
    layout->strings = g_string_chunk_new(4096);
    layout->diff = base ? base->diff : result_diff_new(result, result->start, result->end);
    layout->states = base ? base->states : result_states_new(result, 1, RESULT_OUTPUT);
    layout->timeline = base ? base->timeline : explain_timeline_new(result, IR_NO_VALUE);
    layout->roles = base ? base->roles : explain_block_roles(result->module, result->union_cfg);
    layout->focused = graph_focused_verdict(result, &layout->view) != NULL;
    layout->has_states = result_states_roots(layout->states)->len > 0 &&
                         !(fitting->hidden_walks[JOURNAL_TOP_DOWN] && fitting->hidden_walks[JOURNAL_BOTTOM_UP]);
    layout->rows = g_array_new(FALSE, TRUE, sizeof(GraphRow));
    layout->nodes = g_array_new(FALSE, TRUE, sizeof(GraphNode));
    layout->edges = g_array_new(FALSE, TRUE, sizeof(GraphEdge));
    layout->ranks = g_array_new(FALSE, TRUE, sizeof(GraphRank));
    layout->exits = g_array_new(FALSE, TRUE, sizeof(GraphExit));
    g_array_set_clear_func(layout->exits, clear_exit);
    g_array_set_clear_func(layout->edges, clear_edge);
    g_array_set_clear_func(layout->ranks, clear_rank);
    layout->row_of = graph_new_ids(result->union_cfg->values->len);
    layout->next_in_row = graph_new_ids(result->union_cfg->values->len);
    layout->node_of = graph_new_ids(result->union_cfg->blocks->len);
    layout->edge_of = graph_new_ids(result->union_cfg->edges->len);
    layout->named = g_new0(bool, result->union_cfg->blocks->len);
    return layout;
}

static GraphNodeId find_headed(const GraphLayout *layout)
{
    GraphNodeId headed = GRAPH_NO_NODE;
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        if (layout->has_states && !node->region &&
            (headed == GRAPH_NO_NODE || node->rank < graph_node(layout, headed)->rank))
            headed = id;
    }
    return headed;
}

GraphLayout *graph_layout_fold(Result *result, const GraphView *view, const GraphFitting *fitting, GraphLayout *base)
{
    g_autoptr(GraphLayout) layout = new_empty(result, view, fitting, base);
    const ResultVerdict *focused = graph_focused_verdict(result, &layout->view);
    g_autoptr(ResultRationale) own = focused && !fitting->rationale ? result_rationale_nearby(result, focused) : NULL;
    layout->fitting.rationale = own ? own : fitting->rationale;
    layout->cited = find_cited_branches(result, layout->fitting.rationale);
    g_autofree bool *relevant = graph_find_relevant(layout);
    graph_make_nodes(layout, relevant);
    if (graph_is_excerpt(layout) && (layout->nodes->len == 0 || layout->nodes->len > MAX_EXCERPT_NODES))
        return NULL;
    graph_make_rows(layout, relevant);
    graph_make_edges(layout);
    layout->headed = find_headed(layout);
    layout->fitting.rationale = NULL;
    return g_steal_pointer(&layout);
}

bool graph_layouts_fold_alike(const GraphLayout *first, const GraphLayout *second)
{
    const IrFunction *function = first->result->union_cfg;
    bool alike = first->rows->len == second->rows->len && first->nodes->len == second->nodes->len &&
                 memcmp(first->row_of, second->row_of, function->values->len * sizeof(GraphRowId)) == 0 &&
                 memcmp(first->node_of, second->node_of, function->blocks->len * sizeof(GraphNodeId)) == 0 &&
                 memcmp(first->cited, second->cited, function->blocks->len * sizeof(bool)) == 0;
    for (GraphRowId id = 0; alike && id < (int)first->rows->len; id++)
        alike = graph_row(first, id)->minor == graph_row(second, id)->minor &&
                graph_row(first, id)->kind == graph_row(second, id)->kind;
    for (GraphNodeId id = 0; alike && id < (int)first->nodes->len; id++)
        alike = graph_node(first, id)->apart == graph_node(second, id)->apart &&
                graph_node(first, id)->region == graph_node(second, id)->region;
    return alike;
}

GraphLayout *graph_layout_new(Result *result, const GraphView *view, GCancellable *cancellable)
{
    g_autoptr(GraphLayout) layout = graph_layout_fold(result, view, &(GraphFitting){0}, NULL);
    if (g_cancellable_is_cancelled(cancellable))
        return NULL;
    graph_measure_nodes(layout);
    graph_place_nodes(layout, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&layout);
}

GraphLayout *graph_layout_ref(GraphLayout *layout)
{
    return g_atomic_rc_box_acquire(layout);
}

static void clear_layout(gpointer data)
{
    GraphLayout *layout = data;
    if (layout->base) {
        graph_layout_unref(layout->base);
    } else {
        graph_metrics_free(layout->metrics);
        result_diff_free(layout->diff);
        result_states_free(layout->states);
        explain_timeline_free(layout->timeline);
        g_free(layout->roles);
    }
    g_string_chunk_free(layout->strings);
    g_array_unref(layout->rows);
    g_array_unref(layout->nodes);
    g_array_unref(layout->edges);
    g_array_unref(layout->exits);
    g_array_unref(layout->ranks);
    g_free(layout->row_of);
    g_free(layout->next_in_row);
    g_free(layout->node_of);
    g_free(layout->edge_of);
    g_free(layout->cited);
    g_free(layout->named);
    g_free(layout->notice);
    result_unref(layout->result);
}

void graph_layout_unref(GraphLayout *layout)
{
    g_atomic_rc_box_release_full(layout, clear_layout);
}

const ResultVerdict *graph_selected_verdict(const Result *result, const GraphView *view)
{
    return graph_is_instruction(result, view->selection) ? result_verdict(result, view->selection) : NULL;
}

const ResultVerdict *graph_focused_verdict(const Result *result, const GraphView *view)
{
    return view->focus ? graph_selected_verdict(result, view) : NULL;
}

bool graph_layout_matches(const GraphLayout *layout, const Result *result, const GraphView *view)
{
    if (layout->result != result || layout->view.exact != view->exact || !graph_view_same_folds(&layout->view, view))
        return false;
    const ResultVerdict *focused = graph_focused_verdict(result, view);
    return focused == graph_focused_verdict(result, &layout->view) &&
           (!focused || view->pointer == layout->view.pointer);
}

Result *graph_layout_result(const GraphLayout *layout)
{
    return layout->result;
}

const char *graph_layout_notice(const GraphLayout *layout)
{
    return layout->notice;
}
