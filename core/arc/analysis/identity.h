// LLVM's GetRCIdentityRoot, GetUnderlyingObjCPtr and IsObjCIdentifiedObject: which values name the same object.
#pragma once

#include "core/arc/run.h"

// Looks through casts, all-zero GEPs and calls that return an argument.
IrValueId arc_strip_casts(const IrFunction *function, IrValueId value);
// The RC identity root, by which the walks know a pointer: also looks through forwarding runtime calls.
IrValueId arc_root(const IrFunction *function, IrValueId value);
// Whether the result is used of some runtime call that is declared to return its argument.
bool arc_uses_returned_argument(const IrFunction *function);
// The root of a runtime call's first argument.
IrValueId arc_argument_root(const IrFunction *function, IrValueId call);

// An intrinsic whose result points into the same object as its argument.
bool arc_keeps_base(const ArcRun *run, const IrValue *value);
// What a pointer is directly based on, or IR_NO_VALUE.
IrValueId arc_step_to_base(const ArcRun *run, IrValueId id);
// The allocation that a pointer is based on, as alias analysis sees it.
IrValueId arc_base_object(const ArcRun *run, IrValueId value);
// Likewise, but also through forwarding runtime calls.
IrValueId arc_underlying_object(const ArcRun *run, IrValueId value);

// A bitcast or all-zero GEP instruction.
bool arc_is_noop(const IrValue *value);
// The nearest instruction above in the block that is not a no-op, or IR_NO_VALUE.
IrValueId arc_previous_non_noop(const IrFunction *function, IrValueId instruction);
// Whether a debug value stands directly above it, in a version where that is a call of llvm.dbg.value.
bool arc_follows_debug_call(const ArcRun *run, IrValueId instruction);
// Likewise, with no-ops between them.
bool arc_debug_call_precedes(const ArcRun *run, IrValueId instruction);
// Two phis of one block that agree on every edge, casts aside.
bool arc_are_equivalent_phis(const IrFunction *function, IrValueId a, IrValueId b);
// Those of a phi's block that are equivalent to it, appended as IrValueIds. None for any other value.
void arc_find_equivalent_phis(const IrFunction *function, IrValueId value, GArray *found);
bool arc_is_constant_variable(const IrModule *module, const IrValue *value);
// A value that provenance takes to be an object of its own.
bool arc_is_identified(const IrModule *module, const IrFunction *function, IrValueId value);
