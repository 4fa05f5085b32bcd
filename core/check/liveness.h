// What lies ahead of each step, so that a walk can stop early and leave out paths that cannot happen.
#pragma once

#include "core/check/product.h"

enum { CHECK_MAX_CONDITIONS = 32 };

// A horizon is a step from which on no path meets the thing again.
typedef struct {
    guint changes_end;     // a changed step of this name, or of a phi or select that it reaches
    guint uses_end;        // any step that reads the name
    guint segment;         // where it is defined; the entry for a parameter or a constant
    guint step;            // the first that follows its definition
    bool is_phi_or_select; // a phi or a select, which makes no object of its own
} CheckValueLiveness;

// A trace's place in the branches. Conditions that are tested more than once have a bit each.
typedef struct {
    bool infeasible;         // the edge that leads to it has a constant condition against it
    CheckValueNumber null;   // a name that is nil whenever that edge is taken
    guint32 if_true;         // the condition that holds on that edge
    guint32 if_false;        // the one that does not
    guint32 live_conditions; // the conditions that keep their value through it and may be tested again
} CheckSegmentGuard;

typedef struct {
    CheckValueLiveness *values;
    CheckSegmentGuard *guards;
    guint n_conditions;
} CheckLiveness;

CheckLiveness *check_liveness_new(const CheckProduct *product);
void check_liveness_free(CheckLiveness *liveness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckLiveness, check_liveness_free)
