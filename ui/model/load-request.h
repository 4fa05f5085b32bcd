// Where a document comes from and how it is to be optimized: all that is needed to load it again.
#pragma once

#include "core/arc/options.h"
#include "core/input/document.h"
#include "core/input/source/edited.h"

// Owns everything that it points to. To load with a difference, change a field of a shallow copy.
typedef struct {
    char *path;
    GBytes *contents; // IR to use instead of the file's, as from the editor or a deck; or NULL
    GStrv clang_flags;
    char *prepare; // or NULL
    ArcPipeline pipeline;
    char *against;            // or NULL
    GBytes *against_contents; // from a deck, or NULL
    char *opt;                // or NULL
    bool version_chosen;
    char *clang;    // empty for the usual one; NULL when a session is to take it from the settings
    GBytes *source; // Objective-C to compile instead of the file's, as from the editor; or NULL
    char *database; // or NULL
} UiLoadRequest;

UiLoadRequest *ui_load_request_copy(const UiLoadRequest *request);
void ui_load_request_free(UiLoadRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UiLoadRequest, ui_load_request_free)

// Borrows from `request`, and leaves out its edited source.
InputRequest ui_load_request_to_input(const UiLoadRequest *request);
// The file's name without its folder, in valid UTF-8.
char *ui_load_request_name(const UiLoadRequest *request);
// Whether it replaces the file's text, with IR or with source.
bool ui_load_request_has_text(const UiLoadRequest *request);
// Blocks, as input_document_load() does.
InputDocument *ui_load_request_load(const UiLoadRequest *request, GSubprocess *loader, GCancellable *cancellable,
                                    GError **error);
// The request with its edited source. Borrows from `request`.
InputEdited *ui_load_request_edited(const UiLoadRequest *request, GError **error);
