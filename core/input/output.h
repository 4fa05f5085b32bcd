// Writing a file so that it is either whole and new or left as it was.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Follows symbolic links and keeps an existing file's permissions. A device or a pipe is written in place, and
// NULL or "-" is standard output. The error reads `path: cause`.
bool input_write_file(const char *path, const void *data, gsize size, GError **error);

// Writes the empty file `draft`, and returns 0 or an errno value.
typedef int (*InputFiller)(const char *draft, gpointer data);
// False for what is written in place.
bool input_can_fill(const char *path);
// As input_write_file(), for a library that opens its output by name. Only where input_can_fill().
bool input_fill_file(const char *path, InputFiller fill, gpointer data, GError **error);
