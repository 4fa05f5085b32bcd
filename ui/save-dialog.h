// Asks where to save a file.
#pragma once

#include <gtk/gtk.h>

// Calls `chosen` unless the user cancels or `widget` has left its window. `name` is the path to propose.
void ui_choose_save_path(GtkWidget *widget, const char *title, const char *name,
                         void (*chosen)(GtkWidget *widget, const char *path));
