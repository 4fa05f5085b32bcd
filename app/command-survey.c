// `arcscope survey`: a worker of project_run().
#include "app/loaded-input.h"
#include "core/input/source/cache.h"
#include "core/project/survey.h"
#include "core/project/workers.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

static GVariant *survey_file(const AppOptions *options, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(options, path, APP_LOAD_FOR_SURVEY, &error);
    if (!loaded)
        return g_variant_new("(@" PROJECT_FILE_TYPE "v)", project_failed_survey(error->message), g_variant_new("()"));
    g_autoptr(ExplainModule) module = app_loaded_input_explain(loaded);
    ProjectSurvey *survey = project_survey_new(path, loaded->document);
    for (guint i = 0; i < loaded->functions->len; i++) {
        IrFunctionId id = g_array_index(loaded->functions, IrFunctionId, i);
        g_autoptr(Result) result = explain_result_new(module, id, app_loaded_input_assumptions(loaded, id));
        project_survey_add(survey, result);
    }
    return g_variant_new("(@" PROJECT_FILE_TYPE "v)", project_survey_finish(survey), g_variant_new("()"));
}

AppStatus app_survey(const AppCall *call, GError **error)
{
    g_autofree char *only = NULL;
    const GOptionEntry entries[] = {
        {"path", 0, 0, G_OPTION_ARG_FILENAME, &only, "This file, and not those that standard input names", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_OPTIONAL_FILE, entries, error))
        return APP_FAILURE;
    g_autoptr(GInputStream) tasks = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_autoptr(GOutputStream) answers = g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    if (only)
        return project_send(answers, survey_file(&options, only)) ? APP_SUCCESS : APP_FAILURE;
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
        if (!project_send(answers, survey_file(&own, path)))
            return APP_FAILURE;
    }
}
