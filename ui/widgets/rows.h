// The model of a list view whose rows are known by position alone, so that any number of them costs nothing.
#pragma once

#include <gtk/gtk.h>

#define UI_TYPE_ROWS (ui_rows_get_type())
G_DECLARE_FINAL_TYPE(UiRows, ui_rows, UI, ROWS, GObject)

// Called when the user selects a row, and not when ui_rows_select() does.
typedef void (*UiRowChosen)(gpointer owner, guint position);

// Becomes the model of `view`, which owns it.
UiRows *ui_rows_attach(GtkListView *view, UiRowChosen chosen, gpointer owner);
// Replaces every row, and selects none.
void ui_rows_reset(UiRows *self, guint count);
// Also scrolls to it. GTK_INVALID_LIST_POSITION selects none.
void ui_rows_select(UiRows *self, guint position);
