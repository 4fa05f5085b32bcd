// `arcscope explain`: the fate of every ARC call and its reason, as text or JSON.
#include "app/loaded-input.h"
#include "core/base/terminal.h"
#include "core/explain/text/listing.h"
#include "core/export/json/json.h"

static Result *explain_nth(const AppLoadedInput *loaded, ExplainModule *module, guint index)
{
    IrFunctionId function = g_array_index(loaded->functions, IrFunctionId, index);
    return explain_result_new(module, function, app_loaded_input_assumptions(loaded, function));
}

static void write_json(GString *out, const AppLoadedInput *loaded, ExplainModule *module, bool with_details)
{
    export_json_begin(out, loaded->name, loaded->pipeline, loaded->document->notices);
    for (guint i = 0; i < loaded->functions->len; i++) {
        g_autoptr(Result) result = explain_nth(loaded, module, i);
        export_json_add_function(out, result, i == 0, with_details);
    }
    export_json_end(out);
}

static void write_text(GString *out, const AppLoadedInput *loaded, ExplainModule *module, bool with_details)
{
    if (loaded->functions->len == 0)
        g_string_append_printf(out, "%s defines no functions, so it has no ARC calls.\n", loaded->name);
    for (guint i = 0; i < loaded->functions->len; i++) {
        g_autoptr(Result) result = explain_nth(loaded, module, i);
        if (i > 0)
            g_string_append_c(out, '\n');
        explain_text_function(out, result, with_details);
    }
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
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_FOR_READING, error);
    if (!loaded)
        return APP_FAILURE;

    g_autoptr(ExplainModule) module = app_loaded_input_explain(loaded);
    g_autoptr(GString) out = g_string_new(NULL);
    (json ? write_json : write_text)(out, loaded, module, details);
    return (json ? base_print_json : base_print_text)(out->str, error) ? APP_SUCCESS : APP_FAILURE;
}
