// Puts a verdict into words: chooses the stories that a call's life needs, and gathers what they cite.
#include "core/explain/rationale/teller.h"

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static void sort_without_repeats(GArray *ids)
{
    g_array_sort(ids, compare_ids);
    guint kept = 0;
    for (guint i = 0; i < ids->len; i++)
        if (g_array_index(ids, int, i) >= 0 &&
            (kept == 0 || g_array_index(ids, int, i) != g_array_index(ids, int, kept - 1)))
            g_array_index(ids, int, kept++) = g_array_index(ids, int, i);
    g_array_set_size(ids, kept);
}

static void find_history(Teller *teller)
{
    const ExplainTrace *trace = teller->trace;
    GArray *history = teller->rationale->history;
    for (IrValueId id = teller->verdict->call; id != IR_NO_VALUE; id = trace->lives[id].heir) {
        const ExplainLife *life = &trace->lives[id];
        JournalStep others[] = {life->end, life->set, life->refusal, life->return_refusal};
        g_array_append_vals(history, others, G_N_ELEMENTS(others));
        for (JournalStep step = life->decision; step != JOURNAL_NO_STEP; step = trace->links[step].before)
            g_array_append_val(history, step);
    }
    sort_without_repeats(history);
}

// A call that went to new places is succeeded by all that its set or rule put there.
static void add_heirs(const ExplainTrace *trace, IrValueId call, GArray *heirs)
{
    const ExplainLife *life = &trace->lives[call];
    if (life->heir != IR_NO_VALUE)
        g_array_append_val(heirs, life->heir);
    if (life->heir == IR_NO_VALUE || life->in_place)
        return;
    for (IrValueId id = trace->links[life->end].created; id != IR_NO_VALUE; id = trace->lives[id].sibling)
        if (!trace->lives[id].stands_in &&
            ir_value(trace->overlay, id)->runtime == ir_value(trace->overlay, life->heir)->runtime)
            g_array_append_val(heirs, id);
}

static void find_successors(Teller *teller)
{
    const ExplainTrace *trace = teller->trace;
    g_autoptr(GArray) heirs = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_heirs(trace, teller->verdict->call, heirs);
    for (guint i = 0; i < heirs->len; i++) {
        IrValueId id = g_array_index(heirs, IrValueId, i);
        if (!g_hash_table_add(seen, GINT_TO_POINTER(id)))
            continue;
        if (trace->lives[id].end == JOURNAL_NO_STEP && trace->lives[id].birth != JOURNAL_NO_STEP)
            g_array_append_val(teller->rationale->successors, id);
        add_heirs(trace, id, heirs);
    }
    sort_without_repeats(teller->rationale->successors);
}

// The call in this verdict's line on which a decision or set acted.
static IrValueId subject_of(const Teller *teller, JournalStep step)
{
    IrValueId id = teller->verdict->call;
    for (const ExplainLife *life; (life = &teller->trace->lives[id])->heir != IR_NO_VALUE; id = life->heir)
        if (step != JOURNAL_NO_STEP && life->end >= step)
            break;
    return id;
}

static void tell_cause(Teller *teller, ExplainCause cause)
{
    IrValueId subject = subject_of(teller, cause.miss == JOURNAL_NO_STEP ? cause.step : JOURNAL_NO_STEP);
    bool is_lone = cause.reason == REASON_NO_RETAIN_ABOVE || cause.reason == REASON_NO_RELEASE_BELOW;
    if (cause.reason == REASON_PAIRING_NOT_RUN)
        tell_lone(teller, cause.reason, subject_of(teller, JOURNAL_NO_STEP));
    else if (is_lone && tell_change(teller, cause.miss)->at == subject)
        tell_lone(teller, cause.reason, subject);
    else if (cause.miss != JOURNAL_NO_STEP)
        tell_loss(teller, cause, subject);
    else if (cause.reason == REASON_NOT_PAIRABLE)
        tell_not_pairable(teller, subject);
    else if (cause.reason != REASON_DEAD_OPERAND && explain_trace_is_set(teller->trace, cause.step))
        tell_set(teller, cause.step, subject);
    else
        tell_rule(teller, cause.reason, cause.step, subject);
    tell_pool_pop(teller, cause, subject);
}

// What happened to the call before the step that settled its fate.
static void tell_prelude(Teller *teller, ExplainCourse course, JournalStep settled)
{
    if (course.renamed != JOURNAL_NO_STEP && course.renamed < settled && teller->verdict->fate == EXPLAIN_REMOVED) {
        IrRuntime runtime = ir_value(teller->trace->after, course.last)->runtime;
        if (runtime != IR_RUNTIME_NONE)
            tell_say(teller, "The call is first rewritten as a plain %s.", ir_runtime_name(runtime));
    }
    if (course.moved == JOURNAL_NO_STEP || course.moved >= settled)
        return;
    if (explain_trace_is_set(teller->trace, course.moved))
        tell_say(teller, "The call first moves, in round %u.", explain_trace_stage(teller->trace, course.moved).round);
    else
        tell_say(teller, "The call is first pushed into the paths on which its phi is not nil.");
}

