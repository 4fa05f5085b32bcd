// LLVM's isInertARCValue, FindSingleUseIdentifiedObject and the tests of OptimizeRetainRVCall and
// OptimizeAutoreleaseRVCall.
#pragma once

#include "core/arc/run.h"

// Null, an inert global, or a phi of such values.
bool arc_is_inert(const ArcRun *run, IrValueId value);

// Whether a retainRV directly follows the call that produces its root.
bool arc_follows_producer(const ArcRun *run, IrValueId call);

// Whether a ret or a retainRV takes the root. `witness` becomes that instruction if it is in this function.
bool arc_is_used_as_return_value(const ArcRun *run, IrValueId root, IrValueId *witness);

// Why an autorelease's operand may be in use elsewhere: another user, or a value whose origin is unknown.
// IR_NO_VALUE when it cannot be.
IrValueId arc_find_other_use(const ArcRun *run, IrValueId autorelease);
