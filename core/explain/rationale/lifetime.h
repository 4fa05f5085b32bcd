// Where the reference that a retain takes comes to its end, in the optimized function.
#pragma once

#include "core/explain/rationale/builder.h"

// Each is IR_NO_VALUE where none was found. Those that only an exception reaches count when there is no other.
typedef struct {
    IrValueId first_release; // by line
    IrValueId last_release;
    IrValueId handover;    // a return, or the autorelease for one
    IrValueId autorelease; // any other
    IrValueId store;       // of the object, into something that can own it
} RationaleLifetime;

// Whether forward edges lead from one instruction to the other.
bool rationale_can_follow(const RationaleBuilder *builder, IrValueId first, IrValueId second);
// Follows the object through casts, retains and phis, for a bounded number of uses.
RationaleLifetime rationale_lifetime(const RationaleBuilder *builder, IrValueId retain);
// A store has a plain retain of its own, so the reference to a result that is released later does not go there.
bool rationale_may_go_to_memory(const RationaleBuilder *builder, IrValueId retain);
// The store that a plain retain or an autorelease is made for, with no call between them; or IR_NO_VALUE.
IrValueId rationale_store_after(const RationaleBuilder *builder, IrValueId retain);
// The call or return that comes next in the input without a branch, cleanups aside; or IR_NO_VALUE.
IrValueId rationale_call_after(const RationaleBuilder *builder, IrValueId retain);
// The handover that the verdict's plain retain, which survives as `retain`, is made for; or IR_NO_VALUE.
IrValueId rationale_return_after(const RationaleBuilder *builder, IrValueId retain);
// Whether a release is that of a temporary. It has the line on which its full expression starts, but runs at the end.
bool rationale_ends_expression(const RationaleBuilder *builder, IrValueId release);
// A call that takes the object, and for which rationale_calls() holds; or IR_NO_VALUE.
IrValueId rationale_call_with(const RationaleBuilder *builder, IrValueId object, const char *pattern);
