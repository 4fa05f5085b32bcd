// `arcscope survey`: a worker of project_run().
#include "core/project/survey.h"
#include "app/loaded-input.h"
#include "core/base/parallel.h"
#include "core/export/html/report-page.h"
#include "core/export/html/viewer.h"
#include "core/input/source/cache.h"
#include "core/project/workers.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

// What is attached to a survey.
typedef struct {
    gboolean pages;
    gboolean suggest;
} Attachments;

typedef struct {
    const AppLoadedInput *loaded;
    ExplainModule *module;
    const HtmlPageWriter *writer; // or NULL
    ProjectSurvey *survey;
    GVariant **functions;
    GVariant **pages;
} Work;

static void survey_function(guint index, gpointer data)
{
    const Work *work = data;
    IrFunctionId id = g_array_index(work->loaded->functions, IrFunctionId, index);
    g_autoptr(Result) result = explain_result_new(work->module, id, app_loaded_input_assumptions(work->loaded, id));
    g_autoptr(GPtrArray) rationales = work->writer ? html_make_rationales(result) : NULL;
    work->functions[index] = project_survey_function(work->survey, result, rationales);
    if (work->writer)
        work->pages[index] = html_write_page(work->writer, result, rationales);
}

// A failure leaves the pages without edits, and is one of the file's notices.
static Suggestions *find_edits(const AppLoadedInput *loaded, const char *path)
{
    InputRequest request = app_options_request(loaded->options, path);
    g_autoptr(GError) error = NULL;
    Suggestions *edits = loaded->document->format == INPUT_SOURCE ? suggest_find(&request, 0, NULL, &error) : NULL;
    if (error)
        input_notices_add(loaded->document->notices, INPUT_NOTICE_CLANG, "No edits could be confirmed. %s",
                          error->message);
    return edits;
}

static GVariant *survey_file(const AppOptions *options, Attachments attachments, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(options, path, APP_LOAD_FOR_SURVEY, &error);
    if (!loaded)
        return g_variant_new("(@" PROJECT_FILE_TYPE "v)", project_failed_survey(error->message), g_variant_new("()"));
    g_autoptr(Suggestions) edits = attachments.suggest ? find_edits(loaded, path) : NULL;
    g_autoptr(ExplainModule) module = app_loaded_input_explain(loaded);
    g_autoptr(HtmlPageWriter) writer =
        attachments.pages ? html_page_writer_new(loaded->document, loaded->name, edits) : NULL;
    guint count = loaded->functions->len;
    g_autofree GVariant **functions = g_new(GVariant *, count);
    g_autofree GVariant **pages = g_new(GVariant *, count);
    Work work = {loaded, module, writer, project_survey_new(path, loaded->document), functions, pages};
    // Without pages the work is light, and the other cores have workers of their own.
    if (writer)
        base_parallel_for(count, survey_function, &work);
    for (guint i = 0; !writer && i < count; i++)
        survey_function(i, &work);
    return g_variant_new("(@" PROJECT_FILE_TYPE "v)", project_survey_finish(work.survey, functions, count),
                         g_variant_new_array(G_VARIANT_TYPE(HTML_PAGE_TYPE), pages, writer ? count : 0));
}

AppStatus app_survey(const AppCall *call, GError **error)
{
    g_autofree char *only = NULL;
    Attachments attachments = {0};
    const GOptionEntry entries[] = {
        {"path", 0, 0, G_OPTION_ARG_FILENAME, &only, "This file, and not those that standard input names", "FILE"},
        {"pages", 0, 0, G_OPTION_ARG_NONE, &attachments.pages, "Attach each function's page of a report", NULL},
        {"suggest", 0, 0, G_OPTION_ARG_NONE, &attachments.suggest, "Put confirmed edits on those pages", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_OPTIONAL_FILE, entries, error))
        return APP_FAILURE;
    g_autoptr(GInputStream) tasks = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_autoptr(GOutputStream) answers = g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    if (only)
        return project_send(answers, survey_file(&options, attachments, only)) ? APP_SUCCESS : APP_FAILURE;
    g_autoptr(InputCache) cache = input_cache_new();
    for (;;) {
        g_autoptr(GVariant) task = project_receive(tasks, PROJECT_TASK_TYPE, NULL);
        if (!task)
            return APP_SUCCESS;
        AppOptions own = options;
        const char *path;
        g_variant_get(task, "(^&ay^&ay)", &path, &own.database);
        own.database = *own.database ? own.database : NULL;
        own.cache = cache;
        if (!project_send(answers, survey_file(&own, attachments, path)))
            return APP_FAILURE;
    }
}
