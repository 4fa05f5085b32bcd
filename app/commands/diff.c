// `arcscope diff`: each function that the optimizer changes, with the lines that it removes and adds marked.
#include "app/loaded-input.h"
#include "core/base/terminal.h"
#include "core/explain/text/diff-lines.h"
#include "core/explain/text/listing.h"

static void print_row(GString *out, const ResultDiff *diff, const ResultDiffRow *row)
{
    g_autofree char *before = explain_diff_before(diff, row);
    g_autofree char *after = explain_diff_after(diff, row);
    if (g_strcmp0(before, after) == 0) {
        g_string_append_printf(out, " %s\n", after);
    } else if (row->kind == RESULT_DIFF_TOUCHED) {
        g_string_append_printf(out, "~%s\n", after);
    } else {
        if (before)
            g_string_append_printf(out, "-%s\n", before);
        if (after)
            g_string_append_printf(out, "+%s\n", after);
    }
}

static bool has_changes(const ResultDiff *diff)
{
    return diff->counts[RESULT_DIFF_CHANGED] + diff->counts[RESULT_DIFF_REMOVED] + diff->counts[RESULT_DIFF_ADDED] > 0;
}

static void print_function(GString *out, const Result *result, const ResultDiff *diff)
{
    g_autoptr(GPtrArray) warnings = explain_warnings(result);
    for (guint i = 0; i < warnings->len; i++)
        g_string_append_printf(out, " ; %s\n", (char *)warnings->pdata[i]);
    g_autofree char *signature = g_utf8_make_valid(ir_text(diff->module, diff->before->info.signature), -1);
    g_string_append_printf(out, " %s%s\n", signature, g_str_has_suffix(signature, "{") ? "" : " {");
    for (guint i = 0; i < diff->rows->len; i++)
        print_row(out, diff, &g_array_index(diff->rows, ResultDiffRow, i));
    g_string_append(out, " }\n\n");
}

typedef struct {
    IrFunctionId chosen;
    gint changed; // atomic
} Changes;

static void describe(GString *out, const Result *result, G_GNUC_UNUSED bool is_first, gpointer data)
{
    Changes *changes = data;
    g_autoptr(ResultDiff) diff = result_diff_new(result, result->start, result->end);
    g_atomic_int_add(&changes->changed, has_changes(diff));
    if (has_changes(diff) || result->id == changes->chosen || result->reference)
        print_function(out, result, diff);
}

AppStatus app_diff(const AppCall *call, GError **error)
{
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_ONE_FILE, NULL, error))
        return APP_FAILURE;
    g_autoptr(AppLoadedInput) loaded = app_loaded_input_load(&options, options.files[0], APP_LOAD_MODEL_ONLY, error);
    if (!loaded)
        return APP_FAILURE;

    Changes changes = {loaded->chosen, 0};
    if (!app_loaded_input_describe(loaded, describe, &changes, base_print_text, error))
        return APP_FAILURE;
    guint total = loaded->functions->len;
    g_autofree char *summary =
        g_strdup_printf("%d of %u %s changed.\n", changes.changed, total, total == 1 ? "function" : "functions");
    return base_print_text(summary, error) ? APP_SUCCESS : APP_FAILURE;
}
