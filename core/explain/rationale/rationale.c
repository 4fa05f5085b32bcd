// Puts a verdict into words: chooses the sentences that a call's history needs, and gathers what they cite.
#include "core/explain/rationale/rationale.h"

#include "core/explain/rationale/builder.h"
#include "core/explain/text/pretty-print.h"
#include "core/result/producer.h"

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

static void find_history(RationaleBuilder *builder)
{
    const ExplainTrace *trace = builder->trace;
    GArray *history = builder->rationale->history;
    for (IrValueId id = builder->verdict->call; id != IR_NO_VALUE; id = trace->histories[id].replacement) {
        const ExplainHistory *past = &trace->histories[id];
        JournalStep others[] = {past->end, past->set, past->refusal, past->return_refusal};
        g_array_append_vals(history, others, G_N_ELEMENTS(others));
        for (JournalStep step = past->decision; step != JOURNAL_NO_STEP; step = trace->links[step].before)
            g_array_append_val(history, step);
    }
    sort_without_repeats(history);
}

// A call that went to new places is succeeded by all that its set or rule put there.
static void add_replacements(const ExplainTrace *trace, IrValueId call, GArray *replacements)
{
    const ExplainHistory *past = &trace->histories[call];
    if (past->replacement != IR_NO_VALUE)
        g_array_append_val(replacements, past->replacement);
    if (past->replacement == IR_NO_VALUE || past->in_place)
        return;
    for (IrValueId id = trace->links[past->end].created; id != IR_NO_VALUE; id = trace->histories[id].sibling)
        if (!trace->histories[id].recreates &&
            ir_value(trace->union_cfg, id)->runtime == ir_value(trace->union_cfg, past->replacement)->runtime)
            g_array_append_val(replacements, id);
}

static void find_successors(RationaleBuilder *builder)
{
    const ExplainTrace *trace = builder->trace;
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_replacements(trace, builder->verdict->call, replacements);
    for (guint i = 0; i < replacements->len; i++) {
        IrValueId id = g_array_index(replacements, IrValueId, i);
        if (!g_hash_table_add(seen, GINT_TO_POINTER(id)))
            continue;
        if (trace->histories[id].end == JOURNAL_NO_STEP && trace->histories[id].creation != JOURNAL_NO_STEP)
            g_array_append_val(builder->rationale->successors, id);
        add_replacements(trace, id, replacements);
    }
    sort_without_repeats(builder->rationale->successors);
}

// The call in this verdict's line on which a decision or set acted.
static IrValueId subject_of(const RationaleBuilder *builder, JournalStep step)
{
    IrValueId id = builder->verdict->call;
    for (const ExplainHistory *past; (past = &builder->trace->histories[id])->replacement != IR_NO_VALUE;
         id = past->replacement)
        if (step != JOURNAL_NO_STEP && past->end >= step)
            break;
    return id;
}

static void rationale_cause(RationaleBuilder *builder, ExplainCause cause)
{
    IrValueId subject = subject_of(builder, cause.miss == JOURNAL_NO_STEP ? cause.step : JOURNAL_NO_STEP);
    bool is_unpaired = cause.reason == REASON_NO_RETAIN_ABOVE || cause.reason == REASON_NO_RELEASE_BELOW;
    if (cause.reason == REASON_PAIRING_NOT_RUN)
        rationale_unpaired(builder, cause.reason, subject_of(builder, JOURNAL_NO_STEP));
    else if (is_unpaired && rationale_change(builder, cause.miss)->at == subject)
        rationale_unpaired(builder, cause.reason, subject);
    else if (cause.miss != JOURNAL_NO_STEP)
        rationale_loss(builder, cause, subject);
    else if (cause.reason == REASON_NOT_PAIRABLE)
        rationale_not_pairable(builder, subject);
    else if (cause.reason != REASON_DEAD_OPERAND && explain_trace_is_set(builder->trace, cause.step))
        rationale_set(builder, cause.step, subject);
    else
        rationale_rule(builder, cause.reason, cause.step, subject);
    rationale_pool_pop(builder, cause, subject);
    if (cause.reason == REASON_RV_RETURNED)
        rationale_return_barrier(builder, subject);
}

// What happened to the call before the step that settled its fate.
static void rationale_prelude(RationaleBuilder *builder, ExplainReplacementChain chain, JournalStep settled)
{
    if (chain.renamed != JOURNAL_NO_STEP && chain.renamed < settled && builder->verdict->fate == RESULT_REMOVED) {
        IrRuntime runtime = ir_value(builder->trace->after, chain.last)->runtime;
        if (runtime != IR_RUNTIME_NONE)
            rationale_say(builder, "The call is first rewritten as a plain %s.", ir_runtime_name(runtime));
    }
    if (chain.moved == JOURNAL_NO_STEP || chain.moved >= settled)
        return;
    if (explain_trace_is_set(builder->trace, chain.moved))
        rationale_say(builder, "The call first moves, in round %u.",
                      explain_trace_phase(builder->trace, chain.moved).round);
    else
        rationale_say(builder, "The call is first pushed into the paths on which its phi is not nil.");
}

