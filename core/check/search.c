// Follows one object along every path of the product program, breadth first.
#include "core/check/search.h"

#include "core/check/abstract-state.h"
#include "core/check/path-tree.h"

#include <string.h>

enum {
    MAX_ALIASES = 24, // values that point to the object at one time
    MAX_ITERATIONS = 8,
    MAX_STATES = 100000, // for one object, and of those kept for the next
    STATE_COST = 32,     // in steps
};

typedef struct {
    guint count;
    CheckValueNumber numbers[MAX_ALIASES]; // ascending, then zeroes
} Aliases;

// Everything that decides how a path continues. It has no padding, so it compares bytewise.
typedef struct {
    guint segment;
    guint step;
    gboolean defined;
    gboolean immortal;
    gboolean is_call_result;
    Aliases aliases;
    CheckAbstractState counts;
    guint32 true_conditions;
    guint32 false_conditions;
} State;

typedef struct {
    State state;
    guint iterations; // of loops, counting only those that made the versions' counts differ more
    gint widest;      // the largest such difference
    CheckPathNode node;
    CheckPathNode cause;
    CheckPathNode use;
} Path;

typedef struct {
    CheckSearchContext *context;
    CheckValueNumber object;
    CheckPrecision precision;
    GHashTable *seen; // State, at the start of a Path
    GPtrArray *queue; // Path
    CheckPathTree tree;
    GArray *findings;
    bool found[CHECK_N_KINDS];
    Path first_early_free;     // reported only if there is no use after free
    Path first_use_after_free; // reported even if no path returns, unless one refutes it
    bool use_refuted;
    bool suspicious; // some path has a use after free, even one that is not reported
    const char *bailout;
} Search;

static bool has_alias(const Aliases *aliases, CheckValueNumber number)
{
    for (guint i = 0; i < aliases->count; i++) {
        if (aliases->numbers[i] == number)
            return true;
    }
    return false;
}

static void remove_alias(Aliases *aliases, CheckValueNumber number)
{
    guint kept = 0;
    for (guint i = 0; i < aliases->count; i++) {
        if (aliases->numbers[i] != number)
            aliases->numbers[kept++] = aliases->numbers[i];
    }
    if (kept < aliases->count)
        aliases->numbers[--aliases->count] = 0;
}

