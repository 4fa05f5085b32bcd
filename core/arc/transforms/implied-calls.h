// LLVM's BundledRetainClaimRVs. While a pass runs, each call that is annotated with a clang.arc.attachedcall bundle is
// followed by a real call of the bundle's function: its implied call.
#pragma once

#include "core/arc/run.h"

void arc_insert_implied_after_invokes(ArcRun *run);
// Does nothing unless `instruction` is a `call` that carries a bundle.
void arc_insert_implied_after_call(ArcRun *run, IrValueId instruction);
// Removes an implied call for good, with its bundle.
void arc_drop_attached_call(ArcRun *run, IrValueId implied);
// Removes those that remain, leaving their bundles.
void arc_remove_implied_calls(ArcRun *run);
