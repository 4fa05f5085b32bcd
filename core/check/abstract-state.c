// The transfer function for what is known of one object's references.
#include "core/check/abstract-state.h"

// Counts that both versions exceed in a loop are cut down to this.
enum { WIDENING_LIMIT = 3 };

static bool needs_object(CheckEffect effect)
{
    return effect <= CHECK_RETURN;
}

static bool gives_up_reference(CheckEffect effect)
{
    return effect == CHECK_RELEASE || effect == CHECK_AUTORELEASE || effect == CHECK_AUTORELEASE_RV;
}

static bool may_consume(CheckEffect effect)
{
    return effect == CHECK_MAY_CONSUME || effect == CHECK_STORE || effect == CHECK_PUBLISH;
}

static void count(CheckAbstractState *state, CheckSide side, CheckEffect effect)
{
    bool takes_back = state->pending_rv[side] && (effect == CHECK_RETAIN_RV || effect == CHECK_UNSAFE_CLAIM_RV);
    state->pending_rv[side] = effect == CHECK_AUTORELEASE_RV;
    state->autoreleased[side] -= takes_back;
    state->owned[side] += (effect == CHECK_RETAIN || effect == CHECK_RETAIN_RV) - gives_up_reference(effect);
    if (effect == CHECK_AUTORELEASE || effect == CHECK_AUTORELEASE_RV) {
        state->autoreleased[side]++;
        state->pool_depth[side] = 0;
    }
    state->free_assumed = false;
}

static void follow_pools(CheckAbstractState *state, CheckSide side, CheckEffect effect)
{
    if (effect == CHECK_POOL_PUSH && state->autoreleased[side] > 0) {
        state->pool_depth[side]++;
    } else if (effect == CHECK_POOL_POP && state->pool_depth[side] > 0) {
        state->pool_depth[side]--;
    } else if (effect == CHECK_POOL_POP) {
        state->autoreleased[side] = 0;
        state->free_assumed = false;
    }
    if (effect == CHECK_POOL_POP || effect == CHECK_MAY_RELEASE)
        state->pending_rv[side] = false;
}

// Whether the object's other owners may release it during a step.
static bool may_release(const CheckAbstractState *state, const CheckStep *step, bool on_object)
{
    switch (step->effect) {
    case CHECK_RELEASE:
    case CHECK_UNSAFE_CLAIM_RV:
        return !on_object && !step->cannot_free;
    case CHECK_MAY_RELEASE:
        return on_object || step->number == CHECK_NO_NUMBER;
    case CHECK_PUBLISH:
        return on_object;
    case CHECK_SYNCHRONIZE:
        return state->stored;
    default:
        return step->effect == CHECK_POOL_POP;
    }
}

static void transfer_before(CheckAbstractState *state, CheckEffect effect)
{
    if (needs_object(effect)) {
        gint own = state->owned[CHECK_BEFORE] + (gives_up_reference(effect) ? 0 : state->autoreleased[CHECK_BEFORE]);
        state->other_owners = MAX(state->other_owners, 1 - own);
        // A compiler does not give its last reference away and then retain the object again.
        if (effect == CHECK_RETAIN && state->owned[CHECK_BEFORE] > 0)
            state->maybe_consumed = MIN(state->maybe_consumed, state->owned[CHECK_BEFORE] - 1);
    }
    if (may_consume(effect))
        state->maybe_consumed = MIN(state->maybe_consumed + 1, WIDENING_LIMIT);
    state->stored |= effect == CHECK_STORE;
    if (check_effect_counts(effect))
        count(state, CHECK_BEFORE, effect);
    if (state->owned[CHECK_BEFORE] < 0) {
        state->owned[CHECK_BEFORE]++;
        state->owned[CHECK_AFTER]++;
        state->other_owners--;
    }
}

// How many references the earlier version owns if the later one's count is now zero.
static gint earlier_count_at_free(const CheckAbstractState *state)
{
    return -check_state_excess(state) - state->autoreleased[CHECK_AFTER];
}

static CheckOutcome transfer_after(CheckAbstractState *state, const CheckStep *step, bool on_object)
{
    bool released = may_release(state, step, on_object);
    // Publishing gives another thread one reference to drop. A call may drop all of the other owners'.
    bool publishes = step->effect == CHECK_PUBLISH || step->effect == CHECK_SYNCHRONIZE;
    gint fewest = -MIN(state->maybe_consumed, state->owned[CHECK_BEFORE]);
    if (released && state->other_owners > fewest)
        state->other_owners = publishes ? state->other_owners - 1 : fewest;
    state->stored &= step->effect != CHECK_MAY_RELEASE;
    state->precise |= on_object && step->precise;
    if (on_object && check_effect_counts(step->effect))
        count(state, CHECK_AFTER, step->effect);
    if (state->free_assumed || !(released || step->effect == CHECK_RELEASE || step->effect == CHECK_UNSAFE_CLAIM_RV))
        return CHECK_CONTINUE;
    bool can_be_freed = state->other_owners + state->owned[CHECK_AFTER] + state->autoreleased[CHECK_AFTER] <= 0;
    return can_be_freed && earlier_count_at_free(state) >= 0 ? CHECK_MAY_BE_FREED : CHECK_CONTINUE;
}

