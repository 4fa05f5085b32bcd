// LLVM's TopDownPtrState and BottomUpPtrState, as far as they choose the next state.
#include "core/journal/transitions.h"

#define NONE JOURNAL_STATE_NONE
#define RETAIN JOURNAL_STATE_RETAIN
#define CAN_RELEASE JOURNAL_STATE_CAN_RELEASE
#define USE JOURNAL_STATE_USE
#define STOP JOURNAL_STATE_STOP
#define MOVABLE JOURNAL_STATE_MOVABLE_RELEASE
#define ANY JOURNAL_ANY_OPEN_STATE

// A call that opens a sequence is a conflict for one that is open already, so it always starts from None.
static const JournalTransition transitions[] = {
    {JOURNAL_TOP_DOWN, NONE, JOURNAL_ON_RETAIN, RETAIN, JOURNAL_OPEN, false},
    {JOURNAL_TOP_DOWN, RETAIN, JOURNAL_ON_DECREMENT, CAN_RELEASE, JOURNAL_ADVANCE, true},
    {JOURNAL_TOP_DOWN, CAN_RELEASE, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, false},
    {JOURNAL_TOP_DOWN, ANY, JOURNAL_ON_RELEASE, NONE, JOURNAL_CLOSE, false},
    {JOURNAL_TOP_DOWN, ANY, JOURNAL_ON_CONFLICT, NONE, JOURNAL_LOSE, false},

    {JOURNAL_BOTTOM_UP, NONE, JOURNAL_ON_IMPRECISE_RELEASE, MOVABLE, JOURNAL_OPEN, false},
    {JOURNAL_BOTTOM_UP, NONE, JOURNAL_ON_PRECISE_RELEASE, STOP, JOURNAL_OPEN, true},
    {JOURNAL_BOTTOM_UP, MOVABLE, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, true},
    {JOURNAL_BOTTOM_UP, MOVABLE, JOURNAL_ON_HANDSHAKE, STOP, JOURNAL_ADVANCE, true},
    {JOURNAL_BOTTOM_UP, STOP, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, false},
    {JOURNAL_BOTTOM_UP, USE, JOURNAL_ON_DECREMENT, CAN_RELEASE, JOURNAL_ADVANCE, false},
    {JOURNAL_BOTTOM_UP, ANY, JOURNAL_ON_RETAIN, NONE, JOURNAL_CLOSE, false},
    {JOURNAL_BOTTOM_UP, ANY, JOURNAL_ON_CONFLICT, NONE, JOURNAL_LOSE, false},
};

guint journal_n_transitions(void)
{
    return G_N_ELEMENTS(transitions);
}

const JournalTransition *journal_nth_transition(guint index)
{
    return &transitions[index];
}

static bool leaves(const JournalTransition *transition, JournalWalk walk, JournalState from)
{
    return transition->walk == walk && (transition->from == from || (transition->from == ANY && from != NONE));
}

const JournalTransition *journal_transition(JournalWalk walk, JournalState from, JournalInput input)
{
    for (guint i = 0; i < G_N_ELEMENTS(transitions); i++) {
        if (transitions[i].input == input && leaves(&transitions[i], walk, from))
            return &transitions[i];
    }
    return NULL;
}

const JournalTransition *journal_transition_of(JournalWalk walk, const JournalChange *change)
{
    for (guint i = 0; i < G_N_ELEMENTS(transitions); i++) {
        if (leaves(&transitions[i], walk, change->before) && transitions[i].kind == change->kind &&
            transitions[i].to == journal_state_after(change))
            return &transitions[i];
    }
    return NULL;
}
