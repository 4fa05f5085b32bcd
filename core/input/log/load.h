// From a log of dumps to the ARC pass's input, and to its output as the other result.
#pragma once

#include "core/input/load.h"
#include "core/input/paste/complete.h"

// The text without what pasting adds, if it is a log; otherwise NULL.
GBytes *input_as_log(GBytes *contents);
// Sets the module's `llvm` and `faults`, and its document's other result and notices. Adds to `gaps`.
bool input_load_log(InputModule *module, GBytes *log, const InputRequest *request, InputGaps *gaps, GError **error);
