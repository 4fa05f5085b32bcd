// Source edits for the function on screen: finding them, previewing one, applying it to the file and undoing that.
// The signal "changed" follows each step.
#pragma once

#include "core/suggest/suggest.h"
#include "ui/model/session.h"

#define UI_TYPE_EDITS (ui_edits_get_type())
G_DECLARE_FINAL_TYPE(UiEdits, ui_edits, UI, EDITS, GObject)

UiEdits *ui_edits_new(UiSession *session);

typedef struct {
    bool is_possible; // the document is a source file, and the function has calls
    bool is_searching;
    const Suggestions *found;    // or NULL
    const Suggestion *previewed; // one of those, or NULL
    const char *applied;         // the summary of the latest edit to this file that can be undone, or NULL
} UiEditsState;

UiEditsState ui_edits_get_state(UiEdits *self);

// The session shows each failure as a message.
void ui_edits_find(UiEdits *self);
void ui_edits_preview(UiEdits *self, guint index);
void ui_edits_discard(UiEdits *self);
void ui_edits_apply(UiEdits *self);
void ui_edits_undo(UiEdits *self);
// Gives up the chance to undo.
void ui_edits_keep(UiEdits *self);
