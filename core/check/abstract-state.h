// The references to one object, in both versions, at one point of a path.
//
// The function's own references are counted exactly. Of everyone else's there is only a lower bound: any call that may
// release can drop them all, and any use by the earlier version shows that someone still has one. When that bound lets
// the object die in the later version, a second tally goes on from the supposition that it did.
#pragma once

#include "core/check/product.h"

typedef enum {
    CHECK_ALIVE,            // nothing is supposed
    CHECK_FREED,            // the later version has let the object die
    CHECK_FREED_OBSERVABLY, // and has since done something that could tell
    CHECK_FREED_EARLY,      // and only then does the earlier version reach a precise release
    CHECK_USED_AFTER_FREE,  // or it has used the dead object
} CheckPhase;

// Every field is as wide as the others, so that tallies compare bytewise.
typedef struct {
    CheckPhase phase;
    gint owned[CHECK_N_SIDES];        // the earlier version's is never negative: what it releases, it owned
    gint autoreleased[CHECK_N_SIDES]; // autoreleased, and alive until the pool is popped
    gint pool_depth[CHECK_N_SIDES];   // pushed since
    gboolean pending_rv[CHECK_N_SIDES];
    gint other_owners;
    gint maybe_consumed;   // how many held references may have gone to memory or to a callee
    gboolean stored;       // in memory, since the last call
    gboolean precise;      // the later version has made a precise release
    gboolean free_assumed; // a death has been supposed since the counts last changed
} CheckAbstractState;

#define CHECK_INITIAL_STATE ((CheckAbstractState){.other_owners = 1})

typedef enum {
    CHECK_CONTINUE,
    CHECK_MAY_BE_FREED,    // here, in the later version: see check_tally_suppose()
    CHECK_USE_AFTER_FREE,  // the later version uses the dead object
    CHECK_FREE_OBSERVABLE, // it could tell here that the object is dead
    CHECK_INFEASIBLE,      // the supposition would make the earlier version wrong too
} CheckOutcome;

// `concerned` is whether the step's name stands for the object.
CheckOutcome check_state_transfer(CheckAbstractState *state, const CheckStep *step, bool on_object);
// The tally in which the object has just died. `in_pool` supposes too that a callee had autoreleased it.
CheckAbstractState check_state_assume_freed(CheckAbstractState *state, bool in_pool);
// Forgets what only grows with each trip round a loop, so that trips come to an end.
void check_state_widen(CheckAbstractState *state);

// Whether a dead object's death needs one of the function's references to have gone to memory or to a callee.
static inline bool check_state_assumes_consumed(const CheckAbstractState *state)
{
    return state->other_owners < 0;
}

// How many more references the later version has.
static inline gint check_state_excess(const CheckAbstractState *state)
{
    return state->owned[CHECK_AFTER] - state->owned[CHECK_BEFORE];
}
