// A moment of a run. Plain data that is the same whenever the same IR is optimized, so views may store it.
#pragma once

#include "core/result/result.h"

typedef enum {
    RESULT_AT_OUTPUT, // so that a zeroed position is the result
    RESULT_AT_INPUT,
    RESULT_AT_STAGE,       // a stage begins
    RESULT_AT_ENTERING,    // a walk has entered a block and merged its neighbours' states
    RESULT_AT_INSTRUCTION, // it has passed an instruction
    RESULT_AT_LEAVING,     // it has checked the block's successor edges, or bottom-up its predecessor edges
    RESULT_AT_DECISION,    // a rule or a set was decided
    RESULT_AT_EDIT,        // the function has changed
    RESULT_N_MOMENTS,
} ResultMoment;

typedef struct {
    ResultMoment moment;
    JournalStep step;      // the events before it have happened; read it through result_position_step()
    IrValueId instruction; // for RESULT_AT_INSTRUCTION; otherwise zero
} ResultPosition;

#define RESULT_INPUT ((ResultPosition){.moment = RESULT_AT_INPUT})
#define RESULT_OUTPUT ((ResultPosition){.moment = RESULT_AT_OUTPUT})

// The step to replay to, for journal_replay(), result_exists_at() and result_diff_new().
JournalStep result_position_step(const Result *result, ResultPosition position);
// The last step at which the function is still as it is at a position.
JournalStep result_next_edit(const Result *result, ResultPosition position);
bool result_position_equal(ResultPosition a, ResultPosition b);

// "input", "result", "instruction" and so on.
const char *result_moment_name(ResultMoment moment);
// As decks of format 1 have it: "instruction:14:3". Checks the syntax only: explain_timeline_seek() turns any position
// into a real one.
bool result_position_parse(const char *text, ResultPosition *position);
