// A header button with the user's own slides, which outlast the document that they were made from.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_SLIDES (ui_slides_get_type())
G_DECLARE_FINAL_TYPE(UiSlides, ui_slides, UI, SLIDES, AdwBin)

GtkWidget *ui_slides_new(UiSession *session);

// Keeps what the session shows as the last slide, and offers its caption for editing.
void ui_slides_add(UiSlides *self);
// Replaces the slides, asking first if they are unsaved, and shows the first; with `present`, as a talk.
void ui_slides_open_deck(UiSlides *self, const char *path, bool present);

bool ui_slides_is_empty(UiSlides *self);
bool ui_slides_has_unsaved(UiSlides *self);
// Calls `proceed` once the slides are saved or given up, which may be at once or never.
void ui_slides_confirm_discard(UiSlides *self, void (*proceed)(gpointer data), gpointer data);
