// A module's storage, and the links between its symbols and functions.
#include "core/ir/module.h"

#define SYMBOL(module, id) (&g_array_index((module)->symbols, IrSymbol, id))

IrModule *ir_module_new(void)
{
    IrModule *module = g_atomic_rc_box_new0(IrModule);
    module->text = g_string_new_len("", 1);
    module->functions = g_ptr_array_new_with_free_func((GDestroyNotify)ir_function_free);
    module->symbols = g_array_new(FALSE, FALSE, sizeof(IrSymbol));
    module->symbol_links = g_array_new(FALSE, FALSE, sizeof(IrSymbolId));
    module->references = g_array_new(FALSE, FALSE, sizeof(IrReference));
    module->nodes = g_array_new(FALSE, TRUE, sizeof(IrRange));
    module->node_operands = g_array_new(FALSE, FALSE, sizeof(IrNodeOperand));
    g_array_set_size(module->nodes, 1);
    return module;
}

IrModule *ir_module_fork(IrModule *module)
{
    IrModule *fork = g_atomic_rc_box_dup(sizeof *module, module);
    fork->base = ir_module_ref(module);
    fork->text = g_string_new_len(module->text->str, (gssize)module->text->len);
    return fork;
}

IrModule *ir_module_ref(IrModule *module)
{
    return g_atomic_rc_box_acquire(module);
}

static void clear_module(gpointer data)
{
    IrModule *module = data;
    g_string_free(module->text, TRUE);
    if (module->base) {
        ir_module_unref(module->base);
        return;
    }
    g_ptr_array_unref(module->functions);
    g_array_unref(module->symbols);
    g_array_unref(module->symbol_links);
    g_array_unref(module->references);
    g_array_unref(module->nodes);
    g_array_unref(module->node_operands);
    g_bytes_unref(module->edited_source);
    g_free(module->edited_path);
}

void ir_module_unref(IrModule *module)
{
    g_atomic_rc_box_release_full(module, clear_module);
}

IrText ir_module_add_text(IrModule *module, const char *text, gsize length)
{
    if (length == 0)
        return IR_NO_TEXT;
    g_assert(module->text->len + length < IR_TEXT_LIMIT);
    IrText id = (IrText)module->text->len;
    g_string_append_len(module->text, text, (gssize)length);
    g_string_append_c(module->text, '\0');
    return id;
}

typedef enum { COUNT, FILL } Pass;

static void collect_users(IrModule *module, Pass pass)
{
    for (IrSymbolId user = 0; user < (IrSymbolId)module->symbols->len; user++) {
        IrRange operands = ir_symbol(module, user)->operands;
        for (guint i = 0; i < operands.count; i++) {
            IrRange *users = &SYMBOL(module, ir_symbol_link(module, operands, i))->users;
            if (pass == FILL)
                g_array_index(module->symbol_links, IrSymbolId, users->first + users->count) = user;
            users->count++;
        }
    }
}

static void collect_references(IrModule *module, Pass pass)
{
    for (IrFunctionId id = 0; id < (IrFunctionId)module->functions->len; id++) {
        const IrFunction *function = ir_module_function(module, id);
        for (IrValueId value = (IrValueId)function->info.n_loaded; value < (IrValueId)function->values->len; value++) {
            IrSymbolId symbol = ir_value(function, value)->symbol;
            if (symbol == IR_NO_SYMBOL)
                continue;
            IrRange *references = &SYMBOL(module, symbol)->references;
            if (pass == FILL)
                g_array_index(module->references, IrReference, references->first + references->count) =
                    (IrReference){id, value};
            references->count++;
        }
    }
}

// Makes room at the end of `array` for a counted range, and leaves the range empty.
static void reserve(GArray *array, IrRange *range)
{
    range->first = array->len;
    g_array_set_size(array, array->len + range->count);
    range->count = 0;
}

void ir_module_link(IrModule *module)
{
    collect_users(module, COUNT);
    collect_references(module, COUNT);
    for (guint i = 0; i < module->symbols->len; i++) {
        reserve(module->symbol_links, &SYMBOL(module, i)->users);
        reserve(module->references, &SYMBOL(module, i)->references);
    }
    collect_users(module, FILL);
    collect_references(module, FILL);
}
