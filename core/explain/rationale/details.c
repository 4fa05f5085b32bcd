// The part of a rationale for compiler engineers: decisions, records, flags, points and path weights.
#include "core/explain/rationale/builder.h"

enum { MAX_LISTED = 8 };

static const char *phase_name(JournalPhase phase)
{
    static const char *const names[] = {
        [JOURNAL_PHASE_ASSUMPTIONS] = "assumptions",    [JOURNAL_PHASE_EXPAND] = "objc-arc-expand",
        [JOURNAL_PHASE_REWRITES] = "rewrites",          [JOURNAL_PHASE_WEAK] = "weak pointers",
        [JOURNAL_PHASE_BOTTOM_UP] = "bottom-up",        [JOURNAL_PHASE_TOP_DOWN] = "top-down",
        [JOURNAL_PHASE_PLACEMENT] = "placement",        [JOURNAL_PHASE_RETURNS] = "return values",
        [JOURNAL_PHASE_POOLS] = "autorelease pools",    [JOURNAL_PHASE_CLEAN_UP] = "clean-up",
        [JOURNAL_PHASE_CONTRACT] = "objc-arc-contract",
    };
    return names[phase];
}

static const char *stage_of(RationaleBuilder *builder, JournalStep step)
{
    JournalPhaseStart stage = explain_trace_phase(builder->trace, step);
    if (stage.phase < JOURNAL_PHASE_BOTTOM_UP || stage.phase > JOURNAL_PHASE_PLACEMENT)
        return phase_name(stage.phase);
    return rationale_text(builder, "round %u %s", stage.round, phase_name(stage.phase));
}

// "#6", or "#6′" for a call that was created in its place.
static const char *label_of(RationaleBuilder *builder, IrValueId id)
{
    IrValueId origin = builder->trace->histories[id].origin;
    return rationale_text(builder, "#%d%s", origin, origin == id ? "" : "′");
}

static const char *weight_of(RationaleBuilder *builder, IrValueId id)
{
    const JournalVisit *visits = builder->trace->visits[rationale_block_of(builder, id)];
    guint32 above = visits[JOURNAL_TOP_DOWN].paths, below = visits[JOURNAL_BOTTOM_UP].paths;
    return (guint64)above * below >= JOURNAL_OVERFLOW ? "overflow" : rationale_text(builder, "%u×%u", above, below);
}

static const char *list_of(RationaleBuilder *builder, JournalList list, bool with_weights)
{
    g_autoptr(GString) text = g_string_new(list.count == 0 ? "none" : NULL);
    for (guint i = 0; i < MIN(list.count, MAX_LISTED); i++) {
        IrValueId id = rationale_nth(builder, list, i);
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", label_of(builder, id));
        if (with_weights)
            g_string_append_printf(text, " in %s (%s)", rationale_block(builder, rationale_block_of(builder, id)),
                                   weight_of(builder, id));
    }
    if (list.count > MAX_LISTED)
        g_string_append_printf(text, " and %u more", list.count - MAX_LISTED);
    return rationale_text(builder, "%s", text->str);
}

static const char *sequence_of(RationaleBuilder *builder, const JournalSequence *sequence)
{
    return rationale_text(builder, "%s; calls %s; points %s%s%s%s%s", journal_state_name(sequence->state),
                          list_of(builder, sequence->calls, false), list_of(builder, sequence->insert_points, false),
                          sequence->keeper != IR_NO_VALUE ? "; KnownSafe" : "",
                          sequence->imprecise != IR_NO_NODE ? "; imprecise" : "", sequence->hazard ? "; hazard" : "",
                          sequence->partial ? "; partial" : "");
}

static void append_record(RationaleBuilder *builder, GString *out, IrValueId call)
{
    JournalStep step = builder->trace->histories[call].record;
    if (step == JOURNAL_NO_STEP)
        return;
    const JournalChange *record = rationale_change(builder, step);
    g_string_append_printf(out, "Record of %s, %s: %s\n", label_of(builder, call), stage_of(builder, step),
                           record->kind == JOURNAL_CLOSE ? sequence_of(builder, &record->sequence) : "none");
}

