// The slides being edited, which of them is selected, and every earlier state of them. Emits "changed".
#pragma once

#include "ui/slides/figure.h"

#define UI_TYPE_DECK (ui_deck_get_type())
G_DECLARE_FINAL_TYPE(UiDeck, ui_deck, UI, DECK, GObject)

UiDeck *ui_deck_new(void);
// Starts afresh, with nothing to undo. `pages` may be NULL.
void ui_deck_reset(UiDeck *self, const GArray *pages, bool saved);

guint ui_deck_get_length(UiDeck *self);
// A figure of one page.
UiFigure *ui_deck_get_slide(UiDeck *self, guint index);
// The figure that has the slide as it is presented, and its place in that. Neighbours may be laid out together.
UiFigure *ui_deck_get_picture(UiDeck *self, guint index, guint *slide);
// As from export_pages_new().
GArray *ui_deck_copy_pages(UiDeck *self);

guint ui_deck_get_selected(UiDeck *self);
// NULL when the deck is empty.
const ExportPage *ui_deck_get_selected_page(UiDeck *self);
void ui_deck_select(UiDeck *self, guint index);

// Selects the first of them. False if the deck would have more than DECK_MAX_SLIDES.
bool ui_deck_insert(UiDeck *self, guint index, const ExportPage *pages, guint n_pages);
// These change the selected slide. Changes in a row from one `origin`, such as the field that is typed in, are undone
// together; NULL stands alone.
void ui_deck_replace(UiDeck *self, const ExportPage *page, gconstpointer origin);
void ui_deck_move(UiDeck *self, guint to, gconstpointer origin);
void ui_deck_remove(UiDeck *self);

typedef enum { UI_UNDO, UI_REDO } UiUndoDirection;

bool ui_deck_can_undo(UiDeck *self, UiUndoDirection direction);
void ui_deck_undo(UiDeck *self, UiUndoDirection direction);

// Differs for each state of the slides, and comes back with an undo.
guint ui_deck_get_revision(UiDeck *self);
void ui_deck_mark_saved(UiDeck *self, guint revision);
// An empty deck has nothing to save.
bool ui_deck_is_unsaved(UiDeck *self);
