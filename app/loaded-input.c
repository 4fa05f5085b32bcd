// The file that a command works on, loaded as its options say, with the notices printed.
#include "app/loaded-input.h"

#include "app/guard.h"
#include "core/explain/text/pretty-print.h"

enum { MAX_SUGGESTIONS = 8 };

static void print_notices(const AppLoadedInput *loaded, AppLoad load)
{
    const GPtrArray *notices = loaded->document->notices;
    for (guint i = 0; i < notices->len; i++) {
        const InputNotice *notice = notices->pdata[i];
        // Like a compiler, a command that only writes IR says nothing when all is well.
        if (notice->kind == INPUT_NOTICE_COMPILER_AGREES && load == APP_LOAD_FOR_WRITING)
            continue;
        if (notice->kind == INPUT_NOTICE_CLANG)
            g_printerr("%s\n", notice->message);
        else if (notice->pipeline)
            g_printerr("%s: notice: %s Try --prepare=%s\n", loaded->name, notice->message, notice->pipeline);
        else
            g_printerr("%s: notice: %s\n", loaded->name, notice->message);
    }
}

static InputReadMode read_mode(AppLoad load)
{
    if (load == APP_LOAD_FOR_WRITING)
        return INPUT_READ_WITHOUT_TEXT;
    return load == APP_LOAD_MODEL_ONLY ? INPUT_READ_AND_CONSUME : INPUT_READ_WITH_TEXT;
}

static bool load_here(AppLoadedInput *loaded, const InputRequest *request, AppLoad load, GError **error)
{
    InputTexts texts = load == APP_LOAD_WITH_TEXTS || (load == APP_LOAD_FOR_SURVEY && !input_request_is_source(request))
                           ? INPUT_KEEP_TEXTS
                           : INPUT_DROP_TEXTS;
    loaded->module = input_load(request, texts, app_guard_watch, error);
    if (loaded->module) {
        app_guard_watch("reading it");
        loaded->reading = input_module_read(loaded->module, read_mode(load));
        loaded->document = input_document_ref(loaded->module->document);
        loaded->ir = ir_module_ref(loaded->reading->module);
    }
    app_guard_watch(NULL);
    return loaded->module != NULL;
}

static bool check_assumptions(const AppLoadedInput *loaded, GError **error)
{
    const GArray *assumptions = loaded->options->assumptions;
    for (guint i = 0; i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        if (!arc_assumption_check(ir_module_function(loaded->ir, loaded->chosen), assumption, error)) {
            g_autofree char *text = arc_assumption_to_string(assumption);
            g_prefix_error(error, "--assume %s: ", text);
            return false;
        }
    }
    return true;
}

static bool choose_functions(AppLoadedInput *loaded, GError **error)
{
    if (!loaded->options->function) {
        for (IrFunctionId id = 0; id < (IrFunctionId)loaded->ir->functions->len; id++)
            g_array_append_val(loaded->functions, id);
        return true;
    }
    loaded->chosen = explain_find_function(loaded->ir, loaded->options->function, error);
    g_array_append_val(loaded->functions, loaded->chosen);
    if (loaded->chosen != IR_NO_FUNCTION && check_assumptions(loaded, error))
        return true;
    g_prefix_error(error, "%s: ", loaded->name);
    return false;
}

AppLoadedInput *app_loaded_input_load(const AppOptions *options, const char *path, AppLoad load, GError **error)
{
    InputRequest request = app_options_request(options, path);
    g_autoptr(AppLoadedInput) loaded = g_new(AppLoadedInput, 1);
    *loaded = (AppLoadedInput){
        .options = options,
        .name = input_request_name(&request),
        .chosen = IR_NO_FUNCTION,
        .functions = g_array_new(FALSE, FALSE, sizeof(IrFunctionId)),
    };
    app_guard_file(loaded->name);
    if (!load_here(loaded, &request, load, error))
        return NULL;
    loaded->pipeline = input_document_pipeline(loaded->document, options->pipeline);
    if (load != APP_LOAD_FOR_SURVEY)
        print_notices(loaded, load);
    return choose_functions(loaded, error) ? g_steal_pointer(&loaded) : NULL;
}

void app_loaded_input_free(AppLoadedInput *loaded)
{
    g_free(loaded->name);
    g_clear_pointer(&loaded->reading, llvm_reading_free);
    g_clear_pointer(&loaded->module, input_module_free);
    g_clear_pointer(&loaded->document, input_document_unref);
    g_clear_pointer(&loaded->ir, ir_module_unref);
    g_array_unref(loaded->functions);
    g_free(loaded);
}

ExplainModule *app_loaded_input_explain(const AppLoadedInput *loaded)
{
    g_autoptr(ExplainModule) module = explain_module_new(loaded->document, loaded->pipeline, NULL, NULL, NULL);
    return explain_module_with_naming(module, loaded->options->ir_names ? RESULT_IR_NAMES : RESULT_SOURCE_NAMES);
}

const GArray *app_loaded_input_assumptions(const AppLoadedInput *loaded, IrFunctionId function)
{
    return function == loaded->chosen && loaded->options->assumptions->len ? loaded->options->assumptions : NULL;
}

// Lists the last few instructions: an id that does not exist is past the end.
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

IrValueId app_loaded_input_instruction(const AppLoadedInput *loaded, IrFunctionId function, const char *id,
                                       GError **error)
{
    const IrFunction *body = ir_module_function(loaded->ir, function);
    guint last = body->info.n_loaded - 1;
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(id, 10, 0, last, &number, NULL))
        return (IrValueId)number;
    g_autofree char *name = explain_function_name(loaded->ir, function);
    g_autofree char *calls = describe_calls(body);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: %s has no instruction %s: its ids run from 0 to %u, and %s", loaded->name, name, id, last, calls);
    return IR_NO_VALUE;
}
