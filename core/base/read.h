// Reading a file whose name may stand for anything: a device never ends, and opening a pipe may wait for ever.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { BASE_FILES_ONLY, BASE_FILES_AND_PIPES } BaseReadable;

// A descriptor, or -1. A named pipe that gets no writer within a second reads as empty. Errors read `path: cause`.
int base_open_file(const char *path, BaseReadable readable, GError **error);

// A regular file of at most `most_megabytes`. A NUL byte follows the result.
GBytes *base_read_file(const char *path, guint most_megabytes, GError **error);

// Whether the byte at `at` is the last of a line, as clang counts them: LF, or a CR that no LF follows.
static inline bool base_ends_line(const char *at, const char *end)
{
    return at[0] == '\n' || (at[0] == '\r' && (at + 1 == end || at[1] != '\n'));
}

// The lines of a source file, without their ends.
GStrv base_split_lines(const char *text);
