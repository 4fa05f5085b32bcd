// Parsing IR that may have been pasted: cleaned and completed, if LLVM cannot read it as it is.
#pragma once

#include "core/input/load.h"
#include "core/input/paste/complete.h"

// As input_parse(). Adds to `gaps`, for input_notice_assumed().
bool input_parse_pasted(InputModule *module, GBytes *contents, const char *name, InputGaps *gaps, GError **error);
