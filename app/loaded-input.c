// The file that a command works on, loaded as its options say, with the notices printed.
#include "app/loaded-input.h"

#include "app/guard.h"
#include "core/explain/readable.h"

enum { MAX_SUGGESTIONS = 8 };

static void print_notices(const AppSubject *subject)
{
    const GPtrArray *notices = subject->document->notices;
    for (guint i = 0; i < notices->len; i++) {
        const InputNotice *notice = notices->pdata[i];
        if (notice->kind == INPUT_NOTICE_CLANG)
            g_printerr("%s\n", notice->message);
        else if (notice->pipeline)
            g_printerr("%s: notice: %s Try --prepare=%s\n", subject->name, notice->message, notice->pipeline);
        else
            g_printerr("%s: notice: %s\n", subject->name, notice->message);
    }
}

static bool load_here(AppSubject *subject, const InputRequest *request, AppLoad load, GError **error)
{
    InputTexts texts = load == APP_LOAD_WITH_TEXTS ? INPUT_KEEP_TEXTS : INPUT_DROP_TEXTS;
    subject->input = input_load(request, texts, app_guard_watch, error);
    if (subject->input) {
        app_guard_watch("reading it");
        subject->reading = input_module_read(subject->input, load != APP_LOAD_FOR_WRITING);
        subject->document = input_document_ref(subject->input->document);
        subject->ir = ir_module_ref(subject->reading->module);
    }
    app_guard_watch(NULL);
    return subject->input != NULL;
}

static bool load_in_child(AppSubject *subject, const InputRequest *request, GError **error)
{
    subject->document = input_document_load(request, NULL, error);
    if (subject->document)
        subject->ir = ir_module_ref(subject->document->ir);
    return subject->document != NULL;
}

static bool check_assumptions(const AppSubject *subject, GError **error)
{
    const GArray *assumptions = subject->options->assumptions;
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        if (!arc_assumption_check(ir_module_function(subject->ir, subject->chosen), assumption, error)) {
            g_autofree char *text = arc_assumption_to_string(assumption);
            g_prefix_error(error, "--assume %s: ", text);
            return false;
        }
    }
    return true;
}

static bool choose_functions(AppSubject *subject, GError **error)
{
    if (!subject->options->function) {
        for (IrFunctionId id = 0; id < (IrFunctionId)subject->ir->functions->len; id++)
            g_array_append_val(subject->functions, id);
        return true;
    }
    subject->chosen = explain_find_function(subject->ir, subject->options->function, error);
    g_array_append_val(subject->functions, subject->chosen);
    if (subject->chosen != IR_NO_FUNCTION && check_assumptions(subject, error))
        return true;
    g_prefix_error(error, "%s: ", subject->name);
    return false;
}

AppSubject *app_subject_load(const AppOptions *options, const char *path, AppLoad load, GError **error)
{
    InputRequest request = app_options_request(options, path);
    g_autoptr(AppSubject) subject = g_new(AppSubject, 1);
    *subject = (AppSubject){
        .options = options,
        .name = input_request_name(&request),
        .chosen = IR_NO_FUNCTION,
        .functions = g_array_new(FALSE, FALSE, sizeof(IrFunctionId)),
    };
    app_guard_file(subject->name);
    if (!(load == APP_LOAD_IN_CHILD ? load_in_child(subject, &request, error)
                                    : load_here(subject, &request, load, error)))
        return NULL;
    print_notices(subject);
    return choose_functions(subject, error) ? g_steal_pointer(&subject) : NULL;
}

void app_subject_free(AppSubject *subject)
{
    g_free(subject->name);
    g_clear_pointer(&subject->reading, llvm_reading_free);
    g_clear_pointer(&subject->input, input_module_free);
    g_clear_pointer(&subject->document, input_document_unref);
    g_clear_pointer(&subject->ir, ir_module_unref);
    g_array_unref(subject->functions);
    g_free(subject);
}

ExplainModule *app_subject_explain(const AppSubject *subject)
{
    return explain_module_new(subject->ir, subject->options->pipeline, NULL, NULL, NULL);
}

const GArray *app_subject_assumptions(const AppSubject *subject, IrFunctionId function)
{
    return function == subject->chosen && subject->options->assumptions->len ? subject->options->assumptions : NULL;
}

// The last few, since an id that is not there is past the end.
static char *describe_calls(const IrFunction *function)
{
    GString *ids = g_string_new(NULL);
    guint count = 0;
    for (IrValueId id = (IrValueId)function->info.n_loaded; id-- > 0 && count < MAX_SUGGESTIONS;) {
        if (!ir_is_arc_call(ir_value(function, id)))
            continue;
        g_autofree char *text = g_strdup_printf(count++ ? "%d, " : "%d", id);
        g_string_prepend(ids, text);
    }
    return g_string_free(g_string_prepend(ids, count ? "it has ARC calls at " : "it has no ARC calls"), FALSE);
}

IrValueId app_subject_instruction(const AppSubject *subject, IrFunctionId function, const char *id, GError **error)
{
    const IrFunction *body = ir_module_function(subject->ir, function);
    guint last = body->info.n_loaded - 1;
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(id, 10, 0, last, &number, NULL))
        return (IrValueId)number;
    g_autofree char *name = explain_function_name(subject->ir, function);
    g_autofree char *calls = describe_calls(body);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: %s has no instruction %s: its ids run from 0 to %u, and %s", subject->name, name, id, last, calls);
    return IR_NO_VALUE;
}
