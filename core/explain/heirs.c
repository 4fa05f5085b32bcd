// Links each erased call to the call that took over its work, and each created one to the loaded call behind it.
#include "core/explain/trace.h"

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

static bool is_landmark(const ExplainTrace *trace, IrValueId id)
{
    const IrValue *value = ir_value(trace->after, id);
    return id < (IrValueId)trace->overlay->info.n_loaded &&
           (!(value->flags & IR_ERASED) || value->opcode == IR_OP_STORE);
}

static GArray *list_placed(const ExplainTrace *trace)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    guint gap = 0;
    IR_FOR_BLOCKS (trace->overlay, block) {
        gap++;
        IR_FOR_INSTRUCTIONS (trace->overlay, block, id) {
            const ExplainLife *life = &trace->lives[id];
            bool is_release = explain_trace_is_release(trace, id);
            if (explain_trace_is_set(trace, life->birth))
                g_array_append_val(placed, ((Placed){gap, life->birth, is_release, true, id}));
            if (explain_trace_is_set(trace, life->end) && life->set == life->end)
                g_array_append_val(placed, ((Placed){gap, life->end, is_release, false, id}));
            gap += is_landmark(trace, id);
        }
    }
    g_array_sort(placed, compare_placed);
    return placed;
}

static void find_stand_ins(ExplainTrace *trace)
{
    g_autoptr(GArray) placed = list_placed(trace);
    guint waiting = 0; // the first old call in this place that has no stand-in yet
    for (guint i = 0; i < placed->len; i++) {
        const Placed *here = &g_array_index(placed, Placed, i);
        if (compare_places(&g_array_index(placed, Placed, waiting), here) != 0)
            waiting = i;
        const Placed *old = &g_array_index(placed, Placed, waiting);
        if (!here->is_new || old->is_new)
            continue;
        trace->lives[old->call].heir = here->call;
        trace->lives[old->call].in_place = trace->lives[here->call].stands_in = true;
        waiting++;
    }
}

// A loaded call that reaches the result through stand-ins alone.
typedef struct {
    IrValueId call;
    IrValueId penultimate; // the call whose stand-in is in the result
} Stayer;

static void dislodge(ExplainTrace *trace, IrValueId call)
{
    trace->lives[call].in_place = trace->lives[trace->lives[call].heir].stands_in = false;
}

// In the order of their stand-ins.
static GArray *list_stayers(const ExplainTrace *trace)
{
    g_autofree Stayer *by_last = g_new0(Stayer, trace->overlay->values->len);
    for (IrValueId call = 0; call < (IrValueId)trace->overlay->info.n_loaded; call++)
        for (IrValueId id = call; trace->lives[id].in_place; id = trace->lives[id].heir)
            by_last[trace->lives[id].heir] = (Stayer){call, id};

    GArray *stayers = g_array_new(FALSE, FALSE, sizeof(Stayer));
    IR_FOR_BLOCKS (trace->after, block)
        IR_FOR_INSTRUCTIONS (trace->after, block, id)
            if (trace->lives[id].stands_in && trace->lives[by_last[id].penultimate].heir == id)
                g_array_append_val(stayers, by_last[id]);
    return stayers;
}

// Neighbouring calls can come back in another order. A retain that now follows a later call has sunk, and whatever
// then still precedes an earlier one has risen. Loaded ids are positions, so they give the old order.
static void dislodge_overtakers(ExplainTrace *trace)
{
    g_autoptr(GArray) stayers = list_stayers(trace);
    IrValueId latest = IR_NO_VALUE, earliest = IR_NO_VALUE_ID_LIMIT;
    for (guint i = 0; i < stayers->len; i++) {
        Stayer stayer = g_array_index(stayers, Stayer, i);
        if (stayer.call < latest && !explain_trace_is_release(trace, stayer.call))
            dislodge(trace, stayer.penultimate);
        latest = MAX(latest, stayer.call);
    }
    for (guint i = stayers->len; i-- > 0;) {
        Stayer stayer = g_array_index(stayers, Stayer, i);
        if (trace->lives[stayer.penultimate].in_place && stayer.call > earliest)
            dislodge(trace, stayer.penultimate);
        else if (trace->lives[stayer.penultimate].in_place)
            earliest = stayer.call;
    }
}

