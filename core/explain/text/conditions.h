// Assumptions in words.
#pragma once

#include "core/result/result.h"

// "flush() only reads memory".
char *explain_assumption(const Result *result, ArcAssumption assumption);

// Several ArcAssumptions as one condition.
char *explain_conditions(const Result *result, const GArray *assumptions);
