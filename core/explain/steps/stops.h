// Every position of a run, with the events that lead to it. Timelines and stories choose among these.
#pragma once

#include "core/explain/steps/timeline.h"
#include "core/journal/journal.h"

typedef struct {
    ResultPosition position;
    JournalStep stage; // the stage's event, or JOURNAL_NO_STEP for the input and the result
    JournalStep cause; // the block's visit in a walk; otherwise the decision, set or stage
    JournalStep first; // its own event, or the first of its changes
} ExplainStop;

// ExplainStop, in order. Calls that only gain tail or nounwind make no stop.
GArray *explain_stops(const Result *result);
// The index of a position, or of the nearest stop before it.
guint explain_stops_find(const Result *result, const GArray *stops, ResultPosition position);
// The index of the first stop at which an event has happened.
guint explain_stops_after(const GArray *stops, JournalStep event);

// The change that matters most at a stop of a walk, to `root` unless that is IR_NO_VALUE; or JOURNAL_NO_STEP.
JournalStep explain_stop_change(const Result *result, const ExplainStop *stop, IrValueId root);
// Leaves `stage` at zero, since that is a timeline's own.
ExplainSpot explain_stop_spot(const Result *result, const ExplainStop *stop, IrValueId root);

static inline const ExplainStop *explain_stop(const GArray *stops, guint index)
{
    return &g_array_index(stops, ExplainStop, index);
}

static inline bool explain_stop_is_move(const ExplainStop *stop)
{
    return stop->position.moment >= RESULT_AT_ENTERING && stop->position.moment <= RESULT_AT_LEAVING;
}
