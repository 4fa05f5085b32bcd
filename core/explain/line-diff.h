// The difference between two texts, line by line, for IR whose instructions have no identity in common.
#pragma once

#include "core/explain/diff.h"

typedef struct {
    ExplainDiffKind kind; // same, removed or added
    const char *text;     // points into one of the texts
    gsize length;         // without the newline
} ExplainLine;

// ExplainLine: every line of both texts, in order. Time is close to linear in their size, so where they differ
// widely the difference is right but may not be the shortest.
GArray *explain_line_diff(const char *before, const char *after);
// The changed lines with `context` lines around them, as in a unified diff. Empty when nothing differs.
char *explain_line_diff_unified(const GArray *lines, guint context);
