// What arrives after the picture: the cross-check against LLVM, the safety check, the passes and the remedies.
#include "ui/model/session-private.h"

#include "core/base/process.h"

// A cross-check parses the whole module and a history compiles it, so a function that the user only passes gets none.
enum { LINGER_MS = 200 };

typedef struct {
    InputDocument *document;
    Result *result;
    const ResultVerdict *verdict;
    UiLoadRequest *request;
} Question;

static Question *question_new(UiSession *self, const ResultVerdict *verdict)
{
    Question question = {input_document_ref(self->document), result_ref(self->result), verdict,
                         ui_load_request_copy(self->request)};
    return g_memdup2(&question, sizeof question);
}

static void question_free(gpointer data)
{
    Question *question = data;
    result_unref(question->result);
    ui_load_request_free(question->request);
    input_document_unref(question->document);
    g_free(question);
}

static GStrv assumption_strings(const GArray *assumptions)
{
    GStrv strings = g_new0(char *, assumptions->len + 1);
    for (guint i = 0; i < assumptions->len; i++)
        strings[i] = arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i));
    return strings;
}

// False when the task was cancelled meanwhile, and so has been answered.
static bool linger(GTask *task, GCancellable *cancellable)
{
    GPollFD cancellation;
    if (g_cancellable_make_pollfd(cancellable, &cancellation)) {
        g_poll(&cancellation, 1, LINGER_MS);
        g_cancellable_release_fd(cancellable);
    }
    return !g_task_return_error_if_cancelled(task);
}

static void ask_llvm(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    if (!linger(task, cancellable))
        return;
    const Question *question = data;
    const Result *result = question->result;
    g_autofree char *program = base_sibling_program("arcscope");
    g_autofree char *passes = arc_pipeline_to_string(&result->pipeline);
    g_auto(GStrv) assume = assumption_strings(result->assumptions);
    CheckCrossRequest request = {program, question->document->text, ir_function_name(result->module, result->input),
                                 passes, (const char *const *)assume};
    g_autoptr(GError) error = NULL;
    CheckCross *cross = check_cross_run(&request, cancellable, &error);
    if (!cross)
        cross = check_cross_new(CHECK_CROSS_LLVM_FAILED, CHECK_CROSS_LLVM, error->message);
    g_task_return_pointer(task, cross, (GDestroyNotify)check_cross_free);
}

static void on_llvm_answered(UiSession *self, GTask *task)
{
    self->agreement = g_task_propagate_pointer(task, NULL);
    g_object_notify(G_OBJECT(self), "cross-check");
}

static void check_result(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                         G_GNUC_UNUSED GCancellable *cancellable)
{
    g_task_return_boolean(task, result_safety(((Question *)data)->result)->findings->len > 0);
}

static void on_safety_checked(UiSession *self, GTask *task)
{
    if (g_task_propagate_boolean(task, NULL))
        ui_session_apply_view(self, &self->view);
    g_object_notify(G_OBJECT(self), "safety");
}

void ui_session_restart_checks(UiSession *self)
{
    ui_session_stop(&self->cross_check);
    ui_session_stop(&self->safety_check);
    g_clear_pointer(&self->agreement, check_cross_free);
    if (!self->result || self->result->input->info.invalid != IR_NO_TEXT)
        return;
    bool compared = input_document_was_compared(self->document, self->request->pipeline, self->result->assumptions);
    self->agreement = check_cross_of_document(self->document, self->result->id, compared);
    if (!self->agreement)
        self->agreement = check_cross_of_version(self->result->pipeline.version);
    if (!self->agreement)
        ui_session_start(self, &self->cross_check, ask_llvm, question_new(self, NULL), question_free, on_llvm_answered);
    ui_session_start(self, &self->safety_check, check_result, question_new(self, NULL), question_free,
                     on_safety_checked);
}

static void read_passes(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    if (!linger(task, cancellable))
        return;
    const Question *question = data;
    g_autoptr(InputEdited) input = ui_load_request_edited(question->request, NULL);
    const char *function = ir_function_name(question->result->module, question->result->input);
    // It fails when the file has changed since it was loaded, and then the reload has the error.
    InputHistory *history =
        input ? input_history_new(&input->request, question->document->piped, function, cancellable, NULL) : NULL;
    g_task_return_pointer(task, history, history ? (GDestroyNotify)input_history_free : NULL);
}

static void on_passes_read(UiSession *self, GTask *task)
{
    self->pass_history = g_task_propagate_pointer(task, NULL);
    g_object_notify(G_OBJECT(self), "pass-history");
}

void ui_session_restart_pass_history(UiSession *self)
{
    ui_session_stop(&self->pass_search);
    g_clear_pointer(&self->pass_history, input_history_free);
    if (self->result && (self->document->format == INPUT_SOURCE || self->document->format == INPUT_LOG))
        ui_session_start(self, &self->pass_search, read_passes, question_new(self, NULL), question_free,
                         on_passes_read);
}

static void search_remedies(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    const Question *question = data;
    ResultRemedies *remedies = result_remedies(question->result, question->verdict, cancellable);
    g_task_return_pointer(task, remedies, remedies ? (GDestroyNotify)result_remedies_free : NULL);
}

static void on_remedies_found(UiSession *self, GTask *task)
{
    self->remedies = g_task_propagate_pointer(task, NULL);
    g_object_notify(G_OBJECT(self), "remedies");
}

void ui_session_restart_remedies(UiSession *self)
{
    ui_session_stop(&self->remedy_search);
    g_clear_pointer(&self->remedies, result_remedies_free);
    const ResultVerdict *verdict = ui_session_get_verdict(self);
    if (verdict)
        ui_session_start(self, &self->remedy_search, search_remedies, question_new(self, verdict), question_free,
                         on_remedies_found);
}

const CheckCross *ui_session_get_cross_check(UiSession *self)
{
    return self->agreement;
}

const ResultSafety *ui_session_get_safety(UiSession *self)
{
    return self->result ? result_peek_safety(self->result) : NULL;
}

const ResultRemedies *ui_session_get_remedies(UiSession *self)
{
    return self->remedies;
}

const InputHistory *ui_session_get_pass_history(UiSession *self)
{
    return self->pass_history;
}
