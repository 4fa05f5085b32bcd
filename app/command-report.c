// `arcscope report`: static HTML on any number of files.
#include "app/guard.h"
#include "app/loaded-input.h"
#include "core/export/html/report.h"

enum { FUNCTIONS_PER_PROGRESS_LINE = 100 };

static bool add_functions(Report *report, const AppLoadedInput *loaded, GError **error)
{
    g_autoptr(ExplainModule) module = app_loaded_input_explain(loaded);
    report_add_file(report, loaded->name, loaded->document->notices);
    for (guint i = 0; i < loaded->functions->len; i++) {
        if (i > 0 && i % FUNCTIONS_PER_PROGRESS_LINE == 0)
            g_printerr("      %u of %u functions\n", i, loaded->functions->len);
        IrFunctionId id = g_array_index(loaded->functions, IrFunctionId, i);
        g_autoptr(Result) result = explain_result_new(module, id, app_loaded_input_assumptions(loaded, id));
        if (!report_add_function(report, result, error))
            return false;
    }
    return true;
}

// APP_FINDINGS stands for a file that could not be read, which does not end the run.
static AppStatus add_file(Report *report, const AppOptions *options, guint index, GError **error)
{
    InputRequest request = app_options_request(options, options->files[index]);
    g_autofree char *name = input_request_name(&request);
    g_printerr("[%u/%u] %s\n", index + 1, g_strv_length(options->files), name);

    g_autoptr(GError) failure = NULL;
    g_autoptr(AppLoadedInput) loaded =
        app_loaded_input_load(options, options->files[index], APP_LOAD_IN_CHILD, &failure);
    if (loaded)
        return add_functions(report, loaded, error) ? APP_SUCCESS : APP_FAILURE;
    g_printerr("%s\n", failure->message);
    report_add_failure(report, name, failure->message);
    return APP_FINDINGS;
}

static AppStatus write_report(const AppOptions *options, const char *folder, GError **error)
{
    g_autoptr(Report) report = report_new(folder, options->pipeline, options->prepare, error);
    if (!report)
        return APP_FAILURE;
    guint unread = 0;
    for (guint i = 0; options->files[i]; i++) {
        AppStatus status = add_file(report, options, i, error);
        if (status == APP_FAILURE)
            return APP_FAILURE;
        unread += status != APP_SUCCESS;
    }

    if (unread == g_strv_length(options->files) && report_replaces_earlier(report)) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "No file could be read, so the earlier report is kept");
        return APP_FAILURE;
    }
    app_guard_ignore_interrupts();
    g_autofree char *index = report_finish(report, (const char *const *)options->files, error);
    if (!index)
        return APP_FAILURE;
    g_autofree char *shown = g_filename_display_name(index);
    g_printerr("Wrote %s\n", shown);
    if (unread == 0)
        return APP_SUCCESS;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%u of %u files could not be read; the report lists them",
                unread, g_strv_length(options->files));
    return APP_FAILURE;
}

AppStatus app_report(const AppCall *call, GError **error)
{
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "Write the report into this folder", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_MANY_FILES, entries, error))
        return APP_FAILURE;
    if (!folder || !*folder) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "-o DIR is missing");
        return APP_FAILURE;
    }
    return write_report(&options, folder, error);
}
