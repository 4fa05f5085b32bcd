// The part of a rationale for compiler engineers: decisions, records, flags, points and path weights.
#include "core/explain/rationale/teller.h"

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

static const char *stage_of(Teller *teller, JournalStep step)
{
    JournalPhaseStart stage = explain_trace_stage(teller->trace, step);
    if (stage.phase < JOURNAL_PHASE_BOTTOM_UP || stage.phase > JOURNAL_PHASE_PLACEMENT)
        return phase_name(stage.phase);
    return tell_text(teller, "round %u %s", stage.round, phase_name(stage.phase));
}

// "#6", or "#6′" for a call that was created in its place.
static const char *label_of(Teller *teller, IrValueId id)
{
    IrValueId origin = teller->trace->lives[id].origin;
    return tell_text(teller, "#%d%s", origin, origin == id ? "" : "′");
}

static const char *weight_of(Teller *teller, IrValueId id)
{
    const JournalVisit *visits = teller->trace->visits[tell_block_of(teller, id)];
    guint32 above = visits[JOURNAL_TOP_DOWN].paths, below = visits[JOURNAL_BOTTOM_UP].paths;
    return (guint64)above * below >= JOURNAL_OVERFLOW ? "overflow" : tell_text(teller, "%u×%u", above, below);
}

static const char *list_of(Teller *teller, JournalList list, bool with_weights)
{
    g_autoptr(GString) text = g_string_new(list.count == 0 ? "none" : NULL);
    for (guint i = 0; i < MIN(list.count, MAX_LISTED); i++) {
        IrValueId id = tell_nth(teller, list, i);
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", label_of(teller, id));
        if (with_weights)
            g_string_append_printf(text, " in %s (%s)", tell_block(teller, tell_block_of(teller, id)),
                                   weight_of(teller, id));
    }
    if (list.count > MAX_LISTED)
        g_string_append_printf(text, " and %u more", list.count - MAX_LISTED);
    return tell_text(teller, "%s", text->str);
}

static const char *sequence_of(Teller *teller, const JournalSequence *sequence)
{
    return tell_text(teller, "%s; calls %s; points %s%s%s%s%s", journal_state_name(sequence->state),
                     list_of(teller, sequence->calls, false), list_of(teller, sequence->insert_points, false),
                     sequence->keeper != IR_NO_VALUE ? "; KnownSafe" : "",
                     sequence->imprecise != IR_NO_NODE ? "; imprecise" : "", sequence->hazard ? "; hazard" : "",
                     sequence->partial ? "; partial" : "");
}

static void append_record(Teller *teller, GString *out, IrValueId call)
{
    JournalStep step = teller->trace->lives[call].record;
    if (step == JOURNAL_NO_STEP)
        return;
    const JournalChange *record = tell_change(teller, step);
    g_string_append_printf(out, "Record of %s, %s: %s\n", label_of(teller, call), stage_of(teller, step),
                           record->kind == JOURNAL_CLOSE ? sequence_of(teller, &record->sequence) : "none");
}

static void append_weighted(Teller *teller, GString *out, const char *heading, JournalList list, guint32 weight)
{
    g_string_append_printf(out, "%s: %s", heading, list_of(teller, list, true));
    if (weight == JOURNAL_OVERFLOW)
        g_string_append(out, "; weight overflows");
    else if (list.count > 0)
        g_string_append_printf(out, "; weight %u", weight);
    g_string_append_c(out, '\n');
}

static void append_set(Teller *teller, GString *out, JournalStep step)
{
    static const char *const outcomes[] = {
        [JOURNAL_SET_REJECTED] = "rejected", [JOURNAL_SET_DELETED] = "deleted", [JOURNAL_SET_MOVED] = "moved"};
    const JournalSet *set = &journal_event(teller->trace->journal, step)->set;
    g_string_append_printf(out, "Set on %s: %s as %s%s%s%s%s\n", tell_value(teller, set->root), outcomes[set->outcome],
                           journal_reason_name(set->reason), set->culprit == IR_NO_VALUE ? "" : " at ",
                           set->culprit == IR_NO_VALUE ? "" : label_of(teller, set->culprit),
                           set->known_safe ? "; KnownSafe" : "", set->hazard ? "; hazard" : "");
    append_weighted(teller, out, "Retains", set->retains, set->weights.retains);
    append_weighted(teller, out, "Releases", set->releases, set->weights.releases);
    append_weighted(teller, out, "Retain points", set->retain_points, set->weights.retain_points);
    append_weighted(teller, out, "Release points", set->release_points, set->weights.release_points);
    for (guint i = 0; i < MIN(set->retains.count, MAX_LISTED); i++)
        append_record(teller, out, tell_nth(teller, set->retains, i));
    for (guint i = 0; i < MIN(set->releases.count, MAX_LISTED); i++)
        append_record(teller, out, tell_nth(teller, set->releases, i));
}

static void append_loss(Teller *teller, GString *out, JournalStep step)
{
    const JournalChange *change = tell_change(teller, step);
    if (change->kind == JOURNAL_CLOSE)
        append_record(teller, out, change->at);
    if (change->kind == JOURNAL_LOSE)
        g_string_append_printf(out, "Lost in %s, %s, to %s: %s\n", tell_block(teller, change->block),
                               stage_of(teller, step), journal_reason_name(change->reason),
                               sequence_of(teller, &change->sequence));
}

static void append_history(Teller *teller, GString *out)
{
    const GArray *history = teller->rationale->history;
    for (guint i = 0; i < history->len; i++) {
        JournalStep step = g_array_index(history, JournalStep, i);
        const JournalEvent *event = journal_event(teller->trace->journal, step);
        bool refused =
            event->kind == JOURNAL_SET ? event->set.outcome == JOURNAL_SET_REJECTED : event->decision.refused;
        g_string_append_printf(out, "In %s: %s%s\n", stage_of(teller, step),
                               journal_reason_name(explain_trace_reason(teller->trace, step)),
                               refused ? " (no change)" : "");
    }
}

char *tell_details(Teller *teller, JournalStep step, ExplainCause cause)
{
    GString *out = g_string_new(NULL);
    append_history(teller, out);
    JournalStep set = cause.set != JOURNAL_NO_STEP                      ? cause.set
                      : explain_trace_is_set(teller->trace, cause.step) ? cause.step
                                                                        : step;
    if (explain_trace_is_set(teller->trace, set))
        append_set(teller, out, set);
    else
        append_record(teller, out, explain_course(teller->trace, teller->verdict->call).last);
    if (cause.miss != JOURNAL_NO_STEP)
        append_loss(teller, out, cause.step);
    if (out->len == 0)
        g_string_append(out, "No rule was tried on this call.\n");
    g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
}
