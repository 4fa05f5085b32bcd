// IR as it comes out of an issue, an e-mail or a terminal.
#pragma once

#include <glib.h>

// Without colour codes, no-break spaces, quoting, code fences and the prose around them. No line moves.
// Both texts are followed by a NUL byte.
GBytes *input_paste_clean(GBytes *pasted);
// What is wrong with a text that the parser stopped in at this line, if it is one of the forms that are not read.
const char *input_paste_diagnose(const char *text, guint line);
