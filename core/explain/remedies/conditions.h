// Assumptions in words.
#pragma once

#include "core/explain/remedies/search.h"

// Several ArcAssumptions as one condition.
char *explain_conditions(const IrModule *module, const IrFunction *input, const GArray *assumptions);
