// Liveness of values and branch conditions in the product program. It lets a search stop early and skip infeasible
// paths.
#pragma once

#include "core/check/product.h"

enum { CHECK_MAX_CONDITIONS = 32 };

// Each `_end` is the index of the first step from which no such step can be reached, even round a loop.
typedef struct {
    guint changes_end;     // of changed steps on it, or on a phi or select that it flows into
    guint uses_end;        // of all steps that read it
    guint segment;         // where it is defined; the entry for a parameter or a constant
    guint step;            // the first that follows its definition
    bool is_phi_or_select; // so it only passes on other objects
} CheckValueLiveness;

// What is known on the edge that enters a segment. Conditions that are tested more than once have a bit each.
typedef struct {
    bool infeasible;         // the branch's condition is a constant that selects the other edge
    CheckValueNumber null;   // a value that is nil whenever the edge is taken
    guint32 if_true;         // the bit of a condition that is true on the edge
    guint32 if_false;        // the bit of one that is false
    guint32 live_conditions; // those that the segment does not redefine and that may be tested again
} CheckSegmentGuard;

typedef struct {
    CheckValueLiveness *values;
    CheckSegmentGuard *guards;
    guint n_conditions;
} CheckLiveness;

CheckLiveness *check_liveness_new(const CheckProduct *product);
void check_liveness_free(CheckLiveness *liveness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckLiveness, check_liveness_free)
