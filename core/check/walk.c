// Follows one object along every path of a plan, breadth first.
#include "core/check/walk.h"

#include "core/check/tally.h"
#include "core/check/trail.h"

#include <string.h>

enum {
    MAX_NAMES = 24, // for the object at one time
    MAX_TRIPS = 8,
    MAX_STATES = 100000, // for one object
    STATE_COST = 8,      // in steps
};

typedef struct {
    guint count;
    CheckName names[MAX_NAMES]; // rising, then zeroes
} Names;

// All that decides how a path goes on. It has no padding, so it compares bytewise.
typedef struct {
    guint trace;
    guint step;
    gboolean born;
    Names names;
    CheckTally tally;
    guint32 true_conditions;
    guint32 false_conditions;
} State;

typedef struct {
    State state;
    guint trips; // round loops, that each left the versions further apart
    gint widest; // how far
    CheckMark mark;
    CheckMark cause;
    CheckMark misuse;
} Path;

typedef struct {
    CheckWalker *walker;
    CheckName object;
    CheckThoroughness thoroughness;
    bool immortal;
    bool is_call_result;
    GHashTable *seen; // State, at the start of a Path
    GPtrArray *queue; // Path
    CheckTrail trail;
    GArray *findings;
    bool found[CHECK_N_KINDS];
    Path first_cut_short; // which stands if the object is not misused as well
    Path first_misuse;    // which stands if no path ever gets far enough to rule it out
    bool ruled_out;
    const char *obstacle;
} Walk;

static bool has_name(const Names *names, CheckName name)
{
    for (guint i = 0; i < names->count; i++) {
        if (names->names[i] == name)
            return true;
    }
    return false;
}

static void remove_name(Names *names, CheckName name)
{
    guint kept = 0;
    for (guint i = 0; i < names->count; i++) {
        if (names->names[i] != name)
            names->names[kept++] = names->names[i];
    }
    if (kept < names->count)
        names->names[--names->count] = 0;
}

static bool add_name(Walk *walk, Names *names, CheckName name)
{
    if (names->count == MAX_NAMES) {
        walk->obstacle = "an object goes by too many names at once";
        return false;
    }
    guint i = names->count++;
    for (; i > 0 && names->names[i - 1] > name; i--)
        names->names[i] = names->names[i - 1];
    names->names[i] = name;
    return true;
}

static guint hash_state(gconstpointer state)
{
    guint words[sizeof(State) / sizeof(guint)];
    memcpy(words, state, sizeof words);
    guint hash = 0;
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        hash = hash * 1000003 + words[i];
    return hash;
}

static gboolean equal_states(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(State)) == 0;
}

static void enqueue(Walk *walk, const Path *path)
{
    walk->walker->budget -= STATE_COST;
    if (g_hash_table_contains(walk->seen, &path->state))
        return;
    if (path->trips > MAX_TRIPS) {
        walk->obstacle = "a loop changes a count on every trip";
    } else if (walk->queue->len == MAX_STATES) {
        walk->obstacle = "there are too many paths";
    } else {
        Path *copy = g_memdup2(path, sizeof *path);
        g_ptr_array_add(walk->queue, copy);
        g_hash_table_add(walk->seen, &copy->state);
    }
}

static void report(Walk *walk, CheckKind kind, CheckMark cause, CheckMark at)
{
    if (walk->found[kind])
        return;
    walk->found[kind] = true;
    CheckFinding finding = check_trail_finding(&walk->trail, kind, walk->object, cause, at);
    g_array_append_val(walk->findings, finding);
}

static void report_misuse(Walk *walk, const Path *path)
{
    CheckAction action = check_trail_step(&walk->trail, path->cause)->action;
    bool published = action == CHECK_PUBLISH || action == CHECK_SYNCHRONIZE;
    report(walk, published ? CHECK_EARLY_PUBLICATION : CHECK_UNPROTECTED_USE, path->cause, path->misuse);
}

// Whether nothing more can be learnt from a path.
static bool is_settled(const Walk *walk, const State *state)
{
    const CheckNameOutlook *outlook = walk->walker->outlook->names;
    const CheckTally *tally = &state->tally;
    if (!state->born || tally->phase >= CHECK_CUT_SHORT ||
        (tally->phase == CHECK_ALIVE && check_tally_excess(tally) != 0))
        return false;
    bool differs = check_tally_excess(tally) != 0 || tally->pooled[CHECK_BEFORE] != tally->pooled[CHECK_AFTER];
    for (guint i = 0; i < state->names.count; i++) {
        const CheckNameOutlook *name = &outlook[state->names.names[i]];
        if (state->step < (differs ? name->mention_horizon : MIN(name->mention_horizon, name->change_horizon)))
            return false;
    }
    return true;
}

