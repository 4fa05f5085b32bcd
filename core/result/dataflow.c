// Reads records, sets and citations out of a result's journal.
#include "core/result/dataflow.h"

#include "core/result/walk-steps.h"

GArray *result_records(const Result *result)
{
    GArray *records = g_array_new(FALSE, FALSE, sizeof(ResultRecord));
    JournalPhaseStart phase = {0};
    for (JournalStep step = result->start; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_PHASE_START)
            phase = event->stage;
        if (event->kind == JOURNAL_CHANGE && event->change.kind == JOURNAL_CLOSE) {
            ResultRecord record = {event->change.at, phase.round, result_walk_of(phase.phase), event->change.sequence};
            g_array_append_val(records, record);
        }
    }
    return records;
}

GArray *result_sets(const Result *result)
{
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(ResultSet));
    guint round = 0;
    for (JournalStep step = result->start; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_PHASE_START)
            round = event->stage.round;
        if (event->kind == JOURNAL_SET)
            g_array_append_vals(sets, &(ResultSet){round, event->set}, 1);
    }
    return sets;
}

IrValueId result_list_nth(const Result *result, JournalList list, guint index)
{
    return journal_list(result->journal, list, index);
}

JournalReason result_reason_at(const Result *result, JournalStep step)
{
    return journal_reason_at(result->journal, step);
}

GArray *result_state_changes(const Result *result, IrValueId root)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (JournalStep step = 0; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_CHANGE && (root == IR_NO_VALUE || event->change.root == root))
            g_array_append_val(ids, event->change.at);
    }
    return ids;
}

GArray *result_cited_by_rules(const Result *result)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (JournalStep step = 0; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_DECISION && event->decision.reason != REASON_CALL_MARKS) {
            g_array_append_val(ids, event->decision.partner);
            g_array_append_val(ids, event->decision.witness);
        }
    }
    return ids;
}
