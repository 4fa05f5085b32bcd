// The session's loads and layouts: starting them, their progress, and what happens when they end.
#include "ui/model/session-private.h"

#include "ui/model/settings.h"

#include <glib/gi18n.h>

static void run_job(GTask *task, G_GNUC_UNUSED gpointer source, gpointer job, GCancellable *cancellable)
{
    GError *error = NULL;
    if (ui_job_run(job, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void start_job(UiSession *self, GTask **slot, UiJob *job, UiTaskDone done)
{
    ui_session_start(self, slot, run_job, job, (GDestroyNotify)ui_job_free, done);
    g_object_notify(G_OBJECT(self), "busy");
}

// Takes `error`, which is NULL when the failure is over.
static void set_failure(UiSession *self, const UiLoadRequest *request, GError *error, bool reload)
{
    if (!error && !self->failure.error)
        return;
    g_clear_pointer(&self->failure.request, ui_load_request_free);
    g_clear_error(&self->failure.error);
    if (error)
        self->failure = (UiFailure){ui_load_request_copy(request), error, reload};
    g_object_notify(G_OBJECT(self), "failure");
}

const UiFailure *ui_session_get_failure(UiSession *self)
{
    return self->failure.error ? &self->failure : NULL;
}

void ui_session_dismiss_failure(UiSession *self)
{
    set_failure(self, NULL, NULL, false);
}

void ui_session_complete_open(UiSession *self, bool opened)
{
    g_autoptr(GTask) opening = g_steal_pointer(&self->opening);
    if (opening)
        g_task_return_boolean(opening, opened);
}

static void end_load(UiSession *self, GTask *task, bool reload)
{
    UiJob *job = g_task_get_task_data(task);
    GError *error = NULL;
    bool loaded = g_task_propagate_boolean(task, &error);
    if (loaded) {
        ui_session_stop(&self->layout_job);
        ui_session_apply_job(self, job);
        set_failure(self, self->request, g_steal_pointer(&job->warning), reload);
    } else {
        set_failure(self, job->request, error, reload);
        if (reload && !self->pass_search && !self->pass_history)
            ui_session_restart_pass_history(self);
    }
    ui_session_complete_open(self, loaded);
    g_object_notify(G_OBJECT(self), "busy");
}

static void on_opened(UiSession *self, GTask *task)
{
    end_load(self, task, false);
}

void ui_session_open(UiSession *self, const UiLoadRequest *request, const UiInitialView *start,
                     GAsyncReadyCallback callback, gpointer data)
{
    GraphView view = graph_view_default(IR_NO_FUNCTION);
    view.exact = self->view.exact || (start && start->exact);
    view.selection = start ? start->selection : IR_NO_VALUE;
    UiJob *job = ui_job_new(request, &view, start ? start->assumptions : NULL);
    InputRequest input = ui_load_request_to_input(request);
    if (!request->clang && input_request_is_source(&input))
        job->request->clang = ui_settings_dup_clang();
    job->function = start ? g_strdup(start->function) : NULL;
    ui_session_complete_open(self, false);
    g_clear_pointer(&self->loader, input_loader_free);
    self->opening = g_task_new(self, NULL, callback, data);
    start_job(self, &self->load, job, on_opened);
}

bool ui_session_open_finish(G_GNUC_UNUSED UiSession *self, GAsyncResult *result)
{
    return g_task_propagate_boolean(G_TASK(result), NULL);
}

bool ui_session_is_opening(UiSession *self)
{
    return self->opening != NULL;
}

void ui_session_close(UiSession *self)
{
    if (!self->request)
        return;
    GraphView view = graph_view_default(IR_NO_FUNCTION);
    g_autoptr(UiJob) nothing = ui_job_new(self->request, &view, NULL);
    g_clear_pointer(&nothing->request, ui_load_request_free);
    ui_session_cancel(self);
    ui_session_apply_job(self, nothing);
    ui_session_dismiss_failure(self);
}

static UiJob *reload_job(UiSession *self, const UiLoadRequest *request)
{
    self->view_at_reload = self->view;
    if (!self->result) {
        GraphView view = graph_view_default(IR_NO_FUNCTION);
        return ui_job_new(request, &view, NULL);
    }
    UiJob *job = ui_job_new(request, &self->view, self->result->assumptions);
    job->previous = result_ref(self->result);
    return job;
}

static void on_reloaded(UiSession *self, GTask *task)
{
    UiJob *job = g_task_get_task_data(task);
    const GraphView *then = &self->view_at_reload;
    bool user_moved = job->previous != self->result || then->selection != self->view.selection ||
                      then->mode != self->view.mode || then->exact != self->view.exact;
    if (g_task_had_error(task) || !user_moved) {
        end_load(self, task, true);
        return;
    }
    UiJob *again = reload_job(self, job->request);
    again->document = input_document_ref(job->document);
    again->module = explain_module_ref(job->module);
    start_job(self, &self->load, again, on_reloaded);
}

void ui_session_reload(UiSession *self, const UiLoadRequest *request)
{
    // The document that is opening will replace this one.
    if (self->opening)
        return;
    UiJob *job = reload_job(self, request);
    // The history of text that has since been edited would take the cores from clang.
    if (request->source) {
        ui_session_stop(&self->pass_search);
        job->loader = g_steal_pointer(&self->loader);
    }
    start_job(self, &self->load, job, on_reloaded);
    // One edit is usually followed by another.
    if (request->source)
        self->loader = input_loader_start();
}

const UiLoadRequest *ui_session_get_latest_request(UiSession *self)
{
    return self->load && !self->opening ? ((UiJob *)g_task_get_task_data(self->load))->request : self->request;
}

static void on_laid_out(UiSession *self, GTask *task)
{
    UiJob *job = g_task_get_task_data(task);
    ui_session_apply_job(self, job);
    if (job->warning)
        ui_session_show_message(self, "%s", job->warning->message);
    g_object_notify(G_OBJECT(self), "busy");
}

void ui_session_start_layout(UiSession *self, UiJob *job)
{
    job->document = input_document_ref(self->document);
    job->module = explain_module_ref(self->module);
    job->phase = UI_JOB_LAYING_OUT;
    start_job(self, &self->layout_job, job, on_laid_out);
}

bool ui_session_is_busy(UiSession *self)
{
    return self->load || self->layout_job;
}

const char *ui_session_get_activity(UiSession *self, double *fraction)
{
    GTask *task = self->load ? self->load : self->layout_job;
    if (!task)
        return NULL;
    UiJob *job = g_task_get_task_data(task);
    UiJobPhase phase = g_atomic_int_get(&job->phase);
    *fraction = phase == UI_JOB_OPTIMIZING && self->load ? g_atomic_int_get(&job->permille) / 1000.0 : -1;
    if (phase != UI_JOB_LOADING)
        return phase == UI_JOB_OPTIMIZING ? _("Optimizing…") : _("Laying out the graph…");
    g_autofree char *name = ui_load_request_name(job->request);
    g_free(self->activity);
    self->activity = g_strdup_printf(_("Loading %s…"), name);
    return self->activity;
}

void ui_session_cancel(UiSession *self)
{
    ui_session_stop(&self->load);
    ui_session_stop(&self->layout_job);
    g_clear_pointer(&self->loader, input_loader_free);
    ui_session_complete_open(self, false);
    g_object_notify(G_OBJECT(self), "busy");
}