static void forget_spent_names(const Walk *walk, State *state)
{
    for (guint i = state->names.count; i-- > 0;) {
        if (state->step >= walk->walker->outlook->names[state->names.names[i]].mention_horizon)
            remove_name(&state->names, state->names.names[i]);
    }
}

// `joining` has the names as they were before the phis. False when the path cannot be followed further.
static bool follow_names(Walk *walk, Path *path, const CheckStep *step, Names *joining)
{
    State *state = &path->state;
    if (step->action == CHECK_JOIN) {
        *joining = state->names;
        return true;
    }
    const Names *known = step->action == CHECK_PHI ? joining : &state->names;
    bool first = has_name(known, step->sources[0]);
    bool second = has_name(known, step->sources[1]);
    bool is_birth = !state->born && step->name == walk->object;
    remove_name(&state->names, step->name);
    if (step->action == CHECK_SELECT && first != second)
        enqueue(walk, path);
    state->born |= is_birth;
    return !(is_birth || first || second) || add_name(walk, &state->names, step->name);
}

// Forming a storeStrong brings the release of the variable's old value up to the store, precise or not.
static bool freed_by_store_strong(const Walk *walk, const Path *path)
{
    const IrFunction *function = walk->walker->plan->alignment->objects[CHECK_AFTER].function;
    return ir_value(function, check_trail_step(&walk->trail, path->cause)->instruction)->runtime ==
           IR_RUNTIME_STORE_STRONG;
}

static bool follow_counts(Walk *walk, Path *path, guint index)
{
    const CheckStep *step = check_step(walk->walker->plan, index);
    bool concerned = has_name(&path->state.names, step->name);
    if (concerned && check_action_counts(step->action))
        path->mark = check_trail_count(&walk->trail, path->mark, index);
    switch (check_tally_step(&path->state.tally, step, concerned)) {
    case CHECK_MAY_DIE:
        if (!walk->immortal) {
            Path supposed = *path;
            bool in_pool = walk->is_call_result && step->action == CHECK_POP && step->changed;
            supposed.state.tally = check_tally_suppose(&path->state.tally, in_pool);
            supposed.cause = supposed.mark = check_trail_note(&walk->trail, path->mark, index);
            enqueue(walk, &supposed);
        }
        return true;
    case CHECK_MISUSE:
        path->misuse = path->mark = check_trail_note(&walk->trail, path->mark, index);
        if (walk->first_misuse.misuse == CHECK_NO_MARK && !check_tally_supposes_gift(&path->state.tally))
            walk->first_misuse = *path;
        return true;
    case CHECK_NOTICE:
        if (freed_by_store_strong(walk, path)) {
            path->state.tally.phase = CHECK_FREED;
            return true;
        }
        path->misuse = path->mark = check_trail_note(&walk->trail, path->mark, index);
        return true;
    case CHECK_RULED_OUT:
        walk->ruled_out |= path->state.tally.phase == CHECK_MISUSED;
        return false;
    default:
        return true;
    }
}

static bool can_enter(const State *state, const CheckTraceOutlook *ahead)
{
    return !ahead->impossible && !has_name(&state->names, ahead->null) && !(ahead->if_true & state->false_conditions) &&
           !(ahead->if_false & state->true_conditions);
}

static void enter(Walk *walk, Path path, guint trace)
{
    const CheckTraceOutlook *ahead = &walk->walker->outlook->traces[trace];
    State *state = &path.state;
    if (!can_enter(state, ahead))
        return;
    if (walk->thoroughness == CHECK_WITH_CONDITIONS) {
        state->true_conditions = (state->true_conditions | ahead->if_true) & ahead->remembered;
        state->false_conditions = (state->false_conditions | ahead->if_false) & ahead->remembered;
    }
    if (trace <= state->trace) {
        gint apart = ABS(check_tally_excess(&state->tally));
        path.trips += apart > path.widest;
        path.widest = MAX(path.widest, apart);
        check_tally_widen(&state->tally);
    }
    state->trace = trace;
    state->step = walk->walker->plan->offsets[trace];
    forget_spent_names(walk, state);
    path.mark = check_trail_enter(&walk->trail, path.mark, trace);
    enqueue(walk, &path);
}

