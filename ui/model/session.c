// The session object: its tasks, and applying a finished job or another view to its state.
#include "ui/model/session-private.h"

G_DEFINE_FINAL_TYPE(UiSession, ui_session, G_TYPE_OBJECT)

UiSession *ui_session_new(void)
{
    return g_object_new(UI_TYPE_SESSION, NULL);
}

const UiLoadRequest *ui_session_get_request(UiSession *self)
{
    return self->request;
}

InputDocument *ui_session_get_document(UiSession *self)
{
    return self->document;
}

ExplainModule *ui_session_get_module(UiSession *self)
{
    return self->module;
}

Result *ui_session_get_result(UiSession *self)
{
    return self->result;
}

GraphScene *ui_session_get_scene(UiSession *self)
{
    return self->scene;
}

const GraphView *ui_session_get_view(UiSession *self)
{
    return &self->view;
}

const ResultVerdict *ui_session_get_verdict(UiSession *self)
{
    return self->view.selection == IR_NO_VALUE ? NULL : result_verdict(self->result, self->view.selection);
}

const ResultSelection *ui_session_get_selection(UiSession *self)
{
    return self->selection;
}

void ui_session_show_message(UiSession *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_signal_emit_by_name(self, "message", valid);
}

typedef struct {
    UiSession *session;
    GTask **slot;
    UiTaskDone done;
} Completion;

static void on_task_ended(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Completion *to = data;
    // Disposing of the session cancels its tasks, so the session of an uncancelled task is still alive.
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    g_autoptr(GTask) task = g_steal_pointer(to->slot);
    to->done(to->session, task);
}

void ui_session_start(UiSession *self, GTask **slot, GTaskThreadFunc work, gpointer data, GDestroyNotify free_data,
                      UiTaskDone done)
{
    ui_session_stop(slot);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    *slot =
        g_task_new(NULL, cancellable, on_task_ended, g_memdup2(&(Completion){self, slot, done}, sizeof(Completion)));
    g_task_set_task_data(*slot, data, free_data);
    g_task_run_in_thread(*slot, work);
}

void ui_session_stop(GTask **slot)
{
    if (*slot)
        g_cancellable_cancel(g_task_get_cancellable(*slot));
    g_clear_object(slot);
}

// `layout` is NULL when there is no function.
static void set_scene(UiSession *self, GraphLayout *layout, const GraphView *view)
{
    GraphTheme theme = self->view.theme;
    self->view = *view;
    self->view.theme = theme;
    if (!layout || (guint)view->selection >= self->result->union_cfg->values->len)
        self->view.selection = IR_NO_VALUE;
    g_autoptr(GraphScene) old = self->scene;
    g_clear_pointer(&self->selection, result_selection_unref);
    self->selection = layout ? graph_view_selection(&self->view, self->result) : NULL;
    self->scene = layout ? graph_scene_new(layout, &self->view, self->selection) : NULL;
}

static void announce_view(UiSession *self, bool new_selection)
{
    if (new_selection) {
        g_object_notify(G_OBJECT(self), "selection");
        g_object_notify(G_OBJECT(self), "remedies");
    }
    g_object_notify(G_OBJECT(self), "view");
}

void ui_session_apply_view(UiSession *self, const GraphView *view)
{
    bool new_selection = view->selection != self->view.selection;
    set_scene(self, self->scene ? graph_scene_layout(self->scene) : NULL, view);
    ui_session_record_history(self);
    if (new_selection)
        ui_session_restart_remedies(self);
    announce_view(self, new_selection);
}

static void swap_pointers(gpointer a, gpointer b)
{
    gpointer kept = *(gpointer *)a;
    *(gpointer *)a = *(gpointer *)b;
    *(gpointer *)b = kept;
}

static bool is_same_function(const Result *a, const Result *b)
{
    return a && b && g_str_equal(ir_function_name(a->module, a->input), ir_function_name(b->module, b->input));
}

