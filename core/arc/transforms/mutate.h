// LLVM's EraseInstruction and the IR's own setters. The journal links each edit to the latest arc_decide().
#pragma once

#include "core/arc/run.h"

void arc_edit(ArcRun *run, IrEdit edit);

// A new call gets the funclet bundle that its place demands.
IrValueId arc_insert(ArcRun *run, IrNewInstruction created);
void arc_erase(ArcRun *run, IrValueId instruction);
void arc_replace_uses(ArcRun *run, IrValueId value, IrValueId replacement);
// Erases an instruction whose uses become `replacement`.
void arc_replace(ArcRun *run, IrValueId instruction, IrValueId replacement);
// The constant, added to the function if need be.
IrValueId arc_undef_pointer(ArcRun *run);
void arc_set_runtime(ArcRun *run, IrValueId call, IrRuntime runtime);
void arc_set_tail(ArcRun *run, IrValueId call, IrTail tail);

// The standard removal of a runtime call: its uses become its argument, or, if it has none, that argument goes too
// when dead, and so on.
void arc_remove_call(ArcRun *run, IrValueId call);
