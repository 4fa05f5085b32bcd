// Writing a file so that it is either whole and new or left as it was.
#pragma once

#include "core/base/drafts.h"

#include <stdbool.h>

// Follows symbolic links and keeps an existing file's permissions. A device or a pipe is written in place, and
// NULL or "-" is standard output. The error reads `path: cause`.
bool base_write_file(const char *path, const void *data, gsize size, GError **error);
bool base_is_standard_output(const char *path);

typedef struct {
    char *path;
    const void *data;
    gsize size;
} BaseFile;

// Replaces no file until all are written. Refuses devices and pipes.
bool base_write_files(const BaseFile *files, guint count, GError **error);

// Returns the absolute path of a new draft in the temporary folder, which only this user can read.
char *base_write_temporary(BaseDrafts *drafts, const void *data, gsize size, GError **error);

// Writes the empty file `draft`, and returns 0 or an errno value.
typedef int (*BaseFiller)(const char *draft, gpointer data);
// False for what is written in place.
bool base_can_fill(const char *path);
// As base_write_file(), for a library that opens its output by name. Only where base_can_fill().
bool base_fill_file(const char *path, BaseFiller fill, gpointer data, GError **error);
