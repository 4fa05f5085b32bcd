// Running the workers for a command's PATHs.
#include "app/project.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const AppSurvey *survey;
    GPtrArray *files; // ProjectFile, or NULL
    guint n_done;
    bool shows_count;
} Progress;

static void receive(guint index, ProjectFile *file, GVariant *attachment, gpointer data)
{
    Progress *progress = data;
    progress->files->pdata[index] = project_file_ref(file);
    if (progress->survey->lists_files)
        g_printerr("[%u/%u] %s\n", index + 1, progress->files->len, file->name);
    // These control characters are our own, which g_printerr() would escape.
    if (progress->shows_count)
        fputs("\r\033[K", stderr);
    if (file->failure)
        g_printerr("%s\n", file->failure);
    if (++progress->n_done < progress->files->len && progress->shows_count)
        g_printerr("%u of %u files", progress->n_done, progress->files->len);
    if (progress->survey->receiver)
        progress->survey->receiver(index, file, attachment, progress->survey->data);
}

static GStrv worker_arguments(const AppOptions *options, const char *const *more)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *function = options->function ? g_strconcat("--function=", options->function, NULL) : NULL;
    g_strv_builder_add_many(builder, function, NULL);
    g_strv_builder_add_many(builder, options->ir_names ? "--ir-names" : NULL, NULL);
    for (guint i = 0; i < options->assumptions->len; i++) {
        g_autofree char *assumption = arc_assumption_to_string(g_array_index(options->assumptions, ArcAssumption, i));
        g_strv_builder_add_many(builder, "--assume", assumption, NULL);
    }
    if (more)
        g_strv_builder_addv(builder, (const char **)more);
    return g_strv_builder_end(builder);
}

ProjectHotspots *app_survey_project(const AppOptions *options, const AppSurvey *survey, GError **error)
{
    InputRequest request = app_options_request(options, NULL);
    g_autoptr(ProjectSources) sources = project_sources_find((const char *const *)options->files, &request, error);
    if (!sources)
        return NULL;
    request.clang_flags = (const char *const *)sources->flags;
    g_auto(GStrv) arguments = worker_arguments(options, survey->arguments);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)project_file_unref);
    g_ptr_array_set_size(files, (int)sources->files->len);
    Progress progress = {survey, files, .shows_count = !survey->lists_files && isatty(STDERR_FILENO)};
    project_run(&(ProjectJob){sources->files, &request, (const char *const *)arguments, receive, &progress}, NULL);
    return project_hotspots_new(files);
}
