// Links each erased call to the call that took over its work, and each created one to the loaded call behind it.
#include "core/arc/pair-table.h"
#include "core/explain/verdicts/trace.h"

// A call that a set erased or created. Calls that differ in `is_new` alone stand in one place.
typedef struct {
    guint gap;
    JournalStep set;
    bool is_release;
    bool is_new;
    IrValueId call;
} Placed;

static int compare_places(const Placed *a, const Placed *b)
{
    if (a->gap != b->gap)
        return a->gap < b->gap ? -1 : 1;
    return a->set != b->set ? a->set - b->set : a->is_release - b->is_release;
}

static int compare_placed(gconstpointer first, gconstpointer second)
{
    const Placed *a = first, *b = second;
    int order = compare_places(a, b);
    return order ? order : a->is_new - b->is_new;
}

// Passing an instruction is a move only if it is there both before and after, as a store is in its storeStrong.

static bool is_anchor(const ExplainTrace *trace, IrValueId id)
{
    const IrValue *value = ir_value(trace->after, id);
    return id < (IrValueId)trace->union_cfg->info.n_loaded &&
           (!(value->flags & IR_ERASED) || value->opcode == IR_OP_STORE);
}

static GArray *list_placed(const ExplainTrace *trace)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    guint gap = 0;
    IR_FOR_BLOCKS (trace->union_cfg, block) {
        gap++;
        IR_FOR_INSTRUCTIONS (trace->union_cfg, block, id) {
            const ExplainHistory *past = &trace->histories[id];
            bool is_release = explain_trace_is_release(trace, id);
            if (explain_trace_is_set(trace, past->creation))
                g_array_append_val(placed, ((Placed){gap, past->creation, is_release, true, id}));
            if (explain_trace_is_set(trace, past->end) && past->set == past->end)
                g_array_append_val(placed, ((Placed){gap, past->end, is_release, false, id}));
            gap += is_anchor(trace, id);
        }
    }
    g_array_sort(placed, compare_placed);
    return placed;
}

static void find_recreations(ExplainTrace *trace)
{
    g_autoptr(GArray) placed = list_placed(trace);
    guint waiting = 0; // the first old call in this place that has no re-created call yet
    for (guint i = 0; i < placed->len; i++) {
        const Placed *here = &g_array_index(placed, Placed, i);
        if (compare_places(&g_array_index(placed, Placed, waiting), here) != 0)
            waiting = i;
        const Placed *old = &g_array_index(placed, Placed, waiting);
        if (!here->is_new || old->is_new)
            continue;
        trace->histories[old->call].replacement = here->call;
        trace->histories[old->call].in_place = trace->histories[here->call].recreates = true;
        waiting++;
    }
}

// A loaded call that reaches the result through re-created calls alone.
typedef struct {
    IrValueId call;
    IrValueId penultimate; // the call whose re-created call is in the result
} Unmoved;

static void mark_moved(ExplainTrace *trace, IrValueId call)
{
    trace->histories[call].in_place = trace->histories[trace->histories[call].replacement].recreates = false;
}

// In the order of their re-created calls.
static GArray *list_unmoved_calls(const ExplainTrace *trace)
{
    g_autofree Unmoved *by_last = g_new0(Unmoved, trace->union_cfg->values->len);
    for (IrValueId call = 0; call < (IrValueId)trace->union_cfg->info.n_loaded; call++)
        for (IrValueId id = call; trace->histories[id].in_place; id = trace->histories[id].replacement)
            by_last[trace->histories[id].replacement] = (Unmoved){call, id};

    GArray *unmoved_calls = g_array_new(FALSE, FALSE, sizeof(Unmoved));
    IR_FOR_BLOCKS (trace->after, block)
        IR_FOR_INSTRUCTIONS (trace->after, block, id)
            if (trace->histories[id].recreates && trace->histories[by_last[id].penultimate].replacement == id)
                g_array_append_val(unmoved_calls, by_last[id]);
    return unmoved_calls;
}

// Neighbouring calls can come back in another order. A retain that now follows a later call has sunk, and whatever
// then still precedes an earlier one has risen. Loaded ids are positions, so they give the old order.
static void mark_reordered(ExplainTrace *trace)
{
    g_autoptr(GArray) unmoved_calls = list_unmoved_calls(trace);
    IrValueId latest = IR_NO_VALUE, earliest = IR_NO_VALUE_ID_LIMIT;
    for (guint i = 0; i < unmoved_calls->len; i++) {
        Unmoved unmoved = g_array_index(unmoved_calls, Unmoved, i);
        if (unmoved.call < latest && !explain_trace_is_release(trace, unmoved.call))
            mark_moved(trace, unmoved.penultimate);
        latest = MAX(latest, unmoved.call);
    }
    for (guint i = unmoved_calls->len; i-- > 0;) {
        Unmoved unmoved = g_array_index(unmoved_calls, Unmoved, i);
        if (trace->histories[unmoved.penultimate].in_place && unmoved.call > earliest)
            mark_moved(trace, unmoved.penultimate);
        else if (trace->histories[unmoved.penultimate].in_place)
            earliest = unmoved.call;
    }
}

