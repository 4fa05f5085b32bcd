// Writes a reduced function as a test for LLVM's own suite.
#pragma once

#include "core/reduce/property.h"

// Renames the function's values. NULL when the other optimizer fails.
char *reduce_write_test(LlvmModule *module, const ReduceProperty *property, GError **error);