// The old state moves into the job, so that it is freed only after the widgets have been notified.
void ui_session_apply_job(UiSession *self, UiJob *job)
{
    bool new_document = job->module != self->module;
    bool new_result = new_document || job->result != self->result;
    bool new_function =
        new_document ? !is_same_function(job->previous, job->result) : job->view.function != self->view.function;
    bool new_selection = new_result || job->view.selection != self->view.selection;
    swap_pointers(&self->request, &job->request);
    swap_pointers(&self->document, &job->document);
    swap_pointers(&self->module, &job->module);
    swap_pointers(&self->result, &job->result);
    if (new_document) {
        g_hash_table_remove_all(self->assumptions);
        g_array_set_size(self->history, 0);
    }
    g_hash_table_insert(self->assumptions, GINT_TO_POINTER(job->view.function), ui_assumptions_copy(job->assumptions));
    if (new_document && !job->previous)
        g_clear_pointer(&self->annotated, g_hash_table_unref);
    if (new_result) {
        ui_session_find_notes(self);
        ui_session_restart_checks(self);
    }
    if (new_document || new_function)
        ui_session_restart_pass_history(self);
    set_scene(self, job->layout, &job->view);
    ui_session_record_history(self);
    if (new_selection)
        ui_session_restart_remedies(self);

    if (new_document)
        g_object_notify(G_OBJECT(self), "document");
    if (new_result) {
        g_object_notify(G_OBJECT(self), "result");
        g_object_notify(G_OBJECT(self), "cross-check");
        g_object_notify(G_OBJECT(self), "safety");
    }
    if (new_document || new_function)
        g_object_notify(G_OBJECT(self), "pass-history");
    if (new_function)
        g_signal_emit_by_name(self, "function-changed");
    announce_view(self, new_selection);
    ui_session_unfold_notes(self);
}

static void ui_session_dispose(GObject *object)
{
    UiSession *self = UI_SESSION(object);
    GTask **tasks[] = {
        &self->load,         &self->layout_job,    &self->cross_check,
        &self->safety_check, &self->remedy_search, &self->pass_search,
    };
    for (guint i = 0; i < G_N_ELEMENTS(tasks); i++)
        ui_session_stop(tasks[i]);
    g_clear_pointer(&self->loader, input_loader_free);
    ui_session_complete_open(self, false);
    G_OBJECT_CLASS(ui_session_parent_class)->dispose(object);
}

static void ui_session_finalize(GObject *object)
{
    UiSession *self = UI_SESSION(object);
    g_clear_pointer(&self->remedies, result_remedies_free);
    g_clear_pointer(&self->selection, result_selection_unref);
    g_clear_pointer(&self->agreement, check_cross_free);
    g_clear_pointer(&self->pass_history, input_history_free);
    g_clear_pointer(&self->scene, graph_scene_unref);
    g_clear_pointer(&self->result, result_unref);
    g_clear_pointer(&self->module, explain_module_unref);
    g_clear_pointer(&self->document, input_document_unref);
    g_clear_pointer(&self->request, ui_load_request_free);
    g_clear_pointer(&self->failure.request, ui_load_request_free);
    g_clear_error(&self->failure.error);
    g_hash_table_unref(self->assumptions);
    g_clear_pointer(&self->annotated, g_hash_table_unref);
    g_clear_pointer(&self->notes, g_array_unref);
    g_array_unref(self->history);
    g_free(self->activity);
    G_OBJECT_CLASS(ui_session_parent_class)->finalize(object);
}

static void ui_session_class_init(UiSessionClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_session_dispose;
    G_OBJECT_CLASS(class)->finalize = ui_session_finalize;
    ui_session_install_properties(G_OBJECT_CLASS(class));
    g_signal_new("function-changed", UI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("reveal", UI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("message", UI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ui_session_init(UiSession *self)
{
    self->view = graph_view_default(IR_NO_FUNCTION);
    self->assumptions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    self->history = g_array_new(FALSE, FALSE, sizeof(UiHistoryEntry));
}
