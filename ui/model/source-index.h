// A source file's text, and for each of its lines the instructions and ARC calls that came from it.
#pragma once

#include "core/explain/module.h"
#include "core/result/rationale.h"

typedef struct {
    IrFunctionId function;
    IrValueId instruction;
} UiSourcePlace;

typedef struct {
    UiSourcePlace first; // the line's first instruction
    GArray *calls;       // UiSourcePlace
    guint fates[RESULT_N_FATES];
    bool approximate; // some call has only a borrowed location
} UiSourceLine;

typedef struct {
    char *text;        // UTF-8
    GHashTable *lines; // from a line's number to its UiSourceLine
} UiSourceIndex;

// Optimizes every function, so call it off the UI thread. `current` gives the fates for its own function.
UiSourceIndex *ui_source_index_new(const InputDocument *document, Result *current, GCancellable *cancellable,
                                   GError **error);
void ui_source_index_free(UiSourceIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UiSourceIndex, ui_source_index_free)

// NULL for a line that no instruction came from.
const UiSourceLine *ui_source_index_line(const UiSourceIndex *index, guint line);
// False for a location in another file, such as a header.
bool ui_is_in_source(const InputDocument *document, IrLocation location);
