// Where a document comes from and how it is to be optimized: all that is needed to load it again.
#pragma once

#include "core/arc/arc.h"
#include "core/input/request.h"

// Owns everything that it points to. To load with a difference, change a field of a shallow copy.
typedef struct {
    char *path;
    GBytes *contents; // IR to use instead of the file's, as from the editor or a deck; or NULL
    GStrv clang_flags;
    char *prepare; // or NULL
    ArcPipeline pipeline;
} UiOrigin;

UiOrigin *ui_origin_copy(const UiOrigin *origin);
void ui_origin_free(UiOrigin *origin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UiOrigin, ui_origin_free)

// Borrows from `origin`.
InputRequest ui_origin_request(const UiOrigin *origin);
// The file's name without its folder, in valid UTF-8.
char *ui_origin_name(const UiOrigin *origin);
