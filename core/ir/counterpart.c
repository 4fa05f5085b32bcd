// Finds an instruction again in an edited version of its function.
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
