// Patches to a source file, each of which has been compiled and ships fewer retains and releases.
#pragma once

#include "core/input/request.h"
#include "core/suggest/kind.h"

#include <gio/gio.h>

// Each takes a run of clang.
enum { SUGGEST_MAX_COMPILED = 32 };

// Texts are valid UTF-8.
typedef struct {
    SuggestKind kind;
    char *function; // the one that it edits, or that has the block which it edits
    guint line;
    guint column;
    char *summary;
    char *risk;   // what must be true of the program
    guint before; // retains and releases in the whole file's optimized IR
    guint after;
    char *patch;    // a unified diff
    GBytes *source; // the whole file with that patch
} Suggestion;

typedef struct {
    GBytes *source;   // that the patches apply to
    GPtrArray *found; // Suggestion, the greatest saving first. Each stands alone
    guint n_untried;  // candidates past the limit
} Suggestions;

// With `line`, only for the function around it. Blocks, and uses all cores. Writes only temporary copies.
Suggestions *suggest_find(const InputRequest *request, guint line, GCancellable *cancellable, GError **error);
void suggestions_free(Suggestions *suggestions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suggestions, suggestions_free)

// The counts, as a sentence.
char *suggest_describe_saving(const Suggestion *suggestion);
