// Finds an instruction or a function again in another version of its module.
#include "core/ir/counterpart.h"

#include <string.h>

// An instruction's text without the numbers of its values, attributes and metadata, which any edit may shift.
static char *shape_of(const IrModule *module, const IrFunction *function, IrValueId id)
{
    GString *shape = g_string_new(NULL);
    for (const char *at = ir_text(module, ir_value(function, id)->text); *at;) {
        bool sigil = strchr("%!#", *at) != NULL;
        g_string_append_c(shape, *at++);
        while (sigil && g_ascii_isdigit(*at))
            at++;
    }
    return g_string_free(shape, FALSE);
}

static GArray *with_shape(const IrModule *module, const IrFunction *function, const char *shape)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (IrValueId id = 0; (guint)id < function->info.n_loaded; id++) {
        g_autofree char *other = shape_of(module, function, id);
        if (g_str_equal(shape, other))
            g_array_append_val(found, id);
    }
    return found;
}

IrValueId ir_counterpart(const IrModule *old_module, const IrFunction *old, IrValueId id, const IrModule *module,
                         const IrFunction *function)
{
    if ((guint)id >= old->info.n_loaded)
        return IR_NO_VALUE;
    g_autofree char *shape = shape_of(old_module, old, id);
    g_autoptr(GArray) before = with_shape(old_module, old, shape);
    g_autoptr(GArray) after = with_shape(module, function, shape);
    if (after->len == 0)
        return function->info.n_loaded == old->info.n_loaded ? id : IR_NO_VALUE;
    guint rank = 0;
    while (g_array_index(before, IrValueId, rank) != id)
        rank++;
    return g_array_index(after, IrValueId, MIN(rank, after->len - 1));
}

// As an operand is spelled, so that functions with only a number differ too.
static char *key_of(const IrModule *module, const IrFunction *function)
{
    const char *name = ir_function_name(module, function);
    const char *spelled = strchr(ir_text(module, function->info.signature), '@');
    return *name ? g_strconcat("=", name, NULL) : g_strndup(spelled, strcspn(spelled, "("));
}

GPtrArray *ir_counterpart_functions(const IrModule *module, const IrModule *other)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; other && i < other->functions->len; i++)
        g_hash_table_insert(by_name, key_of(other, other->functions->pdata[i]), other->functions->pdata[i]);
    GPtrArray *found = g_ptr_array_sized_new(module->functions->len);
    for (guint i = 0; i < module->functions->len; i++) {
        g_autofree char *key = other ? key_of(module, module->functions->pdata[i]) : NULL;
        g_ptr_array_add(found, key ? g_hash_table_lookup(by_name, key) : NULL);
    }
    return found;
}
