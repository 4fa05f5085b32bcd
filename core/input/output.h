// Writing a file so that it is either whole and new or left as it was.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Follows symbolic links and keeps an existing file's permissions. A device or a pipe is written in place, and
// NULL or "-" is standard output. The error reads `path: cause`.
bool input_write_file(const char *path, const void *data, gsize size, GError **error);
