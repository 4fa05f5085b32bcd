// Reads a journal once, and files each event under the instructions that it concerns.
#include "core/explain/verdicts/trace.h"

static void read_phase(ExplainTrace *trace, JournalStep step, const JournalPhaseStart *stage)
{
    g_array_append_val(trace->phases, step);
    if (stage->phase == JOURNAL_PHASE_REWRITES) {
        trace->optimized = true;
        trace->halt = JOURNAL_NO_STEP;
    }
    if (stage->phase == JOURNAL_PHASE_BOTTOM_UP)
        trace->last_round = (ExplainRound){.last_accepted = JOURNAL_NO_STEP};
}

static void read_decision(ExplainTrace *trace, JournalStep step, const JournalDecision *decision)
{
    if (decision->call == IR_NO_VALUE) {
        trace->halt = decision->refused ? step : trace->halt;
        return;
    }
    trace->links[step].before = trace->histories[decision->call].decision;
    trace->histories[decision->call].decision = step;
    if (!decision->refused)
        return;
    bool has_partner = decision->partner != IR_NO_VALUE;
    switch (decision->reason) {
    case REASON_RETURN_BLOCKED:
    case REASON_RETURN_NOT_TAIL:
        if (has_partner)
            trace->histories[decision->call].return_refusal = trace->histories[decision->partner].return_refusal = step;
        else
            trace->histories[decision->call].return_barrier = decision->witness;
        break;
    case REASON_AUTORELEASE_NEEDED:
        // An earlier refusal, that the pointer is returned, is more specific and stays.
        if (trace->histories[decision->call].refusal == JOURNAL_NO_STEP ||
            trace->histories[decision->call].renamed != JOURNAL_NO_STEP)
            trace->histories[decision->call].refusal = step;
        break;
    case REASON_POOL_IN_USE:
    case REASON_POOL_UNMATCHED:
        if (has_partner)
            trace->histories[decision->partner].refusal = step;
        G_GNUC_FALLTHROUGH;
    default:
        trace->histories[decision->call].refusal = step;
    }
}

static void read_edit(ExplainTrace *trace, const JournalEdit *event)
{
    switch (event->edit.kind) {
    case IR_EDIT_INSERT:
        trace->histories[event->edit.target].creation = event->decision;
        break;
    case IR_EDIT_ERASE_DEAD:
    case IR_EDIT_ERASE:
    case IR_EDIT_DROP_BUNDLE:
        // A call that has lost its attached call may be erased as dead later, as an ordinary instruction.
        if (trace->histories[event->edit.target].end == JOURNAL_NO_STEP) {
            trace->histories[event->edit.target].end = event->decision;
            trace->histories[event->edit.target].erased_dead = event->edit.kind == IR_EDIT_ERASE_DEAD;
        }
        break;
    case IR_EDIT_SET_RUNTIME:
    case IR_EDIT_RETARGET_BUNDLE:
        trace->histories[event->edit.target].renamed = event->decision;
        break;
    default:
        break;
    }
}

static void read_set(ExplainTrace *trace, JournalStep step, const JournalSet *set)
{
    if (set->outcome != JOURNAL_SET_REJECTED)
        trace->last_round.last_accepted = step;
    for (guint i = 0; i < set->retains.count; i++)
        trace->histories[journal_list(trace->journal, set->retains, i)].set = step;
    for (guint i = 0; i < set->releases.count; i++)
        trace->histories[journal_list(trace->journal, set->releases, i)].set = step;
}

// The loss that a history ends in, or `otherwise` if it ends in none.
static JournalStep loss_behind(const ExplainTrace *trace, JournalStep history, JournalStep otherwise)
{
    JournalStep source = history == JOURNAL_NO_STEP ? JOURNAL_NO_STEP : trace->links[history].source;
    return source != JOURNAL_NO_STEP && explain_trace_change(trace, source)->kind == JOURNAL_LOSE ? source : otherwise;
}

// When a sequence is lost because another path has none, the cause is whatever reset it on that path.
static JournalStep source_of(const ExplainTrace *trace, JournalStep step, const JournalChange *change)
{
    if (journal_state_after(change) != JOURNAL_STATE_NONE)
        return JOURNAL_NO_STEP;
    if (change->kind == JOURNAL_MISS) {
        JournalStep source = change->previous == JOURNAL_NO_STEP ? step : trace->links[change->previous].source;
        return source == JOURNAL_NO_STEP ? step : source;
    }
    if (change->kind == JOURNAL_LOSE && change->reason == REASON_MISSING_ON_A_PATH)
        return loss_behind(trace, change->other, step);
    if (change->kind == JOURNAL_LOSE && change->reason == REASON_SUCCESSOR_NOT_IN_SEQUENCE) {
        IrValueId retain = journal_list(trace->journal, change->sequence.calls, 0);
        return loss_behind(trace, change->other, loss_behind(trace, trace->histories[retain].record, step));
    }
    return step;
}

// Losses to nested calls form a stack along a history, from which each miss takes the innermost. A miss is no part
// of a history, so it is noted on the change before it. Misses in different blocks may be alternatives.
static JournalStep outer_before(const ExplainTrace *trace, const JournalChange *change)
{
    if (change->previous == JOURNAL_NO_STEP)
        return JOURNAL_NO_STEP;
    const ExplainLink *link = &trace->links[change->previous];
    if (link->before == JOURNAL_NO_STEP ||
        (change->kind == JOURNAL_MISS && explain_trace_change(trace, link->before)->block != change->block))
        return link->outer;
    JournalStep taken = trace->links[link->before].outer;
    return taken == JOURNAL_NO_STEP ? JOURNAL_NO_STEP
                                    : trace->links[explain_trace_change(trace, taken)->previous].outer;
}

