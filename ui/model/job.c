// The work between a request and a picture: load, optimize, explain, lay out.
#include "ui/model/job.h"

#include "core/explain/text/pretty-print.h"
#include "core/ir/counterpart.h"

#include <glib/gi18n.h>

GArray *ui_assumptions_copy(const GArray *assumptions)
{
    GArray *copy = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    return assumptions ? g_array_append_vals(copy, assumptions->data, assumptions->len) : copy;
}

UiJob *ui_job_new(const UiLoadRequest *request, const GraphView *view, const GArray *assumptions)
{
    UiJob *job = g_new(UiJob, 1);
    *job = (UiJob){
        .request = ui_load_request_copy(request), .view = *view, .assumptions = ui_assumptions_copy(assumptions)};
    return job;
}

void ui_job_free(UiJob *job)
{
    g_clear_pointer(&job->request, ui_load_request_free);
    g_clear_pointer(&job->loader, input_loader_free);
    g_array_unref(job->assumptions);
    g_free(job->function);
    g_clear_pointer(&job->previous, result_unref);
    g_clear_pointer(&job->layout, graph_layout_unref);
    g_clear_pointer(&job->result, result_unref);
    g_clear_pointer(&job->module, explain_module_unref);
    g_clear_pointer(&job->document, input_document_unref);
    g_clear_error(&job->warning);
    g_free(job);
}

static GError **first_warning(UiJob *job)
{
    return job->warning ? NULL : &job->warning;
}

static IrFunctionId first_with_calls(const ExplainModule *module)
{
    for (guint id = 0; id < explain_module_ir(module)->functions->len; id++) {
        const ExplainCallCounts *counts = explain_module_counts(module, (IrFunctionId)id);
        for (guint fate = 0; fate < RESULT_N_FATES; fate++) {
            if (counts->fates[fate] > 0)
                return (IrFunctionId)id;
        }
    }
    return (IrFunctionId)0;
}

static void reset_view(UiJob *job, IrFunctionId function)
{
    bool exact = job->view.exact;
    job->view = graph_view_default(function);
    job->view.exact = exact;
    g_array_set_size(job->assumptions, 0);
}

static void restore_view(UiJob *job)
{
    const IrModule *module = job->document->ir;
    const Result *old = job->previous;
    IrFunctionId id = explain_find_function(module, ir_function_name(old->module, old->input), NULL);
    if (id == IR_NO_FUNCTION) {
        // With as many functions as before, it was renamed.
        bool renamed = module->functions->len == old->module->functions->len;
        reset_view(job, renamed ? old->id : first_with_calls(job->module));
        return;
    }
    const IrFunction *function = ir_module_function(module, id);
    const ResultVerdict *verdict = job->view.selection == IR_NO_VALUE ? NULL : result_verdict(old, job->view.selection);
    graph_view_select(&job->view, ir_counterpart(old->module, old->input, verdict ? verdict->call : job->view.selection,
                                                 module, function));
    job->view.function = id;
    job->view.from = RESULT_INPUT;
    job->view.to = RESULT_OUTPUT;
    for (guint i = job->assumptions->len; i-- > 0;) {
        ArcAssumption *assumption = &g_array_index(job->assumptions, ArcAssumption, i);
        assumption->instruction = ir_counterpart(old->module, old->input, assumption->instruction, module, function);
        if (assumption->instruction == IR_NO_VALUE || !arc_assumption_check(function, *assumption, NULL))
            g_array_remove_index(job->assumptions, i);
    }
}

static void find_initial_view(UiJob *job)
{
    const IrModule *module = job->document->ir;
    IrFunctionId id = job->function ? explain_find_function(module, job->function, first_warning(job))
                                    : first_with_calls(job->module);
    if (id == IR_NO_FUNCTION) {
        reset_view(job, first_with_calls(job->module));
        return;
    }
    job->view.function = id;
    guint count = ir_module_function(module, id)->info.n_loaded;
    if (job->view.selection != IR_NO_VALUE && (guint)job->view.selection >= count) {
        g_autofree char *name = explain_function_name(module, id);
        g_set_error(first_warning(job), INPUT_ERROR, INPUT_ERROR_FAILED,
                    _("%s has no instruction %d; its ids go from 0 to %u"), name, job->view.selection, count - 1);
        job->view.selection = IR_NO_VALUE;
    }
    IrValueId selection = job->view.selection;
    job->view.selection = IR_NO_VALUE;
    graph_view_open(&job->view, ir_module_function(module, id), selection);
}

static void explain_function(UiJob *job)
{
    if (job->previous)
        restore_view(job);
    else if (job->view.function == IR_NO_FUNCTION)
        find_initial_view(job);
    const IrFunction *function = ir_module_function(job->document->ir, job->view.function);
    for (guint i = job->assumptions->len; i-- > 0;) {
        if (!arc_assumption_check(function, g_array_index(job->assumptions, ArcAssumption, i), first_warning(job)))
            g_array_remove_index(job->assumptions, i);
    }
    job->result = explain_result_new(job->module, job->view.function, job->assumptions);
}

static void note_progress(guint done, guint total, gpointer data)
{
    UiJob *job = data;
    g_atomic_int_set(&job->permille, (gint)(1000.0 * done / MAX(total, 1)));
}

bool ui_job_run(UiJob *job, GCancellable *cancellable, GError **error)
{
    if (!job->document)
        job->document = ui_load_request_load(job->request, job->loader, cancellable, error);
    if (!job->document)
        return false;
    g_atomic_int_set(&job->phase, UI_JOB_OPTIMIZING);
    if (!job->module)
        job->module = explain_module_new(job->document, job->request->pipeline, note_progress, job, cancellable);
    if (job->module && job->document->ir->functions->len > 0) {
        if (!job->result)
            explain_function(job);
        g_autoptr(Result) result = job->result;
        job->result = explain_result_with_naming(result, graph_view_naming(&job->view));
        g_atomic_int_set(&job->phase, UI_JOB_LAYING_OUT);
        job->layout = graph_layout_new(job->result, &job->view, cancellable);
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
