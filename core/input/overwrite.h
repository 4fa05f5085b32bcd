// Keeps an output from replacing a file that it cannot stand in for, such as the source that it was made from.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    INPUT_KIND_OTHER, // figures and reports, which are never read
    INPUT_KIND_IR,    // text or bitcode
    INPUT_KIND_SOURCE,
    INPUT_KIND_DECK,
    INPUT_KIND_DATABASE,
    INPUT_KIND_TEST, // IR that may replace any other but its own input, of which it keeps only a part
} InputKind;

// By the end of its name, in any case.
InputKind input_kind_of_path(const char *path);

// Refuses to write `kind` over a file of another kind. A file's kind is told by `path`, by where its links lead, and
// by any of `inputs` that is the same file. `inputs` ends in NULL, or is NULL.
bool input_check_output(const char *path, InputKind kind, const char *const *inputs, GError **error);
