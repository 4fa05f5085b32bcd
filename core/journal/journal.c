// Recording and replay.
#include "core/journal/journal.h"

enum { TYPICAL_LENGTH = 32 };

Journal *journal_new(JournalDetail detail)
{
    Journal *journal = g_new0(Journal, 1);
    journal->detail = detail;
    journal->events = g_new0(JournalEvents, 1);
    journal->pool = g_array_sized_new(FALSE, FALSE, sizeof(IrValueId), TYPICAL_LENGTH);
    return journal;
}

void journal_reset(Journal *journal)
{
    journal->events->len = 0;
    g_array_set_size(journal->pool, 0);
    journal->consulted = journal->steps = 0;
}

void journal_truncate(Journal *journal, JournalStep step)
{
    journal->events->len = (guint)step;
}

void journal_free(Journal *journal)
{
    g_free(journal->events->items);
    g_free(journal->events);
    g_array_unref(journal->pool);
    g_free(journal);
}

static JournalEvent *append(JournalEvents *events)
{
    if (events->len == events->room) {
        events->room = MAX(2 * events->room, TYPICAL_LENGTH);
        events->items = g_renew(JournalEvent, events->items, events->room);
    }
    return &events->items[events->len++];
}

JournalStep journal_record(Journal *journal, const JournalEvent *event)
{
    g_assert(event->kind != JOURNAL_EDIT);
    if (journal->detail == JOURNAL_EDITS_ONLY)
        return JOURNAL_NO_STEP;
    *append(journal->events) = *event;
    return journal_end(journal) - 1;
}

void journal_edit(Journal *journal, IrFunction *function, const IrEdit *edit, JournalStep decision)
{
    JournalEvent event = {.kind = JOURNAL_EDIT, .edit = {*edit, decision}};
    *append(journal->events) = event;
    ir_apply(function, edit);
}

JournalList journal_add_list(Journal *journal, const IrValueId *values, guint count)
{
    JournalList list = {journal->pool->len, count};
    g_array_append_vals(journal->pool, values, count);
    return list;
}

JournalList journal_list_union(Journal *journal, JournalList a, JournalList b)
{
    if (b.count == 0 || (a.first == b.first && a.count == b.count))
        return a;
    if (a.count == 0)
        return b;

    JournalList both = {journal->pool->len, 0};
    g_array_set_size(journal->pool, both.first + a.count + b.count);
    IrValueId *pool = &g_array_index(journal->pool, IrValueId, 0);
    for (guint i = 0, j = 0; i < a.count || j < b.count;) {
        IrValueId from_a = i < a.count ? pool[a.first + i] : IR_NO_VALUE_ID_LIMIT;
        IrValueId from_b = j < b.count ? pool[b.first + j] : IR_NO_VALUE_ID_LIMIT;
        pool[both.first + both.count++] = MIN(from_a, from_b);
        i += from_a <= from_b;
        j += from_b <= from_a;
    }
    // If one list already is the union, it is reused and the pool does not grow.
    bool is_new = both.count > a.count && both.count > b.count;
    g_array_set_size(journal->pool, both.first + (is_new ? both.count : 0));
    if (is_new)
        return both;
    return both.count == a.count ? a : b;
}

bool journal_list_has(const Journal *journal, JournalList list, IrValueId value)
{
    guint low = 0;
    for (guint high = list.count; low < high;) {
        guint middle = low + ((high - low) / 2);
        if (journal_list(journal, list, middle) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list.count && journal_list(journal, list, low) == value;
}

void journal_apply(const Journal *journal, IrFunction *function, JournalStep first, JournalStep end)
{
    for (JournalStep step = first; step < end; step++)
        if (journal_event(journal, step)->kind == JOURNAL_EDIT)
            ir_apply(function, &journal_event(journal, step)->edit.edit);
}

IrFunction *journal_replay(const Journal *journal, const IrFunction *input, JournalStep end)
{
    IrFunction *function = ir_function_copy(input);
    journal_apply(journal, function, 0, end);
    return function;
}

IrFunction *journal_union_cfg(const Journal *journal, const IrFunction *input)
{
    IrFunction *function = ir_function_copy(input);
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_EDIT && ir_edit_adds_value(&event->edit.edit))
            ir_apply(function, &event->edit.edit);
    }
    return function;
}
