// `arcscope history`: each pass of clang's pipeline, or of a log, that changed a function's ARC calls.
#include "core/input/log/history.h"
#include "app/loaded-input.h"
#include "core/base/terminal.h"
#include "core/explain/text/pretty-print.h"

#include <json-glib/json-glib.h>

enum { FORMAT = 1 };

static char *display_name(const char *function)
{
    return g_utf8_make_valid(function + (*function == '\1'), -1);
}

static void set_counts(JsonObject *object, InputArcCounts counts)
{
    json_object_set_int_member(object, "retains", counts.retains);
    json_object_set_int_member(object, "releases", counts.releases);
}

static void fill_json(JsonObject *object, const InputHistory *history, const char *name)
{
    json_object_set_string_member(object, "function", name);
    JsonObject *start = json_object_new();
    set_counts(start, history->start);
    json_object_set_object_member(object, "start", start);
    JsonArray *passes = json_array_new();
    json_object_set_array_member(object, "passes", passes);
    for (guint i = 0; i < history->changes->len; i++) {
        const InputPassChange *change = &g_array_index(history->changes, InputPassChange, i);
        JsonObject *pass = json_object_new();
        json_object_set_string_member(pass, "pass", change->pass);
        set_counts(pass, change->left);
        json_object_set_string_member(pass, "summary", change->summary);
        json_object_set_string_member(pass, "diff", change->diff);
        json_array_add_object_element(passes, pass);
    }
}

static char *to_json(const InputHistory *history, const char *file, const char *name)
{
    JsonObject *document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_string_member(document, "file", file);
    fill_json(document, history, name);
    JsonArray *inlined = json_array_new();
    json_object_set_array_member(document, "inlined", inlined);
    for (guint i = 0; i < history->inlined->len; i++) {
        const InputHistory *callee = history->inlined->pdata[i];
        g_autofree char *callee_name = display_name(callee->function);
        JsonObject *object = json_object_new();
        fill_json(object, callee, callee_name);
        json_array_add_object_element(inlined, object);
    }
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(root, document);
    g_autofree char *text = json_to_string(root, TRUE);
    return g_strconcat(text, "\n", NULL);
}

static void append_history(GString *out, const InputHistory *history, const char *name)
{
    g_autofree char *start = input_arc_counts_text(history->start);
    g_string_append_printf(out, "%s starts with %s.\n", name, start);
    if (history->changes->len == 0)
        g_string_append(out, "No pass changes its ARC calls.\n");
    for (guint i = 0; i < history->changes->len; i++) {
        const InputPassChange *change = &g_array_index(history->changes, InputPassChange, i);
        g_autofree char *left = input_arc_counts_text(change->left);
        g_string_append_printf(out, "\n%s %s. Left: %s.\n%s", change->pass, change->summary, left, change->diff);
    }
}

static char *to_text(const InputHistory *history, const char *name)
{
    GString *out = g_string_new(NULL);
    append_history(out, history, name);
    for (guint i = 0; i < history->inlined->len; i++) {
        const InputHistory *callee = history->inlined->pdata[i];
        g_autofree char *callee_name = display_name(callee->function);
        g_string_append_printf(out, "\n%s was optimized by itself before it was inlined.\n", callee_name);
        append_history(out, callee, callee_name);
    }
    return g_string_free(out, FALSE);
}

AppStatus app_history(const AppCall *call, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, entries, error))
        return APP_FAILURE;
    if (!options.function) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "no --function was given");
        return APP_FAILURE;
    }
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_FOR_READING, error);
    if (!loaded)
        return APP_FAILURE;
    InputRequest request = app_options_request(&options, options.files[0]);
    const char *function = ir_function_name(loaded->ir, ir_module_function(loaded->ir, loaded->chosen));
    g_autoptr(InputHistory) history = input_history_new(&request, loaded->document->piped, function, NULL, error);
    if (!history)
        return APP_FAILURE;
    g_autofree char *name = explain_function_name(loaded->ir, loaded->chosen);
    g_autofree char *text = json ? to_json(history, loaded->name, name) : to_text(history, name);
    return (json ? base_print_json : base_print_text)(text, error) ? APP_SUCCESS : APP_FAILURE;
}