static void read_change(ExplainTrace *trace, JournalStep step, const JournalChange *change)
{
    JournalStep outer = outer_before(trace, change);
    if (change->kind == JOURNAL_LOSE && change->reason == REASON_TAKEN_BY_NESTED) {
        outer = step;
        trace->last_round.nesting[JOURNAL_TOP_DOWN] |= change->before == JOURNAL_STATE_RETAIN;
        trace->last_round.nesting[JOURNAL_BOTTOM_UP] |= change->before == JOURNAL_STATE_MOVABLE_RELEASE;
    }
    if (change->kind == JOURNAL_LOSE && change->reason == REASON_POOL_POP)
        for (guint i = 0; i < change->sequence.calls.count; i++)
            trace->histories[journal_list(trace->journal, change->sequence.calls, i)].pool_pop = step;
    if (change->kind == JOURNAL_MISS && change->previous != JOURNAL_NO_STEP)
        trace->links[change->previous].before = step;
    trace->links[step].outer = outer;
    trace->links[step].source = source_of(trace, step, change);
    if (change->kind == JOURNAL_CLOSE || change->kind == JOURNAL_MISS)
        trace->histories[change->at].record = step;
    if (change->kind == JOURNAL_MISS && explain_trace_change(trace, trace->links[step].source)->kind == JOURNAL_CLOSE)
        trace->histories[change->at].waited = true;
}

static void read_visit(ExplainTrace *trace, JournalStep step, const JournalVisit *visit)
{
    bool is_top_down = explain_trace_phase(trace, step).phase == JOURNAL_PHASE_TOP_DOWN;
    trace->visits[visit->block][is_top_down ? JOURNAL_TOP_DOWN : JOURNAL_BOTTOM_UP] = *visit;
}

static void read_event(ExplainTrace *trace, JournalStep step)
{
    const JournalEvent *event = journal_event(trace->journal, step);
    trace->links[step] = (ExplainLink){IR_NO_VALUE, JOURNAL_NO_STEP, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    switch (event->kind) {
    case JOURNAL_PHASE_START:
        read_phase(trace, step, &event->stage);
        break;
    case JOURNAL_DECISION:
        read_decision(trace, step, &event->decision);
        break;
    case JOURNAL_EDIT:
        read_edit(trace, &event->edit);
        break;
    case JOURNAL_CHANGE:
        read_change(trace, step, &event->change);
        break;
    case JOURNAL_SET:
        read_set(trace, step, &event->set);
        break;
    case JOURNAL_VISIT:
        read_visit(trace, step, &event->visit);
        break;
    }
}

static ExplainHistory empty_history(IrValueId id)
{
    return (ExplainHistory){
        .creation = JOURNAL_NO_STEP,
        .end = JOURNAL_NO_STEP,
        .renamed = JOURNAL_NO_STEP,
        .refusal = JOURNAL_NO_STEP,
        .return_barrier = IR_NO_VALUE,
        .return_refusal = JOURNAL_NO_STEP,
        .decision = JOURNAL_NO_STEP,
        .set = JOURNAL_NO_STEP,
        .record = JOURNAL_NO_STEP,
        .pool_pop = JOURNAL_NO_STEP,
        .point = JOURNAL_NO_STEP,
        .origin = id,
        .replacement = IR_NO_VALUE,
        .sibling = IR_NO_VALUE,
        .replaces = IR_NO_VALUE,
        .next_replaced = IR_NO_VALUE,
        .unseen = IR_NO_VALUE,
        .back_edge = IR_NO_EDGE,
    };
}

ExplainTrace *explain_trace_new(const Journal *journal, const IrFunction *union_cfg, const IrFunction *after)
{
    ExplainTrace *trace = g_new(ExplainTrace, 1);
    *trace = (ExplainTrace){
        .journal = journal,
        .union_cfg = union_cfg,
        .after = after,
        .histories = g_new(ExplainHistory, union_cfg->values->len),
        .links = g_new(ExplainLink, journal->events->len),
        .phases = g_array_new(FALSE, FALSE, sizeof(JournalStep)),
        .visits = g_malloc0_n(union_cfg->blocks->len, sizeof *trace->visits),
        .halt = JOURNAL_NO_STEP,
    };
    for (IrValueId id = 0; id < (IrValueId)union_cfg->values->len; id++)
        trace->histories[id] = empty_history(id);
    for (JournalStep step = 0; step < journal_end(journal); step++)
        read_event(trace, step);
    explain_trace_find_replacements(trace);
    return trace;
}

void explain_trace_free(ExplainTrace *trace)
{
    g_free(trace->histories);
    g_free(trace->links);
    g_free(trace->visits);
    g_array_unref(trace->phases);
    g_free(trace);
}

JournalPhaseStart explain_trace_phase(const ExplainTrace *trace, JournalStep step)
{
    guint low = 0;
    for (guint high = trace->phases->len; low < high;) {
        guint middle = low + ((high - low) / 2);
        if (g_array_index(trace->phases, JournalStep, middle) <= step)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (JournalPhaseStart){.phase = JOURNAL_PHASE_ASSUMPTIONS};
    return journal_event(trace->journal, g_array_index(trace->phases, JournalStep, low - 1))->stage;
}
