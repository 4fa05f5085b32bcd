// Implied calls: during a pass, each attached-call bundle is stood in for by a real call after its carrier.
#pragma once

#include "core/arc/run.h"

void arc_insert_implied_after_invokes(ArcRun *run);
// Does nothing unless `instruction` is a `call` that carries a bundle.
void arc_insert_implied_after_call(ArcRun *run, IrValueId instruction);
// Removes an implied call for good, with its bundle.
void arc_drop_attached_call(ArcRun *run, IrValueId implied);
// Removes those that remain, leaving their bundles.
void arc_remove_implied_calls(ArcRun *run);
