// The record of one function's run, in order. Everything that arcscope shows or writes derives from it.
#pragma once

#include "core/journal/event.h"

typedef enum {
    JOURNAL_EDITS_ONLY, // enough to write the output
    JOURNAL_EVERYTHING,
} JournalDetail;

// Not a GArray, whose appends would be a tenth of a run.
typedef struct {
    JournalEvent *items;
    guint len, room;
} JournalEvents;

struct Journal {
    JournalDetail detail;
    JournalEvents *events;
    GArray *pool;      // IrValueId
    guint64 consulted; // ArcRuleSet: any version that agrees on these rules would have made the same run
    guint64 steps;     // the work that leaves no event: questions about aliasing, and pointers that a walk looked at
};

Journal *journal_new(JournalDetail detail);
// Makes it as new, but keeps its memory.
void journal_reset(Journal *journal);
// Takes back the events from `step` on, none of which is an edit.
void journal_truncate(Journal *journal, JournalStep step);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

// Records anything but an edit. Gives JOURNAL_NO_STEP when only edits are kept.
JournalStep journal_record(Journal *journal, const JournalEvent *event);
// Records an edit and applies it: the one way to change a function.
void journal_edit(Journal *journal, IrFunction *function, const IrEdit *edit, JournalStep decision);

// `values` must not point into the pool.
JournalList journal_add_list(Journal *journal, const IrValueId *values, guint count);
// The union of two lists by rising id.
JournalList journal_list_union(Journal *journal, JournalList a, JournalList b);
// For a list by rising id.
bool journal_list_has(const Journal *journal, JournalList list, IrValueId value);

// Makes the edits from the step `first` up to `end`.
void journal_apply(const Journal *journal, IrFunction *function, JournalStep first, JournalStep end);
// A copy of `input` after every edit before the step `end`.
IrFunction *journal_replay(const Journal *journal, const IrFunction *input, JournalStep end);
// A copy of `input` with every instruction and block that the run added, in place, and nothing else changed.
IrFunction *journal_union_cfg(const Journal *journal, const IrFunction *input);

// The step after the last event.
static inline JournalStep journal_end(const Journal *journal)
{
    return (JournalStep)journal->events->len;
}

static inline const JournalEvent *journal_event(const Journal *journal, JournalStep step)
{
    return &journal->events->items[step];
}

static inline IrValueId journal_list(const Journal *journal, JournalList list, guint index)
{
    return g_array_index(journal->pool, IrValueId, list.first + index);
}

// The reason of a decision or set.
static inline JournalReason journal_reason_at(const Journal *journal, JournalStep step)
{
    const JournalEvent *event = journal_event(journal, step);
    return event->kind == JOURNAL_SET ? event->set.reason : event->decision.reason;
}