static bool add_alias(Search *search, Aliases *aliases, CheckValueNumber number)
{
    if (aliases->count == MAX_ALIASES) {
        search->bailout = "an object goes by too many names at once";
        return false;
    }
    guint i = aliases->count++;
    for (; i > 0 && aliases->numbers[i - 1] > number; i--)
        aliases->numbers[i] = aliases->numbers[i - 1];
    aliases->numbers[i] = number;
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

static void enqueue(Search *search, const Path *path)
{
    search->context->budget -= STATE_COST;
    GHashTable *cleared = search->precision == CHECK_FROM_DEFINITION ? search->context->cleared : NULL;
    if (g_hash_table_contains(search->seen, &path->state) || (cleared && g_hash_table_contains(cleared, &path->state)))
        return;
    if (path->iterations > MAX_ITERATIONS) {
        search->bailout = "a loop changes a count on every trip";
    } else if (search->queue->len == MAX_STATES) {
        search->bailout = "there are too many paths";
    } else {
        Path *copy = g_memdup2(path, sizeof *path);
        g_ptr_array_add(search->queue, copy);
        g_hash_table_add(search->seen, &copy->state);
    }
}

static void report(Search *search, CheckKind kind, CheckPathNode cause, CheckPathNode at)
{
    if (search->found[kind])
        return;
    search->found[kind] = true;
    CheckFinding finding = check_path_finding(&search->tree, kind, search->object, cause, at);
    g_array_append_val(search->findings, finding);
}

static void report_use_after_free(Search *search, const Path *path)
{
    CheckEffect effect = check_path_step(&search->tree, path->cause)->effect;
    bool published = effect == CHECK_PUBLISH || effect == CHECK_SYNCHRONIZE;
    report(search, published ? CHECK_EARLY_PUBLICATION : CHECK_UNPROTECTED_USE, path->cause, path->use);
}

// Whether nothing more can be learnt from a path.
static bool is_finished(const Search *search, const State *state)
{
    const CheckValueLiveness *liveness = search->context->liveness->values;
    const CheckAbstractState *counts = &state->counts;
    if (!state->defined || counts->phase >= CHECK_FREED_EARLY ||
        (counts->phase == CHECK_ALIVE && check_state_excess(counts) != 0))
        return false;
    bool differs =
        check_state_excess(counts) != 0 || counts->autoreleased[CHECK_BEFORE] != counts->autoreleased[CHECK_AFTER];
    for (guint i = 0; i < state->aliases.count; i++) {
        const CheckValueLiveness *value = &liveness[state->aliases.numbers[i]];
        if (state->step < (differs ? value->uses_end : MIN(value->uses_end, value->changes_end)))
            return false;
    }
    return true;
}

static void drop_dead_aliases(const Search *search, State *state)
{
    for (guint i = state->aliases.count; i-- > 0;) {
        if (state->step >= search->context->liveness->values[state->aliases.numbers[i]].uses_end)
            remove_alias(&state->aliases, state->aliases.numbers[i]);
    }
}

// `joining` has the aliases as they were before the block's phis. False when the path cannot be followed further.
static bool follow_aliases(Search *search, Path *path, const CheckStep *step, Aliases *joining)
{
    State *state = &path->state;
    if (step->effect == CHECK_JOIN) {
        *joining = state->aliases;
        return true;
    }
    const Aliases *known = step->effect == CHECK_PHI ? joining : &state->aliases;
    bool first = has_alias(known, step->sources[0]);
    bool second = has_alias(known, step->sources[1]);
    bool is_definition = !state->defined && step->number == search->object;
    remove_alias(&state->aliases, step->number);
    if (step->effect == CHECK_SELECT && first != second)
        enqueue(search, path);
    state->defined |= is_definition;
    return !(is_definition || first || second) || add_alias(search, &state->aliases, step->number);
}

// Forming a storeStrong brings the release of the variable's old value up to the store, precise or not.
static bool freed_by_store_strong(const Search *search, const Path *path)
{
    const IrFunction *function = search->context->product->alignment->objects[CHECK_AFTER].function;
    return ir_value(function, check_path_step(&search->tree, path->cause)->instruction)->runtime ==
           IR_RUNTIME_STORE_STRONG;
}

static bool follow_counts(Search *search, Path *path, guint index)
{
    const CheckStep *step = check_step(search->context->product, index);
    bool on_object = has_alias(&path->state.aliases, step->number);
    if (on_object && check_effect_counts(step->effect))
        path->node = check_path_add_count(&search->tree, path->node, index);
    switch (check_state_transfer(&path->state.counts, step, on_object)) {
    case CHECK_MAY_BE_FREED:
        if (!path->state.immortal) {
            Path freed = *path;
            bool in_pool = path->state.is_call_result && step->effect == CHECK_POOL_POP && step->changed;
            freed.state.counts = check_state_assume_freed(&path->state.counts, in_pool);
            freed.cause = freed.node = check_path_add_step(&search->tree, path->node, index);
            enqueue(search, &freed);
        }
        return true;
    case CHECK_USE_AFTER_FREE:
        search->suspicious = true;
        path->use = path->node = check_path_add_step(&search->tree, path->node, index);
        if (search->first_use_after_free.use == CHECK_NO_NODE && !check_state_assumes_consumed(&path->state.counts))
            search->first_use_after_free = *path;
        return true;
    case CHECK_FREE_OBSERVABLE:
        if (freed_by_store_strong(search, path)) {
            path->state.counts.phase = CHECK_FREED;
            return true;
        }
        path->use = path->node = check_path_add_step(&search->tree, path->node, index);
        return true;
    case CHECK_INFEASIBLE:
        search->use_refuted |= path->state.counts.phase == CHECK_USED_AFTER_FREE;
        return false;
    default:
        return true;
    }
}

static bool can_enter(const State *state, const CheckSegmentGuard *guard)
{
    return !guard->infeasible && !has_alias(&state->aliases, guard->null) &&
           !(guard->if_true & state->false_conditions) && !(guard->if_false & state->true_conditions);
}

static void enter(Search *search, Path path, guint segment)
{
    const CheckSegmentGuard *guard = &search->context->liveness->guards[segment];
    State *state = &path.state;
    if (!can_enter(state, guard))
        return;
    if (search->precision == CHECK_WITH_CONDITIONS) {
        state->true_conditions = (state->true_conditions | guard->if_true) & guard->live_conditions;
        state->false_conditions = (state->false_conditions | guard->if_false) & guard->live_conditions;
    }
    if (segment <= state->segment) {
        gint apart = ABS(check_state_excess(&state->counts));
        path.iterations += apart > path.widest;
        path.widest = MAX(path.widest, apart);
        check_state_widen(&state->counts);
    }
    state->segment = segment;
    state->step = search->context->product->offsets[segment];
    drop_dead_aliases(search, state);
    path.node = check_path_add_segment(&search->tree, path.node, segment);
    enqueue(search, &path);
}

// A path that ends in `unreachable` need not balance, so it also cannot confirm that a reference was consumed.
static void leave(Search *search, const Path *path)
{
    const CheckProduct *product = search->context->product;
    const IrFunction *function = product->alignment->objects[CHECK_AFTER].function;
    IrValueId exit = ir_block(function, check_segment(product, path->state.segment)->chains[CHECK_AFTER].last)->last;
    const CheckAbstractState *counts = &path->state.counts;
    gint excess = check_state_excess(counts);
    bool returns = ir_value(function, exit)->opcode != IR_OP_UNREACHABLE;
    if (counts->phase == CHECK_USED_AFTER_FREE && (returns || !check_state_assumes_consumed(counts)))
        report_use_after_free(search, path);
    else if (counts->phase == CHECK_FREED_EARLY && returns && search->first_early_free.use == CHECK_NO_NODE)
        search->first_early_free = *path;
    else if (counts->phase == CHECK_ALIVE && excess != 0 && returns)
        report(search, excess > 0 ? CHECK_LEAK : CHECK_OVER_RELEASE, CHECK_NO_NODE, path->node);
}

static void follow(Search *search, Path path)
{
    const CheckProduct *product = search->context->product;
    State *state = &path.state;
    Aliases joining = {0};
    while (state->step < product->offsets[state->segment + 1]) {
        const CheckStep *step = check_step(product, state->step);
        // The state is incomplete between the phis of a join, and between the two versions' halves of one call.
        bool is_midway = step->effect == CHECK_PHI || step->side == CHECK_AFTER;
        if (step->effect == CHECK_TRAP || (!is_midway && is_finished(search, state)))
            return;
        search->context->budget--;
        guint index = state->step++;
        bool goes_on = step->effect >= CHECK_DEFINE ? follow_aliases(search, &path, step, &joining)
                                                    : !state->defined || follow_counts(search, &path, index);
        if (!goes_on)
            return;
    }
    IrRange successors = check_segment(product, state->segment)->successors;
    if (successors.count == 0)
        leave(search, &path);
    for (guint i = 0; i < successors.count; i++)
        enter(search, path, successors.first + i);
}

static Path first_path(Search *search)
{
    const CheckValueLiveness *definition = &search->context->liveness->values[search->object];
    const CheckAlignment *alignment = search->context->product->alignment;
    CheckSide side = CHECK_AFTER;
    IrValueId root = check_numbered_value(alignment, search->object, &side);
    Path path = {.state.counts = CHECK_INITIAL_STATE, .cause = CHECK_NO_NODE, .use = CHECK_NO_NODE};
    path.state.immortal = check_is_immortal(&alignment->objects[side], root);
    path.state.is_call_result = ir_has_callee(ir_value(alignment->objects[side].function, root));
    if (search->precision == CHECK_FROM_DEFINITION || definition->step == 0) {
        path.state.segment = definition->segment;
        path.state.step = definition->step;
        path.state.defined = add_alias(search, &path.state.aliases, search->object);
    }
    path.node = check_path_add_segment(&search->tree, CHECK_NO_NODE, path.state.segment);
    return path;
}

// Objects that flow into one phi go on in the same states. Without this, each would be followed through all later phis.
static void remember_cleared(const Search *search)
{
    CheckSearchContext *context = search->context;
    if (!context->cleared)
        context->cleared = g_hash_table_new_full(hash_state, equal_states, g_free, NULL);
    for (guint i = 0; i < search->queue->len && g_hash_table_size(context->cleared) < MAX_STATES; i++) {
        const State *state = &((const Path *)g_ptr_array_index(search->queue, i))->state;
        if (state->aliases.count > 0 && !has_alias(&state->aliases, search->object))
            g_hash_table_add(context->cleared, g_memdup2(state, sizeof *state));
    }
}

void check_search_context_clear(CheckSearchContext *context)
{
    g_clear_pointer(&context->cleared, g_hash_table_unref);
}

const char *check_search(CheckSearchContext *context, CheckValueNumber object, CheckPrecision precision,
                         GArray *findings)
{
    guint known = findings->len;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_state, equal_states);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    Search search = {
        .context = context,
        .object = object,
        .precision = precision,
        .seen = seen,
        .queue = queue,
        .tree = check_path_tree_new(context->product),
        .findings = findings,
        .first_early_free.use = CHECK_NO_NODE,
        .first_use_after_free.use = CHECK_NO_NODE,
    };
    follow(&search, first_path(&search));
    for (guint next = 0; next < queue->len; next++) {
        if (context->budget <= 0) {
            search.bailout = "there are too many paths";
            break;
        }
        follow(&search, *(const Path *)g_ptr_array_index(queue, next));
    }
    if (search.first_use_after_free.use != CHECK_NO_NODE && !search.use_refuted)
        report_use_after_free(&search, &search.first_use_after_free);
    if (search.first_early_free.use != CHECK_NO_NODE && !search.found[CHECK_UNPROTECTED_USE] &&
        !search.found[CHECK_EARLY_PUBLICATION])
        report(&search, CHECK_SHORTENED_LIFETIME, search.first_early_free.cause, search.first_early_free.use);
    if (precision == CHECK_FROM_DEFINITION && findings->len == known && !search.suspicious && !search.bailout)
        remember_cleared(&search);
    check_path_tree_clear(&search.tree);
    return search.bailout;
}
