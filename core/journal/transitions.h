// The two walks' state machines, as one table. The optimizer follows it, and pictures draw it.
#pragma once

#include "core/journal/event.h"

// What an instruction, or the CFG, is to one root.
typedef enum IR_SMALL {
    JOURNAL_ON_RETAIN,
    JOURNAL_ON_RELEASE, // top-down, of either kind
    JOURNAL_ON_IMPRECISE_RELEASE,
    JOURNAL_ON_PRECISE_RELEASE,
    JOURNAL_ON_DECREMENT,
    JOURNAL_ON_USE,
    JOURNAL_ON_HANDSHAKE, // a retainRV whose producer uses the root
    JOURNAL_ON_CONFLICT,  // any reason to give a sequence up
    JOURNAL_N_INPUTS,
} JournalInput;

// As a transition's `from`: every state but None.
#define JOURNAL_ANY_OPEN_STATE JOURNAL_N_STATES

typedef struct {
    JournalWalk walk;
    JournalState from;
    JournalInput input;
    JournalState to;
    JournalChangeKind kind; // OPEN, ADVANCE, CLOSE or LOSE
    bool makes_point;       // an insertion point
} JournalTransition;

guint journal_n_transitions(void);
const JournalTransition *journal_nth_transition(guint index);
// The one that a change took. NULL for a merge, a flag or a miss.
const JournalTransition *journal_transition_of(JournalWalk walk, const JournalChange *change);

// By walk, `from` and input. Where there is no transition, the entry leads from None to None.
extern const JournalTransition journal_transitions[JOURNAL_N_WALKS][JOURNAL_N_STATES + 1][JOURNAL_N_INPUTS];

// NULL where the input leaves the state as it is.
static inline const JournalTransition *journal_transition(JournalWalk walk, JournalState from, JournalInput input)
{
    const JournalTransition *own = &journal_transitions[walk][from][input];
    const JournalTransition *any = &journal_transitions[walk][JOURNAL_ANY_OPEN_STATE][input];
    if (own->from != own->to)
        return own;
    return from != JOURNAL_STATE_NONE && any->from != any->to ? any : NULL;
}
