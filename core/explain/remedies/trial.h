// What one run of the optimizer means for the search for remedies.
#pragma once

#include "core/journal/journal.h"
#include "core/result/result.h"

typedef struct ExplainTrial ExplainTrial;

// Whose obstacles to look at.
typedef enum {
    EXPLAIN_SCOPE_GROUP, // the calls that the walks linked with this one
    EXPLAIN_SCOPE_ROOT,  // all calls on its pointer, since one pair can keep another alive or take its partner
    EXPLAIN_SCOPE_ALL,   // every call, since an outer pair gets its round only if the last set accepted is deleted
} ExplainScope;

// Runs the optimizer with the result's assumptions and then `extra`. Trials save time by taking turns with one full
// journal, `scratch`.
ExplainTrial *explain_trial_new(const Result *result, const GArray *extra, Journal *scratch);
void explain_trial_free(ExplainTrial *trial);

// How many retains and releases the result has.
guint explain_trial_total(const ExplainTrial *trial);
// How many of those are plain retains.
guint explain_trial_retains(const ExplainTrial *trial);
// Whether a loaded call was deleted with its set, and nothing put in its place.
bool explain_trial_deletes(const ExplainTrial *trial, IrValueId call);
// ArcAssumption, by rising instruction: each that would remove a use or decrement which blocks
// the calls in scope. None of them touches a runtime call but to make a release imprecise.
GArray *explain_trial_candidates(const ExplainTrial *trial, IrValueId call, ExplainScope scope);

// Orders ArcAssumptions by instruction.
int explain_compare_assumptions(gconstpointer a, gconstpointer b);
