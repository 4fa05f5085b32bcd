// The part of LLVM's BasicAA that reads the separate_storage bundles of llvm.assume.
#pragma once

#include "core/arc/run.h"

// Whether an assumption that holds where either pointer is defined puts the two in different allocations.
bool arc_assumed_separate(ArcRun *run, IrValueId a, IrValueId b);
