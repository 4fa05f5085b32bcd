// The references to one object, in both versions, at one point of a path.
//
// The function's own references are counted exactly. Of everyone else's there is only a lower bound: any call that may
// release can drop them all, and any use by the earlier version shows that someone still has one. When that bound lets
// the object die in the later version, a second tally goes on from the supposition that it did.
#pragma once

#include "core/check/plan.h"

typedef enum {
    CHECK_ALIVE,     // nothing is supposed
    CHECK_FREED,     // the later version has let the object die
    CHECK_OBSERVED,  // and has since done something that could tell
    CHECK_CUT_SHORT, // and only then does the earlier version reach a precise release
    CHECK_MISUSED,   // or it has used the dead object
} CheckPhase;

// Every field is as wide as the others, so that tallies compare bytewise.
typedef struct {
    CheckPhase phase;
    gint held[CHECK_N_SIDES];   // the earlier version's is never negative: what it releases, it owned
    gint pooled[CHECK_N_SIDES]; // autoreleased, and alive until the pool is popped
    gint pools[CHECK_N_SIDES];  // pushed since
    gboolean handed[CHECK_N_SIDES];
    gint others;
    gint given;        // how many held references may have gone to memory or to a callee
    gboolean stored;   // in memory, since the last call
    gboolean precise;  // the later version has made a precise release
    gboolean supposed; // a death has been supposed since the counts last changed
} CheckTally;

#define CHECK_NEW_TALLY ((CheckTally){.others = 1})

typedef enum {
    CHECK_GO_ON,
    CHECK_MAY_DIE,   // here, in the later version: see check_tally_suppose()
    CHECK_MISUSE,    // the later version uses the dead object
    CHECK_NOTICE,    // it could tell here that the object is dead
    CHECK_RULED_OUT, // the supposition would make the earlier version wrong too
} CheckOutcome;

// `concerned` is whether the step's name stands for the object.
CheckOutcome check_tally_step(CheckTally *tally, const CheckStep *step, bool concerned);
// The tally in which the object has just died. `in_pool` supposes too that a callee had autoreleased it.
CheckTally check_tally_suppose(CheckTally *tally, bool in_pool);
// Forgets what only grows with each trip round a loop, so that trips come to an end.
void check_tally_widen(CheckTally *tally);

// Whether a dead object's death needs one of the function's references to have gone to memory or to a callee.
static inline bool check_tally_supposes_gift(const CheckTally *tally)
{
    return tally->others < 0;
}

// How many more references the later version has.
static inline gint check_tally_excess(const CheckTally *tally)
{
    return tally->held[CHECK_AFTER] - tally->held[CHECK_BEFORE];
}
