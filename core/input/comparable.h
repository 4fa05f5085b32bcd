// A printed module in a form that can be compared line by line with another version of itself.
#pragma once

#include <glib.h>

// Leaves out comments, debug info and metadata numbers, and writes out attribute groups, since any change renumbers
// those. With `function`, an IR name, gives only that definition, or nothing. The text must be followed by a NUL byte.
char *input_comparable_text(GBytes *printed, const char *function);
// The same for each definition, in order.
GPtrArray *input_comparable_definitions(GBytes *printed);
// A unified diff in valid UTF-8 from another optimizer's definition to ours. Empty when they are the same,
// apart from the names of local values and the memory effects stated on a tail call.
char *input_comparable_difference(const char *producer, const char *theirs, const char *ours);