static void list_creations(ExplainTrace *trace)
{
    for (IrValueId id = (IrValueId)trace->overlay->values->len - 1; id >= 0; id--) {
        JournalStep birth = trace->lives[id].birth;
        if (birth != JOURNAL_NO_STEP) {
            trace->lives[id].sibling = trace->links[birth].created;
            trace->links[birth].created = id;
        }
    }
}

static gint64 point_key(IrValueId root, IrValueId anchor, bool is_release)
{
    return (((gint64)root * G_MAXINT32) + anchor) * (is_release ? -1 : 1);
}

// A set holds only the union of its points. The walk's change that made each one says which calls would go there.
static void find_points(ExplainTrace *trace)
{
    g_autoptr(GHashTable) makers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (JournalStep step = 0; step < journal_end(trace->journal); step++) {
        const JournalEvent *event = journal_event(trace->journal, step);
        if (event->kind == JOURNAL_CHANGE && explain_makes_point(&event->change)) {
            gint64 key =
                point_key(event->change.root, journal_list(trace->journal, event->change.sequence.insert_points, 0),
                          event->change.before != JOURNAL_STATE_RETAIN);
            g_hash_table_insert(makers, g_memdup2(&key, sizeof key), GINT_TO_POINTER(step + 1));
        } else if (event->kind == JOURNAL_EDIT && event->edit.edit.kind == IR_EDIT_INSERT &&
                   explain_trace_is_set(trace, event->edit.decision)) {
            const IrEdit *edit = &event->edit.edit;
            gint64 key = point_key(journal_event(trace->journal, event->edit.decision)->set.root,
                                   edit->created.insert_before, explain_trace_is_release(trace, edit->target));
            trace->lives[edit->target].point = GPOINTER_TO_INT(g_hash_table_lookup(makers, &key)) - 1;
        }
    }
}

// The calls that would go where a set created this one. Not all of them need have moved.
static JournalList calls_bound_for(const ExplainTrace *trace, IrValueId created)
{
    const ExplainLife *life = &trace->lives[created];
    if (life->point == JOURNAL_NO_STEP || life->stands_in)
        return (JournalList){0};
    return explain_trace_change(trace, life->point)->sequence.calls;
}

static bool was_moved_by(const ExplainTrace *trace, IrValueId call, JournalStep step)
{
    return trace->lives[call].end == step && !trace->lives[call].in_place;
}

static bool reaches_result(const ExplainTrace *trace, IrValueId call)
{
    return trace->lives[explain_course(trace, call).last].end == JOURNAL_NO_STEP;
}

// Of the releases, or the other calls, that a step created in new places: one that reaches the result, if any does.
static IrValueId choose_heir(const ExplainTrace *trace, JournalStep step, bool is_release)
{
    IrValueId heir = IR_NO_VALUE;
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->lives[id].sibling) {
        const IrValue *value = ir_value(trace->overlay, id);
        if (trace->lives[id].stands_in || value->runtime == IR_RUNTIME_NONE || (value->flags & IR_IMPLIED) ||
            explain_trace_is_release(trace, id) != is_release)
            continue;
        heir = id;
        if (reaches_result(trace, id))
            break;
    }
    return heir;
}

static void bequeath(ExplainTrace *trace, JournalStep step, IrValueId call, IrValueId heir)
{
    if (call != IR_NO_VALUE && was_moved_by(trace, call, step))
        trace->lives[call].heir = heir;
}

static void bequeath_all(ExplainTrace *trace, JournalStep step, JournalList calls, bool are_releases)
{
    IrValueId heir = choose_heir(trace, step, are_releases);
    for (guint i = 0; i < calls.count; i++)
        bequeath(trace, step, journal_list(trace->journal, calls, i), heir);
    // A new call on the old one's own path is the better heir.
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->lives[id].sibling) {
        JournalList bound = calls_bound_for(trace, id);
        if (bound.count == 0 || explain_trace_is_release(trace, id) != are_releases ||
            reaches_result(trace, id) != reaches_result(trace, heir))
            continue;
        for (guint i = 0; i < bound.count; i++)
            bequeath(trace, step, journal_list(trace->journal, bound, i), id);
    }
}

// The call whose work a decision's creations do. Of a cancelled handshake, only an unsafeClaimRV leaves one.
static IrValueId testator_of(const JournalDecision *decision)
{
    return decision->reason == REASON_RV_HANDSHAKE ? decision->partner : decision->call;
}

