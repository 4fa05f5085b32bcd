// What a preparation changed: a comparison of two printed modules, line by line.
#pragma once

#include <glib.h>

// A unified diff with a part for each function that differs, or for `function` alone (an IR name) unless that is NULL.
// Attribute groups are written out and metadata numbers left out, so that renumbering is no change.
// Valid UTF-8, and empty when nothing differs.
char *input_changes(GBytes *before, GBytes *after, const char *function);
