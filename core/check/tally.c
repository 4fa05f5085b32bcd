// The references to one object, in both versions, at one point of a path.
#include "core/check/tally.h"

// Counts that both versions exceed in a loop are cut down to this.
enum { PLENTY = 3 };

static bool needs_object(CheckAction action)
{
    return action <= CHECK_RETURN;
}

static bool gives_up_reference(CheckAction action)
{
    return action == CHECK_RELEASE || action == CHECK_AUTORELEASE || action == CHECK_HAND_OVER;
}

static bool may_give_away(CheckAction action)
{
    return action == CHECK_PASS || action == CHECK_STORE || action == CHECK_PUBLISH;
}

static void count(CheckTally *tally, CheckSide side, CheckAction action)
{
    bool takes_back = tally->handed[side] && (action == CHECK_TAKE || action == CHECK_CLAIM);
    tally->handed[side] = action == CHECK_HAND_OVER;
    tally->pooled[side] -= takes_back;
    tally->held[side] += (action == CHECK_RETAIN || action == CHECK_TAKE) - gives_up_reference(action);
    if (action == CHECK_AUTORELEASE || action == CHECK_HAND_OVER) {
        tally->pooled[side]++;
        tally->pools[side] = 0;
    }
    tally->supposed = false;
}

static void follow_pools(CheckTally *tally, CheckSide side, CheckAction action)
{
    if (action == CHECK_PUSH && tally->pooled[side] > 0) {
        tally->pools[side]++;
    } else if (action == CHECK_POP && tally->pools[side] > 0) {
        tally->pools[side]--;
    } else if (action == CHECK_POP) {
        tally->pooled[side] = 0;
        tally->supposed = false;
    }
    if (action == CHECK_POP || action == CHECK_DISTURB)
        tally->handed[side] = false;
}

// Whether a step lets the object's other owners drop it.
static bool disturbs(const CheckTally *tally, const CheckStep *step, bool concerned)
{
    switch (step->action) {
    case CHECK_RELEASE:
    case CHECK_CLAIM:
        return !concerned && !step->harmless;
    case CHECK_DISTURB:
        return concerned || step->name == CHECK_NO_NAME;
    case CHECK_PUBLISH:
        return concerned;
    case CHECK_SYNCHRONIZE:
        return tally->stored;
    default:
        return step->action == CHECK_POP;
    }
}

static void step_before(CheckTally *tally, CheckAction action)
{
    if (needs_object(action)) {
        gint own = tally->held[CHECK_BEFORE] + (gives_up_reference(action) ? 0 : tally->pooled[CHECK_BEFORE]);
        tally->others = MAX(tally->others, 1 - own);
        // A compiler does not give its last reference away and then retain the object again.
        if (action == CHECK_RETAIN && tally->held[CHECK_BEFORE] > 0)
            tally->given = MIN(tally->given, tally->held[CHECK_BEFORE] - 1);
    }
    if (may_give_away(action))
        tally->given = MIN(tally->given + 1, PLENTY);
    tally->stored |= action == CHECK_STORE;
    if (check_action_counts(action))
        count(tally, CHECK_BEFORE, action);
    if (tally->held[CHECK_BEFORE] < 0) {
        tally->held[CHECK_BEFORE]++;
        tally->held[CHECK_AFTER]++;
        tally->others--;
    }
}

// What the earlier version holds if the later one's count is now zero.
static gint left_over(const CheckTally *tally)
{
    return -check_tally_excess(tally) - tally->pooled[CHECK_AFTER];
}

static CheckOutcome step_after(CheckTally *tally, const CheckStep *step, bool concerned)
{
    bool disturbed = disturbs(tally, step, concerned);
    // Another thread gets one reference. A call may drop them all.
    bool publishes = step->action == CHECK_PUBLISH || step->action == CHECK_SYNCHRONIZE;
    gint fewest = -MIN(tally->given, tally->held[CHECK_BEFORE]);
    if (disturbed && tally->others > fewest)
        tally->others = publishes ? tally->others - 1 : fewest;
    tally->stored &= step->action != CHECK_DISTURB;
    tally->precise |= concerned && step->precise;
    if (concerned && check_action_counts(step->action))
        count(tally, CHECK_AFTER, step->action);
    if (tally->supposed || !(disturbed || step->action == CHECK_RELEASE || step->action == CHECK_CLAIM))
        return CHECK_GO_ON;
    bool can_die = tally->others + tally->held[CHECK_AFTER] + tally->pooled[CHECK_AFTER] <= 0;
    return can_die && left_over(tally) >= 0 ? CHECK_MAY_DIE : CHECK_GO_ON;
}