static void list_creations(ExplainTrace *trace)
{
    for (IrValueId id = (IrValueId)trace->union_cfg->values->len - 1; id >= 0; id--) {
        JournalStep creation = trace->histories[id].creation;
        if (creation != JOURNAL_NO_STEP) {
            trace->histories[id].sibling = trace->links[creation].created;
            trace->links[creation].created = id;
        }
    }
}

static int point_key(IrValueId anchor, bool is_release)
{
    return is_release ? ~anchor : anchor;
}

// A set records only its insertion points. The state change that added each names the calls that would go there.
static void find_points(ExplainTrace *trace)
{
    g_auto(ArcPairTable) makers = {0};
    for (JournalStep step = 0; step < journal_end(trace->journal); step++) {
        const JournalEvent *event = journal_event(trace->journal, step);
        if (event->kind == JOURNAL_CHANGE && explain_makes_point(&event->change)) {
            int key = point_key(journal_list(trace->journal, event->change.sequence.insert_points, 0),
                                event->change.before != JOURNAL_STATE_RETAIN);
            arc_pair_table_set(&makers, event->change.root, key, step);
        } else if (event->kind == JOURNAL_EDIT && event->edit.edit.kind == IR_EDIT_INSERT &&
                   explain_trace_is_set(trace, event->edit.decision)) {
            const IrEdit *edit = &event->edit.edit;
            int key = point_key(edit->created.insert_before, explain_trace_is_release(trace, edit->target));
            int maker = arc_pair_table_get(&makers, journal_event(trace->journal, event->edit.decision)->set.root, key);
            trace->histories[edit->target].point = maker == ARC_NOT_IN_TABLE ? JOURNAL_NO_STEP : maker;
        }
    }
}

// The calls that would go where a set created this one. Not all of them need have moved.
static JournalList calls_bound_for(const ExplainTrace *trace, IrValueId created)
{
    const ExplainHistory *past = &trace->histories[created];
    if (past->point == JOURNAL_NO_STEP || past->recreates)
        return (JournalList){0};
    return explain_trace_change(trace, past->point)->sequence.calls;
}

static bool was_moved_by(const ExplainTrace *trace, IrValueId call, JournalStep step)
{
    return trace->histories[call].end == step && !trace->histories[call].in_place;
}

static bool reaches_result(const ExplainTrace *trace, IrValueId call)
{
    return trace->histories[explain_replacement_chain(trace, call).last].end == JOURNAL_NO_STEP;
}

// Of the releases, or the other calls, that a step created in new places: one that reaches the result, if any does.
static IrValueId choose_replacement(const ExplainTrace *trace, JournalStep step, bool is_release)
{
    IrValueId replacement = IR_NO_VALUE;
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->histories[id].sibling) {
        const IrValue *value = ir_value(trace->union_cfg, id);
        if (trace->histories[id].recreates || value->runtime == IR_RUNTIME_NONE || (value->flags & IR_IMPLIED) ||
            explain_trace_is_release(trace, id) != is_release)
            continue;
        replacement = id;
        if (reaches_result(trace, id))
            break;
    }
    return replacement;
}

static void set_replacement(ExplainTrace *trace, JournalStep step, IrValueId call, IrValueId replacement)
{
    if (call != IR_NO_VALUE && was_moved_by(trace, call, step))
        trace->histories[call].replacement = replacement;
}

static void set_replacements(ExplainTrace *trace, JournalStep step, JournalList calls, bool are_releases)
{
    IrValueId replacement = choose_replacement(trace, step, are_releases);
    for (guint i = 0; i < calls.count; i++)
        set_replacement(trace, step, journal_list(trace->journal, calls, i), replacement);
    // A new call on the old one's own path is the better replacement.
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->histories[id].sibling) {
        JournalList bound = calls_bound_for(trace, id);
        if (bound.count == 0 || explain_trace_is_release(trace, id) != are_releases ||
            reaches_result(trace, id) != reaches_result(trace, replacement))
            continue;
        for (guint i = 0; i < bound.count; i++)
            set_replacement(trace, step, journal_list(trace->journal, bound, i), id);
    }
}

// The call whose work a decision's creations do. Of a cancelled handshake, only an unsafeClaimRV leaves one.
static IrValueId original_of(const JournalDecision *decision)
{
    return decision->reason == REASON_RV_HANDSHAKE ? decision->partner : decision->call;
}

