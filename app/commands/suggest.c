// `arcscope suggest`: patches to a source file that the compiler confirms.
#include "app/loaded-input.h"
#include "core/base/output.h"
#include "core/base/terminal.h"
#include "core/export/json/project.h"
#include "core/input/overwrite.h"

static char *write_text(const char *name, const Suggestions *suggestions)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < suggestions->found->len; i++) {
        const Suggestion *suggestion = suggestions->found->pdata[i];
        g_autofree char *saving = suggest_describe_saving(suggestion);
        g_string_append_printf(out, "%s:%u:%u: note: edit %u, in %s. %s\n  %s\n  You must know: %s\n%s\n", name,
                               suggestion->line, suggestion->column, i + 1, suggestion->function, suggestion->summary,
                               saving, suggestion->risk, suggestion->patch);
    }
    g_string_replace(out, "\r\n", "\n", 0);
    g_string_append(out,
                    suggestions->found->len > 0
                        ? "Each patch stands alone. Save one with --edit N -o OUT.patch, and apply it with patch -p0.\n"
                        : "No edit was found that leaves fewer retains and releases.\n");
    if (suggestions->n_untried > 0)
        g_string_append_printf(
            out, "%u less promising edits were not compiled. Try one function at a time, with --function.\n",
            suggestions->n_untried);
    return g_string_free(out, FALSE);
}

static bool save_patch(const AppOptions *options, const Suggestions *suggestions, int number, const char *path,
                       GError **error)
{
    if (number < 1 || (guint)number > suggestions->found->len) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: there is no edit %d, as %u were found",
                    options->files[0], number, suggestions->found->len);
        return false;
    }
    const char *patch = ((const Suggestion *)suggestions->found->pdata[number - 1])->patch;
    if (base_is_standard_output(path))
        return base_print_text(patch, error);
    return input_check_output(path, INPUT_KIND_OTHER, (const char *const *)options->files, error) &&
           base_write_file(path, patch, strlen(patch), error);
}

// Where --function begins, or 0 for the whole file.
static bool find_line(const AppOptions *options, guint *line, GError **error)
{
    g_autoptr(AppLoadedInput) loaded =
        options->function ? app_loaded_input_load(options, options->files[0], APP_LOAD_FOR_READING, error) : NULL;
    *line = loaded ? MAX(ir_module_function(loaded->ir, loaded->chosen)->info.location.line, 1) : 0;
    return loaded || !options->function;
}

AppStatus app_suggest(const AppCall *call, GError **error)
{
    gboolean json = FALSE;
    int number = 1;
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write only the patch of one edit, to this file",
         "OUT.patch"},
        {"edit", 0, 0, G_OPTION_ARG_INT, &number, "With -o: the number of that edit (1)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    guint line = 0;
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error) || !find_line(&options, &line, error))
        return APP_FAILURE;
    InputRequest request = app_options_request(&options, options.files[0]);
    g_autoptr(Suggestions) suggestions = suggest_find(&request, line, NULL, error);
    if (!suggestions)
        return APP_FAILURE;
    if (output)
        return save_patch(&options, suggestions, number, output, error) ? APP_SUCCESS : APP_FAILURE;
    g_autofree char *name = input_request_name(&request);
    g_autofree char *text = json ? export_json_suggestions(name, suggestions) : write_text(name, suggestions);
    return (json ? base_print_json : base_print_text)(text, error) ? APP_SUCCESS : APP_FAILURE;
}
