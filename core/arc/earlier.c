// No counterpart in LLVM, whose passes edit the module in place.
#include "core/arc/earlier.h"

#include "core/ir/trim.h"

typedef struct {
    IrEdit *edits;
    guint n_edits;
    bool is_changed;
    IrFunctionFlags flags;
    IrFunction *result; // made on first need
} Entry;

struct ArcEarlier {
    const IrModule *module;
    guint count;
    Entry entries[];
};

ArcEarlier *arc_earlier_new(const IrModule *module)
{
    ArcEarlier *earlier = g_malloc0(sizeof(ArcEarlier) + (module->functions->len * sizeof(Entry)));
    earlier->module = module;
    earlier->count = module->functions->len;
    return earlier;
}

void arc_earlier_free(ArcEarlier *earlier)
{
    for (guint id = 0; id < earlier->count; id++) {
        g_free(earlier->entries[id].edits);
        ir_function_free(earlier->entries[id].result);
    }
    g_free(earlier);
}

void arc_earlier_add(ArcEarlier *earlier, IrFunctionId id, const Journal *journal, const IrFunction *result)
{
    Entry *entry = &earlier->entries[id];
    guint count = 0;
    for (JournalStep step = 0; step < journal_end(journal); step++)
        count += journal_event(journal, step)->kind == JOURNAL_EDIT;
    entry->edits = g_new(IrEdit, count);
    for (JournalStep step = 0; entry->n_edits < count; step++)
        if (journal_event(journal, step)->kind == JOURNAL_EDIT)
            entry->edits[entry->n_edits++] = journal_event(journal, step)->edit.edit;
    entry->flags = result->info.flags;
    entry->is_changed = count > 0 || entry->flags != ir_module_function(earlier->module, id)->info.flags;
}

const IrFunction *arc_earlier_get(ArcEarlier *earlier, IrFunctionId id)
{
    Entry *entry = &earlier->entries[id];
    const IrFunction *input = ir_module_function(earlier->module, id);
    if (!entry->is_changed)
        return input;
    if (g_once_init_enter(&entry->result)) {
        IrFunction *result = ir_function_copy(input);
        for (guint i = 0; i < entry->n_edits; i++)
            ir_apply(result, &entry->edits[i]);
        result->info.flags = entry->flags;
        // A search through the users of a common global can ask for nearly every function.
        g_clear_pointer(&entry->edits, g_free);
        ir_function_trim(result);
        g_once_init_leave(&entry->result, result);
    }
    return entry->result;
}
