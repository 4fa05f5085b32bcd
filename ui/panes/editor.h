// The document's Objective-C or IR as text. The optimizer runs again as the user types.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_EDITOR (ui_editor_get_type())
G_DECLARE_FINAL_TYPE(UiEditor, ui_editor, UI, EDITOR, AdwBin)

GtkWidget *ui_editor_new(UiSession *session);

// Also the property "modified".
bool ui_editor_is_modified(UiEditor *self);
void ui_editor_save(UiEditor *self);
void ui_editor_save_as(UiEditor *self);
// Whether something else has written the file since the editor read or saved it.
bool ui_editor_file_has_changed(UiEditor *self);

// Calls `proceed` at once when there are no unsaved edits, and otherwise once the user has saved or given them up.
typedef void (*UiProceed)(gpointer data);
void ui_editor_confirm_discard(UiEditor *self, UiProceed proceed, gpointer data);
