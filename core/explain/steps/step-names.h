// Names for a run's positions that say what happens there, so that they outlast changes to the journal.
#pragma once

#include "core/result/position.h"

// "input", "result", or the phase, its round, the moment and the block or loaded instruction:
// "top-down:1:instruction:12". A second position of that name ends in "#2".
char *explain_step_name(const Result *result, ResultPosition position);
// False unless it has that form. A step that the run lacks becomes the end of its phase, or without that the result.
bool explain_step_find(const Result *result, const char *name, ResultPosition *position);
