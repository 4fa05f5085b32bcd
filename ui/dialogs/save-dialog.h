// The dialogs of saving: where to, whether to replace someone else's changes, and what went wrong.
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef void (*UiSaveTo)(GtkWidget *widget, const char *path);

// Calls `chosen` unless the user cancels or `widget` has left its window. `name` is the path to propose.
void ui_choose_save_path(GtkWidget *widget, const char *title, const char *name, UiSaveTo chosen);

// Whether the file exists and holds anything but `known`.
bool ui_file_has_changed(const char *path, GBytes *known);
// Calls `save` at once, unless the file has changed. Then the user may cancel, replace it, or choose `save_as`.
void ui_confirm_replace(GtkWidget *widget, const char *path, GBytes *known, UiSaveTo save,
                        void (*save_as)(GtkWidget *widget));

// Calls `answered(widget, response)`, where the response is "save", "discard" or "close".
void ui_ask_to_save(GtkWidget *widget, const char *heading, const char *body, GCallback answered);
void ui_show_file_error(GtkWidget *widget, const char *heading, const GError *error);
