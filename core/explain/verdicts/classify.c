// Gives a call its fate and its one reason: for a call that stays, the root cause and not the symptom.
#include "core/explain/verdicts/trace.h"

static ExplainCause cause_at(JournalReason reason, JournalStep step)
{
    return (ExplainCause){reason, step, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
}

static ExplainCause recorded_cause(const ExplainTrace *trace, JournalStep step)
{
    return cause_at(journal_reason_at(trace->journal, step), step);
}

static JournalReason why_no_partner(const ExplainTrace *trace, IrValueId call)
{
    if (trace->histories[call].why_unseen == EXPLAIN_UNSEEN_OVERFLOW)
        return REASON_PATH_COUNT_OVERFLOW;
    if (trace->histories[call].why_unseen == EXPLAIN_UNSEEN_BACK_EDGE)
        return REASON_ACROSS_BACK_EDGE;
    return explain_trace_is_release(trace, call) ? REASON_NO_RETAIN_ABOVE : REASON_NO_RELEASE_BELOW;
}

static ExplainCause cause_of_miss(const ExplainTrace *trace, JournalStep miss)
{
    JournalStep source = trace->links[miss].source;
    const JournalChange *change = explain_trace_change(trace, source);
    ExplainCause cause = {change->reason, source, miss, JOURNAL_NO_STEP};
    if (change->kind == JOURNAL_CLOSE)
        cause.reason = REASON_TAKEN_BY_NESTED;
    if (change->kind == JOURNAL_MISS) {
        cause.reason = why_no_partner(trace, change->at);
        cause.step = miss;
    }
    return cause;
}

// Why a retain or release has no record, or REASON_NONE if it has one.
static ExplainCause cause_of_no_record(const ExplainTrace *trace, IrValueId call)
{
    const ExplainHistory *past = &trace->histories[call];
    if (past->refusal != JOURNAL_NO_STEP &&
        journal_reason_at(trace->journal, past->refusal) == REASON_UNREACHABLE_BLOCK)
        return recorded_cause(trace, past->refusal);
    if (past->record != JOURNAL_NO_STEP && explain_trace_change(trace, past->record)->kind == JOURNAL_MISS)
        return cause_of_miss(trace, past->record);
    return cause_at(REASON_NONE, JOURNAL_NO_STEP);
}

static ExplainCause cause_of_rejection(const ExplainTrace *trace, JournalStep step)
{
    const JournalSet *set = &journal_event(trace->journal, step)->set;
    if (set->reason == REASON_RELEASE_UNMATCHED || set->reason == REASON_RETAIN_UNMATCHED) {
        ExplainCause cause = cause_of_no_record(trace, set->culprit);
        cause.set = step;
        if (cause.reason != REASON_NONE)
            return cause;
    }
    return recorded_cause(trace, step);
}

// What a call's own record and set say, or REASON_NONE for a release that has a record but that no set reached.
static ExplainCause own_cause(const ExplainTrace *trace, IrValueId call)
{
    const ExplainHistory *past = &trace->histories[call];
    ExplainCause cause = cause_of_no_record(trace, call);
    if (cause.reason == REASON_NONE && past->set > past->record)
        return cause_of_rejection(trace, past->set);
    return cause;
}

ExplainCause explain_pairing_cause(const ExplainTrace *trace, IrValueId call)
{
    const ExplainHistory *past = &trace->histories[call];
    if (explain_trace_is_set(trace, past->creation))
        return cause_at(REASON_NEEDED, past->creation);
    if (trace->halt != JOURNAL_NO_STEP)
        return recorded_cause(trace, trace->halt);
    ExplainCause cause = own_cause(trace, call);
    if (cause.reason != REASON_NONE)
        return cause;

    // Pairing starts at retains, so the cause is that of the first retain that this release matched.
    g_assert(past->record != JOURNAL_NO_STEP);
    IrValueId retain = journal_list(trace->journal, explain_trace_change(trace, past->record)->sequence.calls, 0);
    if (trace->histories[retain].end == JOURNAL_NO_STEP || trace->histories[retain].end != trace->histories[retain].set)
        cause = own_cause(trace, retain);
    return cause.reason != REASON_NONE ? cause : cause_at(REASON_ONE_SIDED_LINK, past->record);
}

static JournalReason reason_of_kind(IrRuntime runtime)
{
    switch (runtime) {
    case IR_RUNTIME_NONE: // carries an attached call
    case IR_RUNTIME_RETAIN_RV:
    case IR_RUNTIME_UNSAFE_CLAIM_RV:
    case IR_RUNTIME_RETAIN_BLOCK:
    case IR_RUNTIME_RETAIN_AUTORELEASE:
    case IR_RUNTIME_RETAIN_DOT_AUTORELEASE:
    case IR_RUNTIME_RETAIN_AUTORELEASE_RV:
        return REASON_NOT_PAIRABLE;
    case IR_RUNTIME_STORE_WEAK:
    case IR_RUNTIME_INIT_WEAK:
    case IR_RUNTIME_MOVE_WEAK:
    case IR_RUNTIME_COPY_WEAK:
        return REASON_WEAK_UPDATE;
    case IR_RUNTIME_STORE_STRONG:
        return REASON_STRONG_STORE;
    case IR_RUNTIME_ARC_USE:
        return REASON_USE_MARKER;
    case IR_RUNTIME_NOOP_USE:
        return REASON_RESULT_MARKER;
    default:
        return REASON_NONE;
    }
}

ExplainCause explain_cause(const ExplainTrace *trace, IrValueId survivor)
{
    JournalReason halt = trace->halt == JOURNAL_NO_STEP ? REASON_NONE : journal_reason_at(trace->journal, trace->halt);
    if (halt == REASON_NOT_OPTIMIZED || halt == REASON_INVALID_FUNCTION)
        return recorded_cause(trace, trace->halt);
    if (!trace->optimized)
        return cause_at(REASON_OPTIMIZER_NOT_RUN, JOURNAL_NO_STEP);
    IrRuntime runtime = ir_value(trace->after, survivor)->runtime;
    if (runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE)
        return explain_pairing_cause(trace, survivor);
    if (reason_of_kind(runtime) != REASON_NONE)
        return cause_at(reason_of_kind(runtime), JOURNAL_NO_STEP);

    const ExplainHistory *past = &trace->histories[survivor];
    JournalStep refusal = past->return_refusal != JOURNAL_NO_STEP ? past->return_refusal : past->refusal;
    return refusal == JOURNAL_NO_STEP ? cause_at(REASON_NO_RULE, JOURNAL_NO_STEP) : recorded_cause(trace, refusal);
}

static ResultVerdict verdict_of(const ExplainTrace *trace, IrValueId call, ResultFate fate, ExplainCause cause)
{
    ResultVerdict verdict = {.call = call, .root = IR_NO_VALUE, .fate = fate, .reason = cause.reason};
    verdict.decision = cause.set != JOURNAL_NO_STEP ? cause.set : cause.step;
    if (verdict.decision != JOURNAL_NO_STEP) {
        JournalPhaseStart stage = explain_trace_phase(trace, verdict.decision);
        if (stage.phase >= JOURNAL_PHASE_BOTTOM_UP && stage.phase <= JOURNAL_PHASE_PLACEMENT)
            verdict.round = stage.round;
    }
    return verdict;
}

ResultVerdict explain_classify(const ExplainTrace *trace, IrValueId call)
{
    ExplainReplacementChain chain = explain_replacement_chain(trace, call);
    const ExplainHistory *last = &trace->histories[chain.last];
    if (last->erased_dead)
        return verdict_of(trace, call, RESULT_REMOVED, cause_at(REASON_DEAD_OPERAND, last->end));
    if (last->end != JOURNAL_NO_STEP)
        return verdict_of(trace, call, RESULT_REMOVED, recorded_cause(trace, last->end));

    const IrValue *was = ir_value(trace->union_cfg, call), *is = ir_value(trace->after, chain.last);
    if (was->runtime != is->runtime || was->attached_runtime != is->attached_runtime)
        return verdict_of(trace, call, RESULT_REWRITTEN, recorded_cause(trace, chain.renamed));
    if (chain.moved != JOURNAL_NO_STEP) {
        ExplainCause cause = recorded_cause(trace, chain.moved);
        // The optimizer does not count it as a move when calls only trade places.
        if (cause.reason == REASON_NEEDED)
            cause.reason = REASON_TIGHTENED;
        return verdict_of(trace, call, RESULT_MOVED, cause);
    }
    // One pass may undo another's rewrite.
    if (chain.renamed != JOURNAL_NO_STEP)
        return verdict_of(trace, call, RESULT_KEPT, recorded_cause(trace, chain.renamed));
    return verdict_of(trace, call, RESULT_KEPT, explain_cause(trace, chain.last));
}
