// `arcscope explain`: the fate of every ARC call and its reason, as text or JSON.
#include "app/loaded-input.h"
#include "core/base/terminal.h"
#include "core/explain/text/listing.h"
#include "core/export/json/json.h"

static void describe_as_json(GString *out, const Result *result, bool is_first, gpointer with_details)
{
    export_json_add_function(out, result, is_first, *(gboolean *)with_details);
}

static void describe_as_text(GString *out, const Result *result, bool is_first, gpointer with_details)
{
    if (!is_first)
        g_string_append_c(out, '\n');
    explain_text_function(out, result, *(gboolean *)with_details);
}

static bool print_json(const AppLoadedInput *loaded, gboolean with_details, GError **error)
{
    g_autoptr(GString) start = g_string_new(NULL);
    g_autoptr(GString) end = g_string_new(NULL);
    export_json_begin(start, loaded->name, loaded->pipeline, loaded->document->notices);
    export_json_end(end);
    return base_print_json(start->str, error) &&
           app_loaded_input_describe(loaded, describe_as_json, &with_details, base_print_json, error) &&
           base_print_json(end->str, error);
}

static bool print_text(const AppLoadedInput *loaded, gboolean with_details, GError **error)
{
    if (loaded->functions->len > 0)
        return app_loaded_input_describe(loaded, describe_as_text, &with_details, base_print_text, error);
    g_autofree char *text = g_strdup_printf("%s defines no functions, so it has no ARC calls.\n", loaded->name);
    return base_print_text(text, error);
}

AppStatus app_explain(const AppCall *call, GError **error)
{
    gboolean json = FALSE, details = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON, with each block's states", NULL},
        {"details", 0, 0, G_OPTION_ARG_NONE, &details,
         "Add the records, points and path weights; in JSON, every instruction's states too", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error))
        return APP_FAILURE;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_MODEL_ONLY, error);
    if (!loaded || !(json ? print_json : print_text)(loaded, details, error))
        return APP_FAILURE;
    app_finish_early();
    return APP_SUCCESS;
}
