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
// clang-format off
#define TRANSITIONS(ROW) \
    ROW(JOURNAL_TOP_DOWN, NONE, JOURNAL_ON_RETAIN, RETAIN, JOURNAL_OPEN, false) \
    ROW(JOURNAL_TOP_DOWN, RETAIN, JOURNAL_ON_DECREMENT, CAN_RELEASE, JOURNAL_ADVANCE, true) \
    ROW(JOURNAL_TOP_DOWN, CAN_RELEASE, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, false) \
    ROW(JOURNAL_TOP_DOWN, ANY, JOURNAL_ON_RELEASE, NONE, JOURNAL_CLOSE, false) \
    ROW(JOURNAL_TOP_DOWN, ANY, JOURNAL_ON_CONFLICT, NONE, JOURNAL_LOSE, false) \
    ROW(JOURNAL_BOTTOM_UP, NONE, JOURNAL_ON_IMPRECISE_RELEASE, MOVABLE, JOURNAL_OPEN, false) \
    ROW(JOURNAL_BOTTOM_UP, NONE, JOURNAL_ON_PRECISE_RELEASE, STOP, JOURNAL_OPEN, true) \
    ROW(JOURNAL_BOTTOM_UP, MOVABLE, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, true) \
    ROW(JOURNAL_BOTTOM_UP, MOVABLE, JOURNAL_ON_HANDSHAKE, STOP, JOURNAL_ADVANCE, true) \
    ROW(JOURNAL_BOTTOM_UP, STOP, JOURNAL_ON_USE, USE, JOURNAL_ADVANCE, false) \
    ROW(JOURNAL_BOTTOM_UP, USE, JOURNAL_ON_DECREMENT, CAN_RELEASE, JOURNAL_ADVANCE, false) \
    ROW(JOURNAL_BOTTOM_UP, ANY, JOURNAL_ON_RETAIN, NONE, JOURNAL_CLOSE, false) \
    ROW(JOURNAL_BOTTOM_UP, ANY, JOURNAL_ON_CONFLICT, NONE, JOURNAL_LOSE, false)
// clang-format on

#define IN_ORDER(walk, from, input, ...) &journal_transitions[walk][from][input],
#define BY_INDEX(walk, from, input, ...) [walk][from][input] = {walk, from, input, __VA_ARGS__},

const JournalTransition journal_transitions[JOURNAL_N_WALKS][JOURNAL_N_STATES + 1][JOURNAL_N_INPUTS] = {
    TRANSITIONS(BY_INDEX)};
static const JournalTransition *const transitions[] = {TRANSITIONS(IN_ORDER)};

guint journal_n_transitions(void)
{
    return G_N_ELEMENTS(transitions);
}

const JournalTransition *journal_nth_transition(guint index)
{
    return transitions[index];
}

static bool leaves(const JournalTransition *transition, JournalWalk walk, JournalState from)
{
    return transition->walk == walk && (transition->from == from || (transition->from == ANY && from != NONE));
}

const JournalTransition *journal_transition_of(JournalWalk walk, const JournalChange *change)
{
    for (guint i = 0; i < G_N_ELEMENTS(transitions); i++) {
        if (leaves(transitions[i], walk, change->before) && transitions[i]->kind == change->kind &&
            transitions[i]->to == journal_state_after(change))
            return transitions[i];
    }
    return NULL;
}
