// The stable names of reasons and states.
#include "core/journal/event.h"

const char *journal_reason_name(JournalReason reason)
{
    static const char *const names[REASON_COUNT] = {
#define JOURNAL_REASON(id, name, ...) [REASON_##id] = (name),
#include "core/journal/reasons.def"
#undef JOURNAL_REASON
    };
    return names[reason];
}

const char *journal_state_name(JournalState state)
{
    static const char *const names[JOURNAL_N_STATES] = {
        [JOURNAL_STATE_NONE] = "None",
        [JOURNAL_STATE_RETAIN] = "Retain",
        [JOURNAL_STATE_CAN_RELEASE] = "CanRelease",
        [JOURNAL_STATE_USE] = "Use",
        [JOURNAL_STATE_STOP] = "Stop",
        [JOURNAL_STATE_MOVABLE_RELEASE] = "MovableRelease",
    };
    return names[state];
}

const char *journal_outcome_name(JournalOutcome outcome)
{
    static const char *const names[] = {
        [JOURNAL_SET_REJECTED] = "rejected", [JOURNAL_SET_DELETED] = "deleted", [JOURNAL_SET_MOVED] = "moved"};
    return names[outcome];
}
