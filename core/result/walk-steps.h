// A walk retraced. The journal holds only changes; this fills in the instructions that changed nothing.
#pragma once

#include "core/journal/journal.h"
#include "core/result/position.h"

typedef struct {
    ResultPosition position; // entering, at an instruction or leaving; its step ends the move's changes
    JournalStep first;       // the first of those changes
    JournalStep visit;
} ResultWalkStep;

// The ResultWalkSteps of the visit at a step: entering, each instruction, and leaving unless the walk was abandoned.
// Returns the step after them.
JournalStep result_retrace_visit(const Result *result, JournalWalk walk, JournalStep visit, GArray *moves);

static inline bool result_is_walk(JournalPhase phase)
{
    return phase == JOURNAL_PHASE_BOTTOM_UP || phase == JOURNAL_PHASE_TOP_DOWN;
}

static inline JournalWalk result_walk_of(JournalPhase phase)
{
    return phase == JOURNAL_PHASE_BOTTOM_UP ? JOURNAL_BOTTOM_UP : JOURNAL_TOP_DOWN;
}
