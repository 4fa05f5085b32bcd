// Finds a function by the name that a user typed.
#include "core/explain/text/pretty-private.h"

#include <gio/gio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, N_SUGGESTIONS = 3 };

// Edits needed to turn one into the other, as far as their beginnings go.
static guint edit_distance(const char *a, const char *b)
{
    guint row[LONGEST_COMPARED + 1];
    guint length = strnlen(b, LONGEST_COMPARED);
    for (guint j = 0; j <= length; j++)
        row[j] = j;
    for (guint i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        guint diagonal = row[0]++;
        for (guint j = 1; j <= length; j++) {
            guint replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

typedef struct {
    guint distance;
    IrFunctionId function;
} Candidate;

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    return (int)((const Candidate *)a)->distance - (int)((const Candidate *)b)->distance;
}

static char *near_names(const IrModule *module, const char *name)
{
    g_autofree char *wanted = g_ascii_strdown(name, -1);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (IrFunctionId id = 0; id < (IrFunctionId)module->functions->len; id++) {
        g_autofree char *shown = explain_function_name(module, id);
        g_autofree char *folded = g_ascii_strdown(shown, -1);
        Candidate candidate = {strstr(folded, wanted) ? 0 : edit_distance(folded, wanted), id};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(candidates->len, N_SUGGESTIONS); i++) {
        g_autofree char *shown = explain_function_name(module, g_array_index(candidates, Candidate, i).function);
        g_string_append_printf(out, "%s'%s'", i ? ", " : "; nearest: ", shown);
    }
    return g_string_free(out, FALSE);
}

static IrFunctionId find_exactly(const IrModule *module, const char *name)
{
    for (IrFunctionId id = 0; id < (IrFunctionId)module->functions->len; id++)
        if (strcmp(ir_function_name(module, ir_module_function(module, id)), name) == 0)
            return id;
    for (IrFunctionId id = 0; id < (IrFunctionId)module->functions->len; id++) {
        g_autofree char *shown = explain_function_name(module, id);
        g_autofree char *older = pretty_block_name_by_suffix(module, ir_module_function(module, id)->info.symbol);
        if (strcmp(shown, name) == 0 || g_strcmp0(older, name) == 0)
            return id;
    }
    return IR_NO_FUNCTION;
}

IrFunctionId explain_find_function(const IrModule *module, const char *name, GError **error)
{
    IrFunctionId found = find_exactly(module, name);
    if (found == IR_NO_FUNCTION) {
        g_autofree char *bare = pretty_unquote(name + (name[0] == '@'));
        found = find_exactly(module, bare);
    }
    if (found != IR_NO_FUNCTION)
        return found;

    g_autoptr(GString) asked = g_string_new(NULL);
    pretty_append_bytes(asked, name, strlen(name));
    g_autofree char *near = near_names(module, name);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "no function named '%s' is defined%s", asked->str, near);
    return IR_NO_FUNCTION;
}
