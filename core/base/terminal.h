// Printing text that came from a user's files. A terminal obeys control characters, so none may reach it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Valid UTF-8 with no control character but tabs and line feeds, and nothing that reorders text. Each other byte is
// spelled as in LLVM's strings, \1B, so printed IR keeps its meaning.
char *base_escape_controls(const char *text);

// These write to standard output. JSON gets its own escapes, \u001b, and so keeps its value.
bool base_print_text(const char *text, GError **error);
bool base_print_json(const char *json, GError **error);

// Makes g_printerr() escape what it prints.
void base_escape_standard_error(void);

// Holds back what is written to standard error, for a library that prints there by itself. Calls do not nest.
typedef struct {
    bool holding;
    int held;
    int original;
} BaseHeldErrors;
void base_hold_standard_error(BaseHeldErrors *errors);
// Prints what was held back, escaped. Safe in a signal handler.
void base_release_standard_error(BaseHeldErrors *errors);
