// Both versions as one program of steps, so that a single walk runs them side by side.
#pragma once

#include "core/check/align.h"
#include "core/check/effects.h"

typedef struct {
    CheckAction action;
    CheckSide side;
    bool changed;  // the other version does not do the same at this point
    bool harmless; // a release that only undoes a retain just made, so it frees nothing
    bool precise;  // a release that the object must live to see
    CheckName name;
    CheckName sources[2]; // of a select; a phi has the first
    IrValueId instruction;
} CheckStep;

typedef struct {
    const CheckAlignment *alignment;
    GArray *steps;  // CheckStep, trace after trace
    guint *offsets; // by trace, and one more: its first step
} CheckPlan;

// Borrows the alignment.
CheckPlan *check_plan_new(const CheckAlignment *alignment);
void check_plan_free(CheckPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckPlan, check_plan_free)

static inline const CheckStep *check_step(const CheckPlan *plan, guint index)
{
    return &g_array_index(plan->steps, CheckStep, index);
}

static inline const CheckTrace *check_trace(const CheckPlan *plan, guint index)
{
    return &g_array_index(plan->alignment->traces, CheckTrace, index);
}
