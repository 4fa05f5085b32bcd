// Reads a worker's survey of one file.
#include "core/project/file.h"

#include "core/input/request.h"

const char *project_category_name(ProjectCategory category)
{
    static const char *const names[] = {
        [PROJECT_RANKED] = "ranked",
        [PROJECT_ASSERTION] = "assertion",
        [PROJECT_EXCEPTION] = "exception",
        [PROJECT_GENERATED] = "generated",
    };
    return names[category];
}

GVariant *project_failed_survey(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    return g_variant_new(PROJECT_FILE_TYPE, valid, NULL, NULL);
}

static void clear_call(gpointer data)
{
    g_free((gpointer)((ProjectCall *)data)->callees);
}

static GArray *read_calls(GVariantIter *list)
{
    GArray *calls = g_array_sized_new(FALSE, FALSE, sizeof(ProjectCall), g_variant_iter_n_children(list));
    g_array_set_clear_func(calls, clear_call);
    ProjectCall call;
    gboolean takes_reference;
    while (g_variant_iter_next(list, "(i^&ayuuuduuub&s&s^a&s)", &call.id, &call.path, &call.line, &call.column,
                               &call.category, &call.weight, &call.loop_depth, &call.reason, &call.edit,
                               &takes_reference, &call.label, &call.headline, &call.callees)) {
        call.takes_reference = takes_reference;
        g_array_append_val(calls, call);
    }
    return calls;
}

static void clear_function(gpointer data)
{
    g_array_unref(((ProjectFunction *)data)->calls);
}

ProjectFile *project_file_new(const char *path, GVariant *survey)
{
    ProjectFile *file = g_atomic_rc_box_new0(ProjectFile);
    file->path = g_strdup(path);
    file->name = input_request_name(&(InputRequest){.path = path});
    file->survey = g_variant_ref_sink(survey);
    // Texts can be borrowed only once it is in one piece.
    g_variant_get_data(survey);
    g_autoptr(GVariantIter) functions = NULL;
    g_variant_get(survey, "(&s^a&sa" PROJECT_FUNCTION_TYPE ")", &file->failure, &file->notices, &functions);
    file->failure = *file->failure ? file->failure : NULL;
    file->functions = g_array_new(FALSE, FALSE, sizeof(ProjectFunction));
    g_array_set_clear_func(file->functions, clear_function);
    ProjectFunction function;
    gboolean profiled;
    for (GVariantIter *calls; g_variant_iter_next(functions, "(&s^&ayiba" PROJECT_CALL_TYPE ")", &function.name,
                                                  &function.symbol, &function.id, &profiled, &calls);) {
        function.profiled = profiled;
        function.calls = read_calls(calls);
        g_variant_iter_free(calls);
        g_array_append_val(file->functions, function);
    }
    return file;
}

ProjectFile *project_file_ref(ProjectFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear(gpointer data)
{
    ProjectFile *file = data;
    g_free(file->path);
    g_free(file->name);
    g_free((gpointer)file->notices);
    g_array_unref(file->functions);
    g_variant_unref(file->survey);
}

void project_file_unref(ProjectFile *file)
{
    g_atomic_rc_box_release_full(file, clear);
}