static void append_weighted(RationaleBuilder *builder, GString *out, const char *heading, JournalList list,
                            guint32 weight)
{
    g_string_append_printf(out, "%s: %s", heading, list_of(builder, list, true));
    if (weight == JOURNAL_OVERFLOW)
        g_string_append(out, "; weight overflows");
    else if (list.count > 0)
        g_string_append_printf(out, "; weight %u", weight);
    g_string_append_c(out, '\n');
}

static void append_set(RationaleBuilder *builder, GString *out, JournalStep step)
{
    const JournalSet *set = &journal_event(builder->trace->journal, step)->set;
    g_string_append_printf(out, "Set on %s: %s as %s%s%s%s%s\n", rationale_value(builder, set->root),
                           journal_outcome_name(set->outcome), journal_reason_name(set->reason),
                           set->culprit == IR_NO_VALUE ? "" : " at ",
                           set->culprit == IR_NO_VALUE ? "" : label_of(builder, set->culprit),
                           set->known_safe ? "; KnownSafe" : "", set->hazard ? "; hazard" : "");
    append_weighted(builder, out, "Retains", set->retains, set->weights.retains);
    append_weighted(builder, out, "Releases", set->releases, set->weights.releases);
    append_weighted(builder, out, "Retain points", set->retain_points, set->weights.retain_points);
    append_weighted(builder, out, "Release points", set->release_points, set->weights.release_points);
    for (guint i = 0; i < MIN(set->retains.count, MAX_LISTED); i++)
        append_record(builder, out, rationale_nth(builder, set->retains, i));
    for (guint i = 0; i < MIN(set->releases.count, MAX_LISTED); i++)
        append_record(builder, out, rationale_nth(builder, set->releases, i));
}

static void append_loss(RationaleBuilder *builder, GString *out, JournalStep step)
{
    const JournalChange *change = rationale_change(builder, step);
    if (change->kind == JOURNAL_CLOSE)
        append_record(builder, out, change->at);
    if (change->kind == JOURNAL_LOSE)
        g_string_append_printf(out, "Lost in %s, %s, to %s: %s\n", rationale_block(builder, change->block),
                               stage_of(builder, step), journal_reason_name(change->reason),
                               sequence_of(builder, &change->sequence));
}

static void append_history(RationaleBuilder *builder, GString *out)
{
    const GArray *history = builder->rationale->history;
    for (guint i = 0; i < history->len; i++) {
        JournalStep step = g_array_index(history, JournalStep, i);
        const JournalEvent *event = journal_event(builder->trace->journal, step);
        bool refused =
            event->kind == JOURNAL_SET ? event->set.outcome == JOURNAL_SET_REJECTED : event->decision.refused;
        g_string_append_printf(out, "In %s: %s%s\n", stage_of(builder, step),
                               journal_reason_name(journal_reason_at(builder->trace->journal, step)),
                               refused ? " (no change)" : "");
    }
}

char *rationale_details(RationaleBuilder *builder, JournalStep step, ExplainCause cause)
{
    GString *out = g_string_new(NULL);
    append_history(builder, out);
    JournalStep set = cause.set != JOURNAL_NO_STEP                       ? cause.set
                      : explain_trace_is_set(builder->trace, cause.step) ? cause.step
                                                                         : step;
    if (explain_trace_is_set(builder->trace, set))
        append_set(builder, out, set);
    else
        append_record(builder, out, explain_replacement_chain(builder->trace, builder->verdict->call).last);
    if (cause.miss != JOURNAL_NO_STEP)
        append_loss(builder, out, cause.step);
    if (out->len == 0)
        g_string_append(out, "No rule was tried on this call.\n");
    g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
}
