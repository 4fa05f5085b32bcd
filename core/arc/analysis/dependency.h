// LLVM's findSingleDependency: the upward search for the one instruction that every path reaches first.
#pragma once

#include "core/arc/run.h"

typedef enum {
    ARC_DEPENDENCE_USE,
    ARC_DEPENDENCE_COUNT_CHANGE,
    ARC_DEPENDENCE_POOL_BOUNDARY,
    ARC_DEPENDENCE_FUSION,
    ARC_DEPENDENCE_RV_FUSION,
} ArcDependenceKind;

// The first dependency on every path upward from `start`; the pointer's definition always counts as one. IR_NO_VALUE
// when paths end at different ones or at none, or when control can leave between the dependency and `start`.
IrValueId arc_find_single_dependency(ArcRun *run, ArcDependenceKind search, IrValueId start, IrValueId pointer);
