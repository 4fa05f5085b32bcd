// `arcscope report`: static HTML on a project's hot spots and all its functions.
#include "core/export/html/report.h"
#include "app/guard.h"
#include "app/project.h"

static AppStatus write_report(const AppOptions *options, const char *folder, bool suggest, GError **error)
{
    g_autoptr(HtmlReport) report = html_report_new(folder, options->pipeline, options->prepare, error);
    AppSurvey survey = {(const char *[]){"--pages", suggest ? "--suggest" : NULL, NULL}, html_report_receive, report,
                        .lists_files = true};
    g_autoptr(ProjectHotspots) hotspots = report ? app_survey_project(options, &survey, error) : NULL;
    if (!hotspots)
        return APP_FAILURE;
    if (hotspots->n_failures == hotspots->files->len && html_report_replaces_earlier(report)) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "No file could be read, so the earlier report is kept");
        return APP_FAILURE;
    }
    app_guard_ignore_interrupts();
    g_autofree char *index = html_report_finish(report, hotspots, error);
    if (!index)
        return APP_FAILURE;
    g_autofree char *shown = g_filename_display_name(index);
    g_printerr("Wrote %s\n", shown);
    if (hotspots->n_failures == 0)
        return APP_SUCCESS;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%u of %u files could not be read; the report lists them",
                hotspots->n_failures, hotspots->files->len);
    return APP_FAILURE;
}

AppStatus app_report(const AppCall *call, GError **error)
{
    g_autofree char *folder = NULL;
    gboolean suggest = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "Write the report into this folder", "DIR"},
        {"suggest", 0, 0, G_OPTION_ARG_NONE, &suggest, "Add source edits that clang confirms, which is slow", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_MANY_FILES, entries, error))
        return APP_FAILURE;
    if (!folder || !*folder) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "-o DIR is missing");
        return APP_FAILURE;
    }
    return write_report(&options, folder, suggest, error);
}
