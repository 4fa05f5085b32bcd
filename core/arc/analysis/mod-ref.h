// LLVM's AAResults::getModRefInfo: whether an instruction may overwrite what a load read.
#pragma once

#include "core/arc/run.h"

bool arc_may_clobber(ArcRun *run, IrValueId instruction, IrValueId load);
