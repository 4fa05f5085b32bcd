// Follows one object along every path of the product program. Paths that reach a point in the same state are merged.
#pragma once

#include "core/check/liveness.h"

typedef enum {
    CHECK_FROM_DEFINITION, // quick, but the paths of its findings do not start at the entry
    CHECK_FROM_ENTRY,
    CHECK_WITH_CONDITIONS, // from the entry, and a condition that is tested twice gives the same answer twice
} CheckPrecision;

typedef struct {
    const CheckProduct *product;
    const CheckLiveness *liveness;
    gint64 budget;       // steps left for the whole function
    GHashTable *cleared; // states from which an earlier search followed every path, and met no fault; or NULL
} CheckSearchContext;

void check_search_context_clear(CheckSearchContext *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckSearchContext, check_search_context_clear)

// Appends at most one CheckFinding of each kind, on a short path. Returns NULL when every path was followed, and
// otherwise a clause that says why not.
const char *check_search(CheckSearchContext *context, CheckValueNumber object, CheckPrecision precision,
                         GArray *findings);
