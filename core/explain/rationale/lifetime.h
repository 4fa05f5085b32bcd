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
// The store that a plain retain or an autorelease is made for, with no call between them; or IR_NO_VALUE.
IrValueId rationale_store_after(const RationaleBuilder *builder, IrValueId retain);
// The call or return that comes next in the input without a branch, cleanups aside; or IR_NO_VALUE.
IrValueId rationale_call_after(const RationaleBuilder *builder, IrValueId retain);
// A call that takes the object, and for which rationale_calls() holds; or IR_NO_VALUE.
IrValueId rationale_call_with(const RationaleBuilder *builder, IrValueId object, const char *pattern);
