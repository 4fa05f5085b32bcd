// The search upward for the one instruction that every path meets first.
#pragma once

#include "core/arc/run.h"

typedef enum {
    ARC_FIND_USE,
    ARC_FIND_COUNT_CHANGE,
    ARC_FIND_POOL_BOUNDARY,
    ARC_FIND_FUSION,
    ARC_FIND_RV_FUSION,
} ArcSearch;

// The sole blocker above `start`, which the pointer's definition always is if reached. IR_NO_VALUE when paths end
// at different ones or at none, or when control can leave between the blocker and `start`.
IrValueId arc_sole_blocker(ArcRun *run, ArcSearch search, IrValueId start, IrValueId pointer);