// A path that ends in `unreachable` owes nothing, so it cannot show that a reference was given away either.
static void leave(Walk *walk, const Path *path)
{
    const CheckPlan *plan = walk->walker->plan;
    const IrFunction *function = plan->alignment->objects[CHECK_AFTER].function;
    IrValueId exit = ir_block(function, check_trace(plan, path->state.trace)->runs[CHECK_AFTER].last)->last;
    const CheckTally *tally = &path->state.tally;
    gint excess = check_tally_excess(tally);
    bool returns = ir_value(function, exit)->opcode != IR_OP_UNREACHABLE;
    if (tally->phase == CHECK_MISUSED && (returns || !check_tally_supposes_gift(tally)))
        report_misuse(walk, path);
    else if (tally->phase == CHECK_CUT_SHORT && returns && walk->first_cut_short.misuse == CHECK_NO_MARK)
        walk->first_cut_short = *path;
    else if (tally->phase == CHECK_ALIVE && excess != 0 && returns)
        report(walk, excess > 0 ? CHECK_LEAK : CHECK_OVER_RELEASE, CHECK_NO_MARK, path->mark);
}

static void follow(Walk *walk, Path path)
{
    const CheckPlan *plan = walk->walker->plan;
    State *state = &path.state;
    Names joining = {0};
    while (state->step < plan->offsets[state->trace + 1]) {
        const CheckStep *step = check_step(plan, state->step);
        // The state is incomplete between the phis of a join, and between the two versions' halves of one call.
        bool is_midway = step->action == CHECK_PHI || step->side == CHECK_AFTER;
        if (step->action == CHECK_TRAP || (!is_midway && is_settled(walk, state)))
            return;
        walk->walker->budget--;
        guint index = state->step++;
        bool goes_on = step->action >= CHECK_DEFINE ? follow_names(walk, &path, step, &joining)
                                                    : !state->born || follow_counts(walk, &path, index);
        if (!goes_on)
            return;
    }
    IrRange successors = check_trace(plan, state->trace)->successors;
    if (successors.count == 0)
        leave(walk, &path);
    for (guint i = 0; i < successors.count; i++)
        enter(walk, path, successors.first + i);
}

static Path first_path(Walk *walk)
{
    const CheckNameOutlook *definition = &walk->walker->outlook->names[walk->object];
    Path path = {.state.tally = CHECK_NEW_TALLY, .cause = CHECK_NO_MARK, .misuse = CHECK_NO_MARK};
    if (walk->thoroughness == CHECK_FROM_DEFINITION || definition->step == 0) {
        path.state.trace = definition->trace;
        path.state.step = definition->step;
        path.state.born = add_name(walk, &path.state.names, walk->object);
    }
    path.mark = check_trail_enter(&walk->trail, CHECK_NO_MARK, path.state.trace);
    return path;
}

const char *check_walk(CheckWalker *walker, CheckName object, CheckThoroughness thoroughness, GArray *findings)
{
    const CheckAlignment *alignment = walker->plan->alignment;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_state, equal_states);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    CheckSide side = CHECK_AFTER;
    IrValueId root = check_named(alignment, object, &side);
    Walk walk = {
        .walker = walker,
        .object = object,
        .thoroughness = thoroughness,
        .immortal = check_is_immortal(&alignment->objects[side], root),
        .is_call_result = ir_has_callee(ir_value(alignment->objects[side].function, root)),
        .seen = seen,
        .queue = queue,
        .trail = check_trail_new(walker->plan),
        .findings = findings,
        .first_cut_short.misuse = CHECK_NO_MARK,
        .first_misuse.misuse = CHECK_NO_MARK,
    };
    follow(&walk, first_path(&walk));
    for (guint next = 0; next < queue->len; next++) {
        if (walker->budget <= 0) {
            walk.obstacle = "there are too many paths";
            break;
        }
        follow(&walk, *(const Path *)g_ptr_array_index(queue, next));
    }
    if (walk.first_misuse.misuse != CHECK_NO_MARK && !walk.ruled_out)
        report_misuse(&walk, &walk.first_misuse);
    if (walk.first_cut_short.misuse != CHECK_NO_MARK && !walk.found[CHECK_UNPROTECTED_USE] &&
        !walk.found[CHECK_EARLY_PUBLICATION])
        report(&walk, CHECK_SHORTENED_LIFETIME, walk.first_cut_short.cause, walk.first_cut_short.misuse);
    check_trail_clear(&walk.trail);
    return walk.obstacle;
}
