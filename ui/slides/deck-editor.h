// The window in which a deck is edited. It stands beside the main one, where the views for its slides are chosen.
#pragma once

#include "ui/slides/deck.h"

#include <adwaita.h>

#define UI_TYPE_DECK_EDITOR (ui_deck_editor_get_type())
G_DECLARE_FINAL_TYPE(UiDeckEditor, ui_deck_editor, UI, DECK_EDITOR, AdwWindow)

// Its buttons and keys activate `actions`, as "slides".
UiDeckEditor *ui_deck_editor_new(UiDeck *deck, GActionGroup *actions);
void ui_deck_editor_set_subtitle(UiDeckEditor *self, const char *text);
void ui_deck_editor_show_message(UiDeckEditor *self, const char *text);
void ui_deck_editor_focus_title(UiDeckEditor *self);
