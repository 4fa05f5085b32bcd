// Assumptions in words.
#pragma once

#include "core/arc/options.h"
#include "core/ir/module.h"

// "flush() only reads memory".
char *explain_assumption(const IrModule *module, const IrFunction *input, ArcAssumption assumption);

// Several ArcAssumptions as one condition.
char *explain_conditions(const IrModule *module, const IrFunction *input, const GArray *assumptions);
