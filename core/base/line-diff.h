// The difference between two texts, line by line, for IR whose instructions have no identity in common.
#pragma once

#include <glib.h>

typedef enum { BASE_LINE_SAME, BASE_LINE_REMOVED, BASE_LINE_ADDED } BaseLineKind;

typedef struct {
    BaseLineKind kind;
    const char *text; // points into one of the texts
    gsize length;     // without the newline
} BaseLine;

// BaseLine: every line of both texts, in order. Time is close to linear in their size, so where they differ
// widely the difference is right but may not be the shortest.
GArray *base_line_diff(const char *before, const char *after);
// The changed lines with `context` lines around them, as in a unified diff. Empty when nothing differs.
char *base_line_diff_unified(const GArray *lines, guint context);
// The same for `patch -p0`: it names the file, and says where the last line has no newline.
char *base_line_diff_patch(const GArray *lines, guint context, const char *path);
