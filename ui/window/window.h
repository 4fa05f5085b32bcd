// The main window.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_WINDOW (ui_window_get_type())
G_DECLARE_FINAL_TYPE(UiWindow, ui_window, UI, WINDOW, AdwApplicationWindow)

// `session` may already be loading, but must not have opened anything yet. It ends with the window.
UiWindow *ui_window_new(GtkApplication *application, UiSession *session);

// The request's path is a folder or a compilation database. Closes the document.
void ui_window_open_project(UiWindow *self, const UiLoadRequest *request);
// Opens IR, source, a project or a deck, asking first about unsaved edits. With `present`, a deck starts as a talk.
void ui_window_open(UiWindow *self, const char *path, bool present);
// Asks whether to restore the slides of a window that crashed or was killed, if there are any.
void ui_window_offer_recovery(UiWindow *self);
// Calls `proceed` once the editor's unsaved text is saved or given up, which may be at once or never.
void ui_window_confirm_discard(GtkWidget *descendant, void (*proceed)(gpointer data), gpointer data);