static void settle_decision(ExplainTrace *trace, JournalStep step, const JournalDecision *decision)
{
    IrValueId heir = choose_heir(trace, step, false);
    if (heir == IR_NO_VALUE)
        heir = choose_heir(trace, step, true);
    bequeath(trace, step, testator_of(decision), heir);
    if (decision->reason == REASON_STORE_STRONG)
        bequeath(trace, step, decision->partner, heir);
    if (decision->reason == REASON_FUSED_AUTORELEASE)
        bequeath(trace, step, decision->partner, decision->call);
}

// Latest first, so that what becomes of each creation is known when an heir is chosen among them.
static void find_other_heirs(ExplainTrace *trace)
{
    for (JournalStep step = journal_end(trace->journal) - 1; step >= 0; step--) {
        const JournalEvent *event = journal_event(trace->journal, step);
        if (event->kind == JOURNAL_DECISION)
            settle_decision(trace, step, &event->decision);
        if (event->kind == JOURNAL_SET && event->set.outcome == JOURNAL_SET_MOVED) {
            bequeath_all(trace, step, event->set.retains, false);
            bequeath_all(trace, step, event->set.releases, true);
        }
    }
}

// The first call that moved to where `created` stands, or else `otherwise`.
static IrValueId mover_to(const ExplainTrace *trace, IrValueId created, IrValueId otherwise)
{
    JournalList bound = calls_bound_for(trace, created);
    for (guint i = 0; i < bound.count; i++)
        if (was_moved_by(trace, journal_list(trace->journal, bound, i), trace->lives[created].birth))
            return journal_list(trace->journal, bound, i);
    return otherwise;
}

static void adopt_creations(ExplainTrace *trace, JournalStep step, JournalList calls, bool are_releases)
{
    IrValueId mover = journal_list(trace->journal, calls, 0);
    for (guint i = calls.count; i-- > 0;) {
        IrValueId call = journal_list(trace->journal, calls, i);
        if (trace->lives[call].in_place)
            trace->lives[trace->lives[call].heir].origin = trace->lives[call].origin;
        else
            mover = call;
    }
    for (IrValueId id = trace->links[step].created; id != IR_NO_VALUE; id = trace->lives[id].sibling)
        if (!trace->lives[id].stands_in && explain_trace_is_release(trace, id) == are_releases)
            trace->lives[id].origin = trace->lives[mover_to(trace, id, mover)].origin;
}

static void find_origins(ExplainTrace *trace)
{
    for (IrValueId id = 0; id < (IrValueId)trace->overlay->values->len; id++) {
        const IrValue *value = ir_value(trace->overlay, id);
        JournalStep birth = trace->lives[id].birth;
        if (value->form == IR_FORM_IMPLIED_CALL || value->form == IR_FORM_BRANCH) {
            trace->lives[id].origin = value->source;
        } else if (birth != JOURNAL_NO_STEP && !explain_trace_is_set(trace, birth)) {
            trace->lives[id].origin = trace->lives[testator_of(&journal_event(trace->journal, birth)->decision)].origin;
        } else if (birth != JOURNAL_NO_STEP && trace->links[birth].created == id) {
            const JournalSet *set = &journal_event(trace->journal, birth)->set;
            adopt_creations(trace, birth, set->retains, false);
            adopt_creations(trace, birth, set->releases, true);
        }
    }
}

static void list_replaced(ExplainTrace *trace)
{
    for (IrValueId id = 0; id < (IrValueId)trace->overlay->values->len; id++) {
        IrValueId heir = trace->lives[id].heir;
        if (heir != IR_NO_VALUE && explain_trace_is_set(trace, trace->lives[id].end)) {
            trace->lives[id].next_replaced = trace->lives[heir].replaces;
            trace->lives[heir].replaces = id;
        }
    }
}

void explain_trace_find_heirs(ExplainTrace *trace)
{
    list_creations(trace);
    find_points(trace);
    find_stand_ins(trace);
    dislodge_overtakers(trace);
    find_other_heirs(trace);
    find_origins(trace);
    list_replaced(trace);
}

ExplainCourse explain_course(const ExplainTrace *trace, IrValueId call)
{
    ExplainCourse course = {call, JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    for (;;) {
        const ExplainLife *life = &trace->lives[course.last];
        course.renamed = MAX(course.renamed, life->renamed);
        if (life->heir == IR_NO_VALUE)
            return course;
        if (!explain_trace_is_set(trace, life->end) && explain_trace_reason(trace, life->end) != REASON_PUSHED_INTO_PHI)
            course.renamed = life->end;
        else if (!life->in_place)
            course.moved = life->end;
        course.last = life->heir;
    }
}
