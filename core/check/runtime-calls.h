// Compares the runtime calls whose meaning is more than a count: weak references, block copies, pools, locks.
#pragma once

#include "core/check/align.h"

// Each difference is known to be harmless, or is added to the report's findings or to its unchecked calls.
void check_runtime_calls(const CheckAlignment *alignment, CheckReport *report);
