// The Optimize* methods of LLVM's ObjCARCOpt, and the two other passes. arc.c calls them in order.
#pragma once

#include "core/arc/analysis/inst-kind.h"
#include "core/arc/run.h"

void arc_make_assumptions(ArcRun *run);

// objc-arc. The first returns the kinds of the calls that survive it, which decide whether the later phases run.
ArcKindSet arc_optimize_individual_calls(ArcRun *run);
void arc_push_into_phi(ArcRun *run, IrValueId call);
void arc_optimize_weak(ArcRun *run);
void arc_optimize_sequences(ArcRun *run);
void arc_optimize_returns(ArcRun *run);
void arc_optimize_pools(ArcRun *run);

void arc_expand(ArcRun *run);

void arc_contract(ArcRun *run);
// The storeStrong that took the place of a release, or IR_NO_VALUE.
IrValueId arc_form_store_strong(ArcRun *run, IrValueId release);