// For a free that assumes a reference was consumed. If the earlier version later retains the object and then stores or
// passes it, that reference is more likely the consumed one, so it is not counted as still owned.
static void discount_consumed(CheckAbstractState *state, CheckEffect effect)
{
    if (effect == CHECK_RETAIN) {
        state->maybe_consumed = MIN(state->maybe_consumed + 1, WIDENING_LIMIT);
    } else if (state->maybe_consumed > 0 && (may_consume(effect) || gives_up_reference(effect))) {
        state->maybe_consumed--;
        state->owned[CHECK_BEFORE] -= may_consume(effect);
    }
}

// After the assumed free, `owned` and `autoreleased` are all the references that the earlier version has.
static CheckOutcome transfer_freed(CheckAbstractState *state, const CheckStep *step)
{
    if (step->side == CHECK_BEFORE && check_state_assumes_consumed(state))
        discount_consumed(state, step->effect);
    if (!needs_object(step->effect))
        return CHECK_CONTINUE;
    if (step->side == CHECK_AFTER) {
        if (state->phase == CHECK_USED_AFTER_FREE)
            return CHECK_CONTINUE;
        state->phase = CHECK_USED_AFTER_FREE;
        return CHECK_USE_AFTER_FREE;
    }
    // A later plain use by the earlier version does not refute the free: the object may have a new owner by then.
    if (state->phase == CHECK_USED_AFTER_FREE && step->effect == CHECK_USE)
        return CHECK_CONTINUE;
    if (state->owned[CHECK_BEFORE] + (gives_up_reference(step->effect) ? 0 : state->autoreleased[CHECK_BEFORE]) <= 0)
        return CHECK_INFEASIBLE;
    // LLVM deletes a precise pair inside an imprecise one and then shrinks that, so an inner release is not reported.
    if (step->precise && state->phase == CHECK_FREED_OBSERVABLY && (state->precise || state->owned[CHECK_BEFORE] == 1))
        state->phase = CHECK_FREED_EARLY;
    if (check_effect_counts(step->effect))
        count(state, CHECK_BEFORE, step->effect);
    return CHECK_CONTINUE;
}

CheckOutcome check_state_transfer(CheckAbstractState *state, const CheckStep *step, bool on_object)
{
    if (step->effect == CHECK_MEMORY_ACCESS) {
        if (state->phase != CHECK_FREED || check_state_assumes_consumed(state) || state->owned[CHECK_BEFORE] <= 0)
            return CHECK_CONTINUE;
        state->phase = CHECK_FREED_OBSERVABLY;
        return CHECK_FREE_OBSERVABLE;
    }
    follow_pools(state, step->side, step->effect);
    if (state->phase != CHECK_ALIVE)
        return on_object ? transfer_freed(state, step) : CHECK_CONTINUE;
    if (step->side == CHECK_AFTER)
        return transfer_after(state, step, on_object);
    if (on_object)
        transfer_before(state, step->effect);
    return CHECK_CONTINUE;
}

CheckAbstractState check_state_assume_freed(CheckAbstractState *state, bool in_pool)
{
    state->free_assumed = true;
    return (CheckAbstractState){
        .phase = CHECK_FREED,
        .precise = state->precise,
        .other_owners = -(state->owned[CHECK_AFTER] + state->autoreleased[CHECK_AFTER] > 0),
        .owned[CHECK_BEFORE] = earlier_count_at_free(state),
        .autoreleased[CHECK_BEFORE] = MAX(state->autoreleased[CHECK_BEFORE], in_pool),
        .pool_depth[CHECK_BEFORE] = state->pool_depth[CHECK_BEFORE],
        .pending_rv[CHECK_BEFORE] = state->pending_rv[CHECK_BEFORE],
    };
}

void check_state_widen(CheckAbstractState *state)
{
    if (state->phase == CHECK_ALIVE) {
        gint surplus =
            MAX(MIN(state->owned[CHECK_BEFORE], state->owned[CHECK_AFTER]) - WIDENING_LIMIT - state->maybe_consumed, 0);
        state->owned[CHECK_BEFORE] -= surplus;
        state->owned[CHECK_AFTER] -= surplus;
        state->other_owners = MIN(state->other_owners, WIDENING_LIMIT);
    } else {
        state->owned[CHECK_BEFORE] = MIN(state->owned[CHECK_BEFORE], WIDENING_LIMIT);
    }
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        state->autoreleased[side] = MIN(state->autoreleased[side], 1 + state->pending_rv[side]);
        state->pool_depth[side] = MIN(state->pool_depth[side], WIDENING_LIMIT);
    }
}
