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
// NULL where the input leaves the state as it is.
const JournalTransition *journal_transition(JournalWalk walk, JournalState from, JournalInput input);
// The one that a change took. NULL for a merge, a flag or a miss.
const JournalTransition *journal_transition_of(JournalWalk walk, const JournalChange *change);
