// The upgrade step: rewrites the syntax of LLVM 3.0 and later as LLVM 22 reads it. Other text is left as it is.
#pragma once

#include "core/input/upgrade/rewrite.h"

// Whether LLVM 22 might read the text without an error and yet not as it was meant.
bool input_upgrade_is_urgent(const char *text);

// Whether the text has metadata from before LLVM 3.6, in which debug info cannot be kept.
bool input_upgrade_has_old_metadata(const InputTokens *tokens);

// Each is true when it changed something.
bool input_upgrade_syntax(InputRewrite *rewrite);
bool input_upgrade_newer_syntax(InputRewrite *rewrite);
bool input_upgrade_drop_debug_info(InputRewrite *rewrite);
