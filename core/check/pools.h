// Finds the deleted autorelease pools that had nothing to drain.
#pragma once

#include "core/check/align.h"

// By value of the earlier version: true for the push and the pop of such a pool. The caller frees the array.
bool *check_find_empty_pools(const CheckAlignment *alignment);
