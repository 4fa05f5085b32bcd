// A file's bytes, within the limits.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Bitcode takes several times its size once it is read.
enum { INPUT_MAX_TEXT_MB = 500, INPUT_MAX_BITCODE_MB = 125 };

#define INPUT_BOM "\xef\xbb\xbf"

bool input_check_size(guint64 size, bool bitcode, const char *name, GError **error);

// "-" is standard input. Refuses a device, and what is empty, too large, or neither bitcode nor text.
// A NUL byte follows the result.
GBytes *input_read_file(const char *path, const char *name, GError **error);

// What a child process printed, as valid UTF-8 with no white space at its end.
char *input_bytes_to_message(GBytes *bytes);
