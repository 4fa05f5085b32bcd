// Which autorelease pools of the earlier version the later one can do without.
#pragma once

#include "core/check/align.h"

// By value of the earlier version: the pushes and pops that are gone in pairs with nothing left to drain.
bool *check_find_empty_pools(const CheckAlignment *alignment);
