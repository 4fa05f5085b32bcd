// Parsing and verifying IR, with an upgrade for text that LLVM 22 cannot read as it is.
#pragma once

#include "core/input/load.h"

// Sets the module's `llvm` and `faults`, and adds notices about an upgrade. Errors cite places in `contents`.
bool input_parse(InputModule *module, GBytes *contents, const char *name, GError **error);
