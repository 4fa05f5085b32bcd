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

static void add_points(GArray *points, const Result *result, JournalWalk walk, JournalList list)
{
    for (guint i = 0; i < list.count; i++)
        g_array_append_vals(points, &(ResultInsertionPoint){walk, result_list_nth(result, list, i)}, 1);
}

static bool any_moved(const Result *result, JournalList calls)
{
    for (guint i = 0; i < calls.count; i++) {
        const ResultVerdict *verdict = result_verdict(result, result_list_nth(result, calls, i));
        if (verdict && verdict->fate == RESULT_MOVED)
            return true;
    }
    return false;
}

GArray *result_points_of_move(const Result *result, const ResultVerdict *verdict)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ResultInsertionPoint));
    const JournalEvent *event =
        verdict->decision == JOURNAL_NO_STEP ? NULL : journal_event(result->journal, verdict->decision);
    if (!event || event->kind != JOURNAL_SET || event->set.outcome != JOURNAL_SET_MOVED)
        return points;
    if (any_moved(result, event->set.retains))
        add_points(points, result, JOURNAL_TOP_DOWN, event->set.retain_points);
    if (any_moved(result, event->set.releases))
        add_points(points, result, JOURNAL_BOTTOM_UP, event->set.release_points);
    return points;
}

GArray *result_points_so_far(const Result *result, IrValueId root, guint round, JournalStep end)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ResultInsertionPoint));
    JournalPhaseStart phase = {0};
    for (JournalStep step = result->start; step < end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_PHASE_START)
            phase = event->stage;
        const JournalChange *change = event->kind == JOURNAL_CHANGE ? &event->change : NULL;
        if (change && phase.round == round && change->root == root && change->kind == JOURNAL_ADVANCE &&
            (change->before == JOURNAL_STATE_RETAIN || change->before == JOURNAL_STATE_MOVABLE_RELEASE))
            add_points(points, result, result_walk_of(phase.phase), change->sequence.insert_points);
    }
    return points;
}

const JournalTransition *result_transition_at(const Result *result, JournalWalk walk, IrValueId root,
                                              ResultPosition position)
{
    JournalPlace place = position.moment == RESULT_AT_ENTERING  ? JOURNAL_ENTERING
                         : position.moment == RESULT_AT_LEAVING ? JOURNAL_LEAVING
                                                                : JOURNAL_INSIDE;
    for (JournalStep step = result_position_step(result, position) - 1; step >= 0; step--) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind != JOURNAL_CHANGE || event->change.place != place ||
            (place == JOURNAL_INSIDE &&
             (position.moment != RESULT_AT_INSTRUCTION || event->change.at != position.instruction)))
            break;
        const JournalTransition *transition =
            event->change.root == root ? journal_transition_of(walk, &event->change) : NULL;
        if (transition)
            return transition;
    }
    return NULL;
}