// Without objc-arc, what the other passes did around a call is all there is to tell.
static void tell_side_effects(Teller *teller)
{
    const GArray *history = teller->rationale->history;
    for (guint i = 0; i < history->len; i++) {
        JournalStep step = g_array_index(history, JournalStep, i);
        JournalReason reason = explain_trace_reason(teller->trace, step);
        if (reason == REASON_RESULT_EXPANDED || reason == REASON_RESULT_REUSED || reason == REASON_RV_MARKER)
            tell_rule(teller, reason, step, teller->verdict->call);
    }
}

// Gives the cause that the details are about.
static ExplainCause tell_life(Teller *teller)
{
    const ExplainTrace *trace = teller->trace;
    const ExplainVerdict *verdict = teller->verdict;
    ExplainCourse course = explain_course(trace, verdict->call);
    ExplainCause cause = {verdict->reason, verdict->decision, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    if (verdict->fate == EXPLAIN_KEPT && course.renamed == JOURNAL_NO_STEP)
        cause = explain_cause(trace, course.last);
    else
        tell_prelude(teller, course, cause.step);
    tell_cause(teller, cause);

    // A call that became a retain or release raises the question of why that one stays.
    IrRuntime runtime = ir_value(trace->after, course.last)->runtime;
    if (verdict->fate == EXPLAIN_REWRITTEN && trace->optimized &&
        (runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE)) {
        cause = explain_pairing_cause(trace, course.last);
        tell_cause(teller, cause);
    }
    if (verdict->reason == REASON_OPTIMIZER_NOT_RUN)
        tell_side_effects(teller);
    return cause;
}

static void cite_subject(Teller *teller)
{
    const GArray *cited = teller->rationale->evidence;
    IrValueId call = teller->verdict->call;
    for (guint i = 0; i < cited->len; i++)
        if (g_array_index(cited, ExplainEvidence, i).instruction == call &&
            g_array_index(cited, ExplainEvidence, i).edge == IR_NO_EDGE)
            return;
    tell_cite(teller, call, tell_role(teller, call, EXPLAIN_ROLE_SUBJECT), "This call");
}

static void clear_evidence(gpointer evidence)
{
    g_free(((ExplainEvidence *)evidence)->note);
}

static ExplainRationale *rationale_new(void)
{
    ExplainRationale *rationale = g_new0(ExplainRationale, 1);
    rationale->history = g_array_new(FALSE, FALSE, sizeof(JournalStep));
    rationale->partners = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    rationale->successors = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    rationale->evidence = g_array_new(FALSE, FALSE, sizeof(ExplainEvidence));
    rationale->witness = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    g_array_set_clear_func(rationale->evidence, clear_evidence);
    return rationale;
}

static ExplainRationale *tell(const Explanation *explanation, const ExplainVerdict *verdict, bool whole_witness)
{
    g_autoptr(GPtrArray) scratch = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL);
    Teller teller = {
        .explanation = explanation,
        .index = explanation->verdicts,
        .trace = explanation->verdicts->trace,
        .overlay = explanation->overlay,
        .verdict = verdict,
        .rationale = rationale_new(),
        .summary = g_string_new(NULL),
        .scratch = scratch,
        .partners = partners,
    };
    find_history(&teller);
    find_successors(&teller);
    ExplainCause cause = tell_life(&teller);
    cite_subject(&teller);
    tell_witness(&teller, whole_witness);
    sort_without_repeats(teller.rationale->partners);
    teller.rationale->details = tell_details(&teller, verdict->decision, cause);
    teller.rationale->summary = g_string_free(teller.summary, FALSE);
    return teller.rationale;
}

ExplainRationale *explain_rationale(const Explanation *explanation, const ExplainVerdict *verdict)
{
    return tell(explanation, verdict, true);
}

ExplainRationale *explain_rationale_nearby(const Explanation *explanation, const ExplainVerdict *verdict)
{
    return tell(explanation, verdict, false);
}

void explain_rationale_free(ExplainRationale *rationale)
{
    if (!rationale)
        return;
    g_free(rationale->summary);
    g_free(rationale->details);
    g_free(rationale->balances);
    g_array_unref(rationale->history);
    g_array_unref(rationale->partners);
    g_array_unref(rationale->successors);
    g_array_unref(rationale->evidence);
    g_array_unref(rationale->witness);
    g_free(rationale);
}
