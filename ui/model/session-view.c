// Requests for another view of the open document: function, selection, history and what-ifs.
#include "ui/model/session-private.h"

static bool find_assumption(const GArray *assumptions, ArcAssumption wanted, guint *index)
{
    for (*index = 0; assumptions && *index < assumptions->len; ++*index) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, *index);
        if (assumption.kind == wanted.kind && assumption.instruction == wanted.instruction)
            return true;
    }
    return false;
}

static bool are_active(UiSession *self, const GArray *assumptions)
{
    const GArray *active = g_hash_table_lookup(self->assumptions, GINT_TO_POINTER(self->view.function));
    guint count = assumptions ? assumptions->len : 0;
    return count == active->len &&
           (count == 0 || memcmp(assumptions->data, active->data, count * sizeof(ArcAssumption)) == 0);
}

void ui_session_show(UiSession *self, const GraphView *view, const GArray *assumptions)
{
    if (!self->result || (guint)view->function >= self->document->ir->functions->len)
        return;
    bool same_run = view->function == self->view.function && are_active(self, assumptions);
    GraphView pinned = *view;
    if (same_run)
        graph_view_pin_notes(&pinned, self->result, self->notes);
    view = &pinned;
    if (same_run && graph_layout_matches(graph_scene_layout(self->scene), self->result, view)) {
        bool superseded = self->layout_job != NULL;
        ui_session_stop(&self->layout_job);
        ui_session_apply_view(self, view);
        if (superseded)
            g_object_notify(G_OBJECT(self), "busy");
        return;
    }
    UiJob *job = ui_job_new(self->request, view, assumptions);
    job->result = same_run ? result_ref(self->result) : NULL;
    ui_session_start_layout(self, job);
}

void ui_session_set_view(UiSession *self, const GraphView *view)
{
    ui_session_show(self, view, g_hash_table_lookup(self->assumptions, GINT_TO_POINTER(view->function)));
}

void ui_session_go_to(UiSession *self, IrFunctionId function, IrValueId instruction)
{
    GraphView view = self->view;
    if (function != view.function) {
        view = graph_view_default(function);
        view.mode = self->view.mode;
        view.exact = self->view.exact;
    }
    if (!self->result || (guint)function >= self->document->ir->functions->len)
        return;
    graph_view_open(&view, ir_module_function(self->document->ir, function), instruction);
    ui_session_set_view(self, &view);
}

void ui_session_show_function(UiSession *self, IrFunctionId function)
{
    ui_session_go_to(self, function, function == self->view.function ? self->view.selection : IR_NO_VALUE);
}

void ui_session_select(UiSession *self, IrValueId instruction)
{
    ui_session_go_to(self, self->view.function, instruction);
}

void ui_session_reveal(UiSession *self, IrValueId instruction)
{
    g_signal_emit_by_name(self, "reveal", instruction);
}

void ui_session_set_theme(UiSession *self, GraphTheme theme)
{
    self->view.theme = theme;
    ui_session_apply_view(self, &self->view);
}

void ui_session_record_history(UiSession *self)
{
    UiHistoryEntry entry = {self->view.function, self->view.selection};
    if (self->history->len > 0) {
        UiHistoryEntry current = g_array_index(self->history, UiHistoryEntry, self->history_index);
        if (current.function == entry.function && current.selection == entry.selection)
            return;
        g_array_set_size(self->history, self->history_index + 1);
    }
    self->history_index = self->history->len;
    g_array_append_val(self->history, entry);
}

bool ui_session_can_go(UiSession *self, UiDirection direction)
{
    return direction == UI_BACK ? self->history->len > 0 && self->history_index > 0
                                : self->history_index + 1 < self->history->len;
}

void ui_session_go(UiSession *self, UiDirection direction)
{
    if (!ui_session_can_go(self, direction))
        return;
    self->history_index += direction;
    UiHistoryEntry entry = g_array_index(self->history, UiHistoryEntry, self->history_index);
    ui_session_go_to(self, entry.function, entry.selection);
    if (entry.function == self->view.function && entry.selection != IR_NO_VALUE)
        ui_session_reveal(self, entry.selection);
}

bool ui_session_assumes(UiSession *self, ArcAssumption assumption)
{
    guint index;
    return self->result && find_assumption(self->result->assumptions, assumption, &index);
}

// Step numbers and the ids of created instructions differ from run to run, so the view drops them.
static void run_again(UiSession *self, const GArray *assumptions)
{
    GraphView view = self->view;
    const ResultVerdict *verdict = ui_session_get_verdict(self);
    view.from = RESULT_INPUT;
    view.to = RESULT_OUTPUT;
    if ((guint)view.selection >= self->result->input->info.n_loaded)
        view.selection = verdict ? verdict->call : IR_NO_VALUE;
    ui_session_show(self, &view, assumptions);
}

void ui_session_toggle_assumption(UiSession *self, ArcAssumption assumption)
{
    g_autoptr(GArray) assumptions = ui_assumptions_copy(self->result->assumptions);
    guint index;
    if (find_assumption(assumptions, assumption, &index))
        g_array_remove_index(assumptions, index);
    else
        g_array_append_val(assumptions, assumption);
    run_again(self, assumptions);
}

void ui_session_assume(UiSession *self, const GArray *assumptions)
{
    g_autoptr(GArray) all = ui_assumptions_copy(self->result->assumptions);
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        if (!ui_session_assumes(self, assumption))
            g_array_append_val(all, assumption);
    }
    run_again(self, all);
}

void ui_session_clear_assumptions(UiSession *self)
{
    run_again(self, NULL);
}
