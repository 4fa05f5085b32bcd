// A moment of a run. Plain data that is the same whenever the same IR is optimized, so views and decks may store it.
#pragma once

#include "core/explain/explanation.h"

typedef enum {
    EXPLAIN_AT_RESULT, // so that a zeroed position is the result
    EXPLAIN_AT_INPUT,
    EXPLAIN_AT_STAGE,       // a stage begins
    EXPLAIN_AT_ENTERING,    // a walk has entered a block and merged its neighbours' states
    EXPLAIN_AT_INSTRUCTION, // it has passed an instruction
    EXPLAIN_AT_LEAVING,     // it has checked the block's far edges
    EXPLAIN_AT_DECISION,    // a rule or a set was decided
    EXPLAIN_AT_EDIT,        // the function has changed
    EXPLAIN_N_MOMENTS,
} ExplainMoment;

typedef struct {
    ExplainMoment moment;
    JournalStep step;      // the events before it have happened; read it through explain_position_step()
    IrValueId instruction; // for EXPLAIN_AT_INSTRUCTION; otherwise zero
} ExplainPosition;

#define EXPLAIN_INPUT ((ExplainPosition){.moment = EXPLAIN_AT_INPUT})
#define EXPLAIN_RESULT ((ExplainPosition){.moment = EXPLAIN_AT_RESULT})

// The step to replay to, for journal_replay(), explanation_exists_at() and explain_diff_new().
JournalStep explain_position_step(const Explanation *explanation, ExplainPosition position);
bool explain_position_equal(ExplainPosition a, ExplainPosition b);

// "input", "result", "instruction:14:3".
char *explain_position_to_string(ExplainPosition position);
// Checks the syntax only: explain_timeline_seek() turns any position into a real one.
bool explain_position_parse(const char *text, ExplainPosition *position);