// A death that supposes a reference given away rests on one retain too many. So a later retain that is followed by a
// store or a call is the likelier one to have been given, and does not count.
static void discount_gifts(CheckTally *tally, CheckAction action)
{
    if (action == CHECK_RETAIN) {
        tally->given = MIN(tally->given + 1, PLENTY);
    } else if (tally->given > 0 && (may_give_away(action) || gives_up_reference(action))) {
        tally->given--;
        tally->held[CHECK_BEFORE] -= may_give_away(action);
    }
}

// Once the object is dead, `held` is all that the earlier version has left of it.
static CheckOutcome step_dead(CheckTally *tally, const CheckStep *step)
{
    if (step->side == CHECK_BEFORE && check_tally_supposes_gift(tally))
        discount_gifts(tally, step->action);
    if (!needs_object(step->action))
        return CHECK_GO_ON;
    if (step->side == CHECK_AFTER) {
        if (tally->phase == CHECK_MISUSED)
            return CHECK_GO_ON;
        tally->phase = CHECK_MISUSED;
        return CHECK_MISUSE;
    }
    // A later plain use excuses nothing: by then the object may have found a new owner.
    if (tally->phase == CHECK_MISUSED && step->action == CHECK_USE)
        return CHECK_GO_ON;
    if (tally->held[CHECK_BEFORE] + (gives_up_reference(step->action) ? 0 : tally->pooled[CHECK_BEFORE]) <= 0)
        return CHECK_RULED_OUT;
    // A precise pair may go from inside an imprecise one, which is then free to shrink.
    if (step->precise && tally->phase == CHECK_OBSERVED && (tally->precise || tally->held[CHECK_BEFORE] == 1))
        tally->phase = CHECK_CUT_SHORT;
    if (check_action_counts(step->action))
        count(tally, CHECK_BEFORE, step->action);
    return CHECK_GO_ON;
}

CheckOutcome check_tally_step(CheckTally *tally, const CheckStep *step, bool concerned)
{
    if (step->action == CHECK_OBSERVE) {
        if (tally->phase != CHECK_FREED || check_tally_supposes_gift(tally) || tally->held[CHECK_BEFORE] <= 0)
            return CHECK_GO_ON;
        tally->phase = CHECK_OBSERVED;
        return CHECK_NOTICE;
    }
    follow_pools(tally, step->side, step->action);
    if (tally->phase != CHECK_ALIVE)
        return concerned ? step_dead(tally, step) : CHECK_GO_ON;
    if (step->side == CHECK_AFTER)
        return step_after(tally, step, concerned);
    if (concerned)
        step_before(tally, step->action);
    return CHECK_GO_ON;
}

CheckTally check_tally_suppose(CheckTally *tally, bool in_pool)
{
    tally->supposed = true;
    return (CheckTally){
        .phase = CHECK_FREED,
        .precise = tally->precise,
        .others = -(tally->held[CHECK_AFTER] + tally->pooled[CHECK_AFTER] > 0),
        .held[CHECK_BEFORE] = left_over(tally),
        .pooled[CHECK_BEFORE] = MAX(tally->pooled[CHECK_BEFORE], in_pool),
        .pools[CHECK_BEFORE] = tally->pools[CHECK_BEFORE],
        .handed[CHECK_BEFORE] = tally->handed[CHECK_BEFORE],
    };
}

void check_tally_widen(CheckTally *tally)
{
    if (tally->phase == CHECK_ALIVE) {
        gint surplus = MAX(MIN(tally->held[CHECK_BEFORE], tally->held[CHECK_AFTER]) - PLENTY - tally->given, 0);
        tally->held[CHECK_BEFORE] -= surplus;
        tally->held[CHECK_AFTER] -= surplus;
        tally->others = MIN(tally->others, PLENTY);
    } else {
        tally->held[CHECK_BEFORE] = MIN(tally->held[CHECK_BEFORE], PLENTY);
    }
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        tally->pooled[side] = MIN(tally->pooled[side], 1 + tally->handed[side]);
        tally->pools[side] = MIN(tally->pools[side], PLENTY);
    }
}
