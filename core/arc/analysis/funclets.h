// LLVM's colorEHFunclets: which exception funclet each block belongs to.
#pragma once

#include "core/arc/run.h"

// The catchpad or cleanuppad that a call in `block` must name, or IR_NO_VALUE.
IrValueId arc_funclet_of(ArcRun *run, IrBlockId block);
