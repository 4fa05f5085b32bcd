// What is known of one object's references, in both versions, at one point of a path.
//
// The function's own references are counted exactly. Of other owners' there is only a lower bound: any call that may
// release can drop them all, and any use by the earlier version shows that someone still has one. Where that bound lets
// the later version free the object, the search forks, and one branch assumes that it did.
#pragma once

#include "core/check/product.h"

typedef enum {
    CHECK_ALIVE,            // no free is assumed
    CHECK_FREED,            // the later version is assumed to have freed it
    CHECK_FREED_OBSERVABLY, // and has since accessed memory that the dealloc could change
    CHECK_FREED_EARLY,      // and the earlier version's precise release comes after that
    CHECK_USED_AFTER_FREE,  // or has since used the object
} CheckPhase;

// All fields have one width, so there is no padding and states compare bytewise.
typedef struct {
    CheckPhase phase;
    gint owned[CHECK_N_SIDES];          // never negative before: what it releases, it owned
    gint autoreleased[CHECK_N_SIDES];   // alive until the pool is popped
    gint pool_depth[CHECK_N_SIDES];     // pools pushed since the last autorelease
    gboolean pending_rv[CHECK_N_SIDES]; // an autoreleaseRV that a retainRV can still cancel
    gint other_owners;                  // a lower bound on their references
    gint maybe_consumed;                // how many owned references memory or a callee may have taken
    gboolean stored;                    // in memory, since the last call
    gboolean precise;                   // the later version has made a precise release
    gboolean free_assumed;              // the search has forked since the counts last changed
} CheckAbstractState;

#define CHECK_INITIAL_STATE ((CheckAbstractState){.other_owners = 1})

typedef enum {
    CHECK_CONTINUE,
    CHECK_MAY_BE_FREED,    // by this step of the later version: see check_state_assume_freed()
    CHECK_USE_AFTER_FREE,  // the later version uses the freed object
    CHECK_FREE_OBSERVABLE, // this step could show that the object was freed
    CHECK_INFEASIBLE,      // the assumed free would make the earlier version wrong too
} CheckOutcome;

// The transfer function. `on_object` is whether the step's operand points to the object.
CheckOutcome check_state_transfer(CheckAbstractState *state, const CheckStep *step, bool on_object);
// The state in which the object has just been freed. `in_pool` also assumes that a callee had autoreleased it.
CheckAbstractState check_state_assume_freed(CheckAbstractState *state, bool in_pool);
// Caps the counts that grow with each iteration of a loop, so that the search reaches a fixed point.
void check_state_widen(CheckAbstractState *state);

// Whether the assumed free requires that memory or a callee took over one of the function's references.
static inline bool check_state_assumes_consumed(const CheckAbstractState *state)
{
    return state->other_owners < 0;
}

// How many more references the later version has.
static inline gint check_state_excess(const CheckAbstractState *state)
{
    return state->owned[CHECK_AFTER] - state->owned[CHECK_BEFORE];
}
