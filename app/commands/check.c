// `arcscope check`: compares our result with LLVM's and checks its safety, or checks another optimizer's result.
#include "app/commands/check.h"

#include "core/base/terminal.h"
#include "core/input/comparable.h"
#include "core/ir/counterpart.h"

// The versions that the results point into.
typedef struct {
    const AppLoadedInput *loaded;
    GPtrArray *inputs;  // IrFunction, with assumptions made
    GPtrArray *outputs; // IrFunction, by IrFunctionId
    GArray *results;    // AppChecked
} Run;

static void clear_result(gpointer data)
{
    AppChecked *checked = data;
    g_clear_pointer(&checked->cross, check_cross_free);
    g_clear_pointer(&checked->safety, check_report_free);
}

static Run run_new(const AppLoadedInput *loaded)
{
    Run run = {
        .loaded = loaded,
        .inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ir_function_free),
        .outputs = g_ptr_array_new_with_free_func((GDestroyNotify)ir_function_free),
        .results = g_array_new(false, false, sizeof(AppChecked)),
    };
    g_array_set_clear_func(run.results, clear_result);
    return run;
}

static void run_clear(Run *run)
{
    g_array_unref(run->results);
    g_ptr_array_unref(run->inputs);
    g_ptr_array_unref(run->outputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

IrFunction *app_check_input(const AppLoadedInput *loaded, IrFunctionId function, Journal *journal)
{
    ArcJob job = {
        .module = loaded->ir, .function = function, .assumptions = app_loaded_input_assumptions(loaded, function)};
    return arc_run(&job, journal);
}

static CheckReport *check_against_input(const Run *run, IrFunctionId id, CheckVersion after)
{
    CheckVersion before = {run->loaded->ir, ir_module_function(run->loaded->ir, id)};
    if (app_loaded_input_assumptions(run->loaded, id)) {
        g_autoptr(Journal) journal = journal_new(JOURNAL_EDITS_ONLY);
        g_ptr_array_add(run->inputs, app_check_input(run->loaded, id, journal));
        before.function = run->inputs->pdata[run->inputs->len - 1];
    }
    return check_safety(before, after);
}

static CheckCross *compare_with_llvm(const AppReference *reference, const GPtrArray *ours, IrFunctionId id)
{
    const CheckCross *failure = reference->failures->pdata[id];
    if (failure)
        return check_cross_new(failure->outcome, failure->producer, failure->detail);
    g_autofree char *difference =
        input_comparable_difference(CHECK_CROSS_LLVM, reference->definitions->pdata[id], ours->pdata[id]);
    return check_cross_new(*difference ? CHECK_CROSS_DIFFERENT : CHECK_CROSS_SAME, CHECK_CROSS_LLVM, difference);
}

static bool check_own_result(const Run *run, GError **error)
{
    const AppLoadedInput *loaded = run->loaded;
    const AppOptions *options = loaded->options;
    bool compared = input_document_was_compared(loaded->document, loaded->pipeline, options->assumptions);
    bool asks_llvm = !(compared && !g_ptr_array_find(loaded->document->differences, NULL, NULL)) &&
                     loaded->pipeline.version == ARC_DEFAULT_VERSION;
    g_autoptr(AppReference) reference = asks_llvm ? app_reference_new(loaded, error) : NULL;
    if (asks_llvm && !reference)
        return false;
    app_loaded_input_optimize(loaded, run->outputs);
    g_autoptr(GBytes) printed = llvm_module_print(loaded->module->llvm);
    g_autoptr(GPtrArray) ours = input_comparable_definitions(printed);
    const IrModule *other = compared && options->opt ? loaded->document->other : NULL;
    g_autoptr(GPtrArray) theirs = ir_counterpart_functions(loaded->ir, other);
    for (guint i = 0; i < loaded->functions->len; i++) {
        IrFunctionId id = g_array_index(loaded->functions, IrFunctionId, i);
        CheckCross *cross = check_cross_of_document(loaded->document, id, compared);
        if (!cross)
            cross =
                reference ? compare_with_llvm(reference, ours, id) : check_cross_of_version(loaded->pipeline.version);
        AppChecked checked = {
            .function = id,
            .cross = cross,
            .safety = check_against_input(run, id,
                                          other ? (CheckVersion){other, theirs->pdata[id]}
                                                : (CheckVersion){loaded->ir, run->outputs->pdata[id]}),
        };
        g_array_append_val(run->results, checked);
    }
    return true;
}

static bool check_other_result(const Run *run, const AppLoadedInput *other, GError **error)
{
    const AppLoadedInput *loaded = run->loaded;
    g_autoptr(GPtrArray) outputs = ir_counterpart_functions(loaded->ir, other->ir);
    bool any_shared = false;
    for (guint i = 0; i < loaded->functions->len; i++) {
        AppChecked checked = {.function = g_array_index(loaded->functions, IrFunctionId, i)};
        CheckVersion after = {other->ir, outputs->pdata[checked.function]};
        checked.safety = check_against_input(run, checked.function, after);
        any_shared |= after.function != NULL;
        g_array_append_val(run->results, checked);
    }
    if (any_shared || loaded->functions->len == 0)
        return true;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: cannot be aligned with %s: it does not define %s",
                other->name, loaded->name,
                loaded->options->function ? loaded->options->function : "any of the same functions");
    return false;
}

static AppStatus report(const Run *run, bool as_json, GError **error)
{
    g_autofree char *text = (as_json ? app_check_json : app_check_text)(run->loaded->ir, run->results);
    if (!(as_json ? base_print_json : base_print_text)(text, error))
        return APP_FAILURE;
    for (guint i = 0; i < run->results->len; i++) {
        const AppChecked *checked = &g_array_index(run->results, AppChecked, i);
        if ((checked->cross && checked->cross->outcome == CHECK_CROSS_DIFFERENT) || checked->safety->findings->len > 0)
            return APP_FINDINGS;
    }
    return APP_SUCCESS;
}

AppStatus app_check(const AppCall *call, GError **error)
{
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Write JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error))
        return APP_FAILURE;
    // Here only the safety of that file is asked, so our optimizer need not run.
    g_autofree char *against = g_steal_pointer(&options.against);
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_FOR_READING, error);
    if (!loaded)
        return APP_FAILURE;
    // The other file is already a result: it is neither prepared nor edited.
    const AppOptions as_it_is = {.clang = options.clang,
                                 .clang_flags = against && input_is_source(against) ? options.clang_flags : NULL};
    g_autoptr(AppLoadedInput) other =
        against ? app_loaded_input_load(&as_it_is, against, APP_LOAD_FOR_READING, error) : NULL;
    if (against && !other)
        return APP_FAILURE;
    g_auto(Run) run = run_new(loaded);
    bool checked = other ? check_other_result(&run, other, error) : check_own_result(&run, error);
    return checked ? report(&run, as_json, error) : APP_FAILURE;
}
