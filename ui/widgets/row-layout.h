// Wrapping text between two small widgets, such as a badge and a button.
#pragma once

#include <gtk/gtk.h>

// `prefix` and `suffix` may be NULL.
GtkWidget *ui_row_layout_new(GtkWidget *prefix, GtkWidget *body, GtkWidget *suffix);
