// What would remove a call: the smallest sets of assumptions under which the optimizer does, and changes to the source.
#pragma once

#include "core/result/result.h"

#include <gio/gio.h>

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
    char *versions;   // sentences on the versions of LLVM that give the call another fate; or NULL
    // ResultRemedy that nothing suggests are true, such as dropping a call. Sought only on request.
    GArray *what_ifs;
    bool what_ifs_cut_short;
} ResultRemedies;

typedef enum { RESULT_PLAUSIBLE_REMEDIES, RESULT_WITH_WHAT_IFS } ResultRemedyKind;

// Empty unless the call is a kept or moved retain or release. NULL only when cancelled; `cancellable` may be NULL.
ResultRemedies *result_remedies(const Result *result, const ResultVerdict *verdict, GCancellable *cancellable);
// The ResultRemedies of each verdict, in order. The calls share one bound on the search.
GPtrArray *result_all_remedies(const Result *result, ResultRemedyKind kind);
void result_remedies_free(ResultRemedies *remedies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultRemedies, result_remedies_free)

// What every view says after the remedies, or NULL.
const char *result_remedies_caveat(const ResultRemedies *remedies);