static void settle_decision(ExplainTrace *trace, JournalStep step, const JournalDecision *decision)
{
    IrValueId replacement = choose_replacement(trace, step, false);
    if (replacement == IR_NO_VALUE)
        replacement = choose_replacement(trace, step, true);
    set_replacement(trace, step, original_of(decision), replacement);
    if (decision->reason == REASON_STORE_STRONG)
        set_replacement(trace, step, decision->partner, replacement);
    if (decision->reason == REASON_FUSED_AUTORELEASE)
        set_replacement(trace, step, decision->partner, decision->call);
}

// Latest first, so that what becomes of each creation is known when a replacement is chosen among them.
static void find_other_replacements(ExplainTrace *trace)
{
    for (JournalStep step = journal_end(trace->journal) - 1; step >= 0; step--) {
        const JournalEvent *event = journal_event(trace->journal, step);
        if (event->kind == JOURNAL_DECISION)
            settle_decision(trace, step, &event->decision);
        if (event->kind == JOURNAL_SET && event->set.outcome == JOURNAL_SET_MOVED) {
            set_replacements(trace, step, event->set.retains, false);
            set_replacements(trace, step, event->set.releases, true);
        }
    }
}

// The first call that moved to where `created` stands, or else `otherwise`.
static IrValueId mover_to(const ExplainTrace *trace, IrValueId created, IrValueId otherwise)
{
    JournalList bound = calls_bound_for(trace, created);
    for (guint i = 0; i < bound.count; i++)
        if (was_moved_by(trace, journal_list(trace->journal, bound, i), trace->histories[created].creation))
            return journal_list(trace->journal, bound, i);
    return otherwise;
}

static void set_origins(ExplainTrace *trace, JournalStep step, JournalList calls, bool are_releases)
{
    IrValueId mover = journal_list(trace->journal, calls, 0);
    for (guint i = calls.count; i-- > 0;) {
        IrValueId call = journal_list(trace->journal, calls, i);
        if (trace->histories[call].in_place)
            trace->histories[trace->histories[call].replacement].origin = trace->histories[call].origin;
        else
            mover = call;
    }
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->histories[id].sibling)
        if (!trace->histories[id].recreates && explain_trace_is_release(trace, id) == are_releases)
            trace->histories[id].origin = trace->histories[mover_to(trace, id, mover)].origin;
}

static void find_origins(ExplainTrace *trace)
{
    for (IrValueId id = 0; id < (IrValueId)trace->union_cfg->values->len; id++) {
        const IrValue *value = ir_value(trace->union_cfg, id);
        JournalStep creation = trace->histories[id].creation;
        if (value->form == IR_FORM_IMPLIED_CALL || value->form == IR_FORM_BRANCH) {
            trace->histories[id].origin = value->source;
        } else if (creation != JOURNAL_NO_STEP && !explain_trace_is_set(trace, creation)) {
            trace->histories[id].origin =
                trace->histories[original_of(&journal_event(trace->journal, creation)->decision)].origin;
        } else if (creation != JOURNAL_NO_STEP && trace->links[creation].created == id) {
            const JournalSet *set = &journal_event(trace->journal, creation)->set;
            set_origins(trace, creation, set->retains, false);
            set_origins(trace, creation, set->releases, true);
        }
    }
}

static void list_replaced(ExplainTrace *trace)
{
    for (IrValueId id = 0; id < (IrValueId)trace->union_cfg->values->len; id++) {
        IrValueId replacement = trace->histories[id].replacement;
        if (replacement != IR_NO_VALUE && explain_trace_is_set(trace, trace->histories[id].end)) {
            trace->histories[id].next_replaced = trace->histories[replacement].replaces;
            trace->histories[replacement].replaces = id;
        }
    }
}

void explain_trace_find_replacements(ExplainTrace *trace)
{
    list_creations(trace);
    find_points(trace);
    find_recreations(trace);
    mark_reordered(trace);
    find_other_replacements(trace);
    find_origins(trace);
    list_replaced(trace);
}

ExplainReplacementChain explain_replacement_chain(const ExplainTrace *trace, IrValueId call)
{
    ExplainReplacementChain chain = {call, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    for (;;) {
        const ExplainHistory *past = &trace->histories[chain.last];
        chain.renamed = MAX(chain.renamed, past->renamed);
        if (past->replacement == IR_NO_VALUE)
            return chain;
        if (!explain_trace_is_set(trace, past->end) &&
            journal_reason_at(trace->journal, past->end) != REASON_PUSHED_INTO_PHI)
            chain.renamed = past->end;
        else if (!past->in_place)
            chain.moved = past->end;
        chain.last = past->replacement;
    }
}
