// Retraces a walk through one block.
#include "core/result/walk-steps.h"

// The step after the changes, from `step` on, that happen at one place.
static JournalStep skip_changes(const Journal *journal, JournalStep step, JournalPlace place, IrValueId instruction)
{
    for (; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind != JOURNAL_CHANGE || event->change.place != place ||
            (place == JOURNAL_INSIDE && event->change.at != instruction))
            break;
    }
    return step;
}

static bool is_abandoned_at(const Journal *journal, JournalStep step, IrValueId instruction)
{
    if (step == journal_end(journal))
        return false;
    const JournalEvent *event = journal_event(journal, step);
    return event->kind == JOURNAL_DECISION && event->decision.reason == REASON_TOO_MANY_POINTERS &&
           event->decision.witness == instruction;
}

JournalStep result_retrace_visit(const Result *result, JournalWalk walk, JournalStep visit, GArray *moves)
{
    const Journal *journal = result->journal;
    const IrFunction *union_cfg = result->union_cfg;
    const IrBlock *block = ir_block(union_cfg, journal_event(journal, visit)->visit.block);
    bool is_down = walk == JOURNAL_TOP_DOWN;

    JournalStep step = skip_changes(journal, visit + 1, JOURNAL_ENTERING, IR_NO_VALUE);
    ResultWalkStep move = {{.moment = RESULT_AT_ENTERING, .step = step}, visit + 1, visit};
    g_array_append_val(moves, move);

    for (IrValueId id = is_down ? block->first : block->last; id != IR_NO_VALUE;
         id = is_down ? ir_value(union_cfg, id)->next : ir_value(union_cfg, id)->previous) {
        if (!result_exists_at(result, id, visit))
            continue;
        move.first = step;
        step = skip_changes(journal, step, JOURNAL_INSIDE, id);
        move.position = (ResultPosition){RESULT_AT_INSTRUCTION, step, id};
        g_array_append_val(moves, move);
        if (is_abandoned_at(journal, step, id))
            return step;
    }

    move.first = step;
    step = skip_changes(journal, step, JOURNAL_LEAVING, IR_NO_VALUE);
    move.position = (ResultPosition){.moment = RESULT_AT_LEAVING, .step = step};
    g_array_append_val(moves, move);
    return step;
}
