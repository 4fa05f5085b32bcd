// The models under a list view from which the user chooses one item: a store, its filter and sorter, and a selection.
#pragma once

#include <gtk/gtk.h>

#define UI_TYPE_CHOICES (ui_choices_get_type())
G_DECLARE_FINAL_TYPE(UiChoices, ui_choices, UI, CHOICES, GObject)

// The signal "chosen" (GObject) gives the item that the user has picked. ui_choices_select() does not emit it.

// Gives `view` its model, and lives as long as the view. Takes `filter` and `sorter`.
UiChoices *ui_choices_attach(GtkListView *view, GtkFilter *filter, GtkSorter *sorter);
void ui_choices_set_items(UiChoices *self, GPtrArray *items);
// For the last items, changed in place, with more or fewer at the end. Their rows stay, which is much quicker.
void ui_choices_update_items(UiChoices *self, GPtrArray *items);
// How many items pass the filter, and one of those in the sorter's order.
guint ui_choices_n_shown(UiChoices *self);
gpointer ui_choices_nth_shown(UiChoices *self, guint position);
// Also scrolls to it. NULL, or an item that is filtered out, selects none.
void ui_choices_select(UiChoices *self, gpointer item);
