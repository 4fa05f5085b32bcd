// Which assumptions could be true of the program, and so are worth a person's time.
#pragma once

#include "core/explain/remedies/definition.h"
#include "core/result/result.h"

// The callee, if the module has its body, the linker cannot swap that for another, and it only reads memory.
// Otherwise IR_NO_FUNCTION.
IrFunctionId explain_read_only_callee(const Result *result, IrValueId call);
// Whether a call's body, or else its shape and name, suggest that it only reads memory.
bool explain_may_only_read(const Result *result, IrValueId call);
// Whether a precise release may be that of a variable declared objc_precise_lifetime.
bool explain_may_be_imprecise(const Result *result, ExplainDefinition *definition, IrValueId release);
