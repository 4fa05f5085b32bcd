// What lies ahead of each step, so that a walk can stop early and leave out paths that cannot happen.
#pragma once

#include "core/check/plan.h"

enum { CHECK_MAX_CONDITIONS = 32 };

// A horizon is a step from which on no path meets the thing again.
typedef struct {
    guint change_horizon;  // a changed step of this name, or of a phi or select that it reaches
    guint mention_horizon; // any step that reads the name
    guint trace;           // where it is defined; the entry for a parameter or a constant
    guint step;            // the first that follows its definition
    bool is_choice;        // a phi or a select, which makes no object of its own
} CheckNameOutlook;

// A trace's place in the branches. Conditions that are tested more than once have a bit each.
typedef struct {
    bool impossible;    // the edge that leads to it has a constant condition against it
    CheckName null;     // a name that is nil whenever that edge is taken
    guint32 if_true;    // the condition that holds on that edge
    guint32 if_false;   // the one that does not
    guint32 remembered; // the conditions that keep their value through it and may be tested again
} CheckTraceOutlook;

typedef struct {
    CheckNameOutlook *names;
    CheckTraceOutlook *traces;
    guint n_conditions;
} CheckOutlook;

CheckOutlook *check_outlook_new(const CheckPlan *plan);
void check_outlook_free(CheckOutlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckOutlook, check_outlook_free)
