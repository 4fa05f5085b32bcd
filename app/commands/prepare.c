// `arcscope prepare`: shows what --prepare does to the input, before the ARC optimizer sees it.
#include "app/loaded-input.h"
#include "core/base/line-diff.h"
#include "core/base/terminal.h"
#include "core/input/comparable.h"

enum { CONTEXT_LINES = 3 };

static char *describe_changes(const AppLoadedInput *loaded)
{
    const char *function = loaded->chosen == IR_NO_FUNCTION
                               ? NULL
                               : ir_function_name(loaded->ir, ir_module_function(loaded->ir, loaded->chosen));
    g_autofree char *before = input_comparable_text(loaded->document->unprepared, function);
    g_autofree char *after = input_comparable_text(loaded->document->text, function);
    g_autoptr(GArray) lines = base_line_diff(before, after);
    g_autofree char *changes = base_line_diff_unified(lines, CONTEXT_LINES);
    const char *pipeline = loaded->options->prepare;
    if (!*changes)
        return g_strdup_printf("%s changes nothing.\n", pipeline);
    return g_strdup_printf("--- %s\n+++ %s after %s\n%s", loaded->name, loaded->name, pipeline, changes);
}

AppStatus app_prepare(const AppCall *call, GError **error)
{
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, NULL, error))
        return APP_FAILURE;
    if (!options.prepare || !*options.prepare) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "no --prepare=PIPELINE was given");
        return APP_FAILURE;
    }
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_WITH_TEXTS, error);
    if (!loaded)
        return APP_FAILURE;
    g_autofree char *text = describe_changes(loaded);
    return base_print_text(text, error) ? APP_SUCCESS : APP_FAILURE;
}
