// What would remove a call: the smallest sets of assumptions under which the optimizer does.
#pragma once

#include "core/result/verdict.h"

typedef struct {
    GArray *assumptions; // ArcAssumption, to make on top of the result's own
    char *summary;       // the condition that the user must know to be true: "flush() only reads memory"
    guint saved;         // how many fewer retains and releases the function then has
} ResultRemedy;

// A change to the source that removes the call by itself.
typedef struct {
    char *summary;
    char *risk;
} ResultAdvice;

typedef struct {
    GArray *remedies; // ResultRemedy that could be true, each confirmed by running the optimizer; the smallest first
    GArray *advice;   // ResultAdvice
    bool cut_short;   // the search reached its bound, so there may be others
} ResultRemedies;

// Remembers its trial runs, so that the calls of one function share them. One thread at a time may use it.
typedef struct ExplainRemedySearch ExplainRemedySearch;

// Bounds the work for all of a function's calls together, counted in instructions optimized and not in time, so
// that the same questions always get the same answers. `result` must outlive it.
ExplainRemedySearch *explain_remedy_search_new(const Result *result);
void explain_remedy_search_free(ExplainRemedySearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainRemedySearch, explain_remedy_search_free)

// Empty unless the call is a kept or moved retain or release. NULL only when cancelled; `cancellable` may be NULL.
ResultRemedies *explain_remedy_search_run(ExplainRemedySearch *search, const ResultVerdict *verdict,
                                          GCancellable *cancellable);
// Instead, the sets that remove the call but that nothing suggests are true, such as dropping a call. No advice.
ResultRemedies *explain_remedy_search_what_ifs(ExplainRemedySearch *search, const ResultVerdict *verdict);
// A search of its own for one call, on any thread.
ResultRemedies *result_remedies(const Result *result, const ResultVerdict *verdict, GCancellable *cancellable);
void result_remedies_free(ResultRemedies *remedies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultRemedies, result_remedies_free)

// An assumption as a condition: "flush() only reads memory".
char *explain_assumption(const IrModule *module, const IrFunction *input, ArcAssumption assumption);
