// The phases, each in a file of its name. arc.c puts them in order.
#pragma once

#include "core/arc/analysis/inst-kind.h"
#include "core/arc/run.h"

void arc_make_assumptions(ArcRun *run);

// objc-arc. The rewrites give the classes of the calls that survived them, which gate the later phases.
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
