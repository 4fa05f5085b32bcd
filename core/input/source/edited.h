// A request to compile other text in place of a source file's, which stays as it is.
#pragma once

#include "core/base/drafts.h"
#include "core/input/request.h"

typedef struct {
    InputRequest request;
    BaseDrafts *drafts;
    char *copy; // the path of a draft, or NULL
    GStrv flags;
} InputEdited;

// Borrows from `request`. Without `source`, the result has that same request.
InputEdited *input_edited_new(const InputRequest *request, GBytes *source, GError **error);
void input_edited_free(InputEdited *edited);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputEdited, input_edited_free)