// Without objc-arc, what the other passes did around a call is all there is to say.
static void rationale_side_effects(RationaleBuilder *builder)
{
    const GArray *history = builder->rationale->history;
    for (guint i = 0; i < history->len; i++) {
        JournalStep step = g_array_index(history, JournalStep, i);
        JournalReason reason = journal_reason_at(builder->trace->journal, step);
        if (reason == REASON_RESULT_EXPANDED || reason == REASON_RESULT_REUSED || reason == REASON_RV_MARKER)
            rationale_rule(builder, reason, step, builder->verdict->call);
    }
}

// Gives the cause that the details are about.
static ExplainCause rationale_history(RationaleBuilder *builder)
{
    const ExplainTrace *trace = builder->trace;
    const ResultVerdict *verdict = builder->verdict;
    ExplainReplacementChain chain = explain_replacement_chain(trace, verdict->call);
    ExplainCause cause = {verdict->reason, verdict->decision, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    if (verdict->fate == RESULT_KEPT && chain.renamed == JOURNAL_NO_STEP)
        cause = explain_cause(trace, chain.last);
    else
        rationale_prelude(builder, chain, cause.step);
    rationale_cause(builder, cause);

    // A call that became a retain or release raises the question of why that one stays.
    IrRuntime runtime = ir_value(trace->after, chain.last)->runtime;
    if (verdict->fate == RESULT_REWRITTEN && trace->optimized &&
        (runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RELEASE)) {
        cause = explain_pairing_cause(trace, chain.last);
        rationale_cause(builder, cause);
    }
    if (verdict->reason == REASON_OPTIMIZER_NOT_RUN)
        rationale_side_effects(builder);
    return cause;
}

// With its real declaration, such a callee may be known to release nothing.
static void mention_assumed_callees(RationaleBuilder *builder)
{
    const GArray *cited = builder->rationale->evidence;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < cited->len; i++) {
        const ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        bool decides = evidence->role == RESULT_ROLE_MAY_RELEASE || evidence->role == RESULT_ROLE_BARRIER;
        IrValueId callee = decides && ir_is_call_or_invoke(ir_value(builder->union_cfg, evidence->instruction))
                               ? ir_callee(builder->union_cfg, evidence->instruction)
                               : IR_NO_VALUE;
        const IrValue *value = callee == IR_NO_VALUE ? NULL : ir_value(builder->union_cfg, callee);
        if (value && value->kind == IR_FUNCTION &&
            (ir_symbol(builder->result->module, value->symbol)->flags & IR_SYMBOL_ASSUMED))
            g_ptr_array_add(names, (gpointer)rationale_value(builder, callee));
    }
    if (names->len > 0)
        rationale_say(builder, "This assumes that the missing declaration of %s has no attributes.",
                      rationale_list(builder, names));
}

static void cite_subject(RationaleBuilder *builder)
{
    const GArray *cited = builder->rationale->evidence;
    IrValueId call = builder->verdict->call;
    for (guint i = 0; i < cited->len; i++)
        if (g_array_index(cited, ResultEvidence, i).instruction == call &&
            g_array_index(cited, ResultEvidence, i).edge == IR_NO_EDGE)
            return;
    rationale_cite(builder, call, rationale_role(builder, call, RESULT_ROLE_SUBJECT), "This call");
}

// It starts with a capital, unless it starts with a name.
static void append_sentence(GString *summary, const char *sentence)
{
    g_string_append(summary, summary->len > 0 ? " " : "");
    gsize start = summary->len;
    g_string_append(summary, sentence);
    if (explain_is_description(sentence) || g_str_has_prefix(sentence, "this "))
        summary->str[start] = g_ascii_toupper(sentence[0]);
}

static void write_summary(RationaleBuilder *builder)
{
    GString *summary = g_string_new(NULL);
    const char *headline = rationale_headline(builder);
    if (headline)
        append_sentence(summary, headline);
    gsize first = summary->len;
    for (guint i = 0; i < builder->sentences->len; i++) {
        const RationaleSentence *sentence = &g_array_index(builder->sentences, RationaleSentence, i);
        bool repeats = sentence->fact != RATIONALE_NO_FACT && builder->stated[sentence->fact] == sentence->about;
        if (!repeats || sentence->brief)
            append_sentence(summary, repeats ? sentence->brief : sentence->text);
        first = first > 0 ? first : summary->len;
    }
    builder->rationale->headline = g_strndup(summary->str, first);
    builder->rationale->summary = g_string_free(summary, FALSE);
}

ResultRationale *explain_rationale(const Result *result, const ResultVerdict *verdict, ResultExtent extent)
{
    g_autoptr(GPtrArray) scratch = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) sentences = g_array_new(FALSE, FALSE, sizeof(RationaleSentence));
    const ExplainVerdicts *index = result->analysis;
    RationaleBuilder builder = {
        .result = result,
        .index = index,
        .trace = index->trace,
        .union_cfg = result->union_cfg,
        .verdict = verdict,
        .rationale = result_rationale_new(),
        .sentences = sentences,
        .scratch = scratch,
        .partners = partners,
    };
    find_history(&builder);
    find_successors(&builder);
    ExplainCause cause = rationale_history(&builder);
    mention_assumed_callees(&builder);
    write_summary(&builder);
    cite_subject(&builder);
    rationale_find_path(&builder, extent);
    sort_without_repeats(builder.rationale->partners);
    builder.rationale->details = rationale_details(&builder, verdict->decision, cause);
    return builder.rationale;
}
