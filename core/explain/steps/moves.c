// Retraces a walk through one block.
#include "core/explain/steps/moves.h"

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

JournalStep explain_retrace_visit(const Explanation *explanation, JournalWalk walk, JournalStep visit, GArray *moves)
{
    const Journal *journal = explanation->journal;
    const IrFunction *overlay = explanation->overlay;
    const IrBlock *block = ir_block(overlay, journal_event(journal, visit)->visit.block);
    bool is_down = walk == JOURNAL_TOP_DOWN;

    JournalStep step = skip_changes(journal, visit + 1, JOURNAL_ENTERING, IR_NO_VALUE);
    ExplainMove move = {{.moment = EXPLAIN_AT_ENTERING, .step = step}, visit + 1, visit};
    g_array_append_val(moves, move);

    for (IrValueId id = is_down ? block->first : block->last; id != IR_NO_VALUE;
         id = is_down ? ir_value(overlay, id)->next : ir_value(overlay, id)->previous) {
        if (!explanation_exists_at(explanation, id, visit))
            continue;
        move.first = step;
        step = skip_changes(journal, step, JOURNAL_INSIDE, id);
        move.position = (ExplainPosition){EXPLAIN_AT_INSTRUCTION, step, id};
        g_array_append_val(moves, move);
        if (is_abandoned_at(journal, step, id))
            return step;
    }

    move.first = step;
    step = skip_changes(journal, step, JOURNAL_LEAVING, IR_NO_VALUE);
    move.position = (ExplainPosition){.moment = EXPLAIN_AT_LEAVING, .step = step};
    g_array_append_val(moves, move);
    return step;
}
