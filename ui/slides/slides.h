// The user's own slides, which outlast the document that they were made from, and the button that opens their editor.
#pragma once

#include "core/export/figure/page.h"
#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_SLIDES (ui_slides_get_type())
G_DECLARE_FINAL_TYPE(UiSlides, ui_slides, UI, SLIDES, AdwBin)

// It has the actions "slides.edit", "slides.present", "slides.save" and so on.
GtkWidget *ui_slides_new(UiSession *session);

// Keeps what the session shows as a slide.
void ui_slides_add(UiSlides *self);
// Replaces the slides, asking first if they are unsaved, and opens their editor; with `present`, their talk.
void ui_slides_open_deck(UiSlides *self, const char *path, bool present);
// Asks whether to restore the slides of a window that crashed or was killed, if there are any.
void ui_slides_offer_recovery(UiSlides *self);

bool ui_slides_is_empty(UiSlides *self);
bool ui_slides_has_unsaved(UiSlides *self);
// Calls `proceed` once the slides are saved or given up, which may be at once or never.
void ui_slides_confirm_discard(UiSlides *self, void (*proceed)(gpointer data), gpointer data);
// For a window that is closing, and has confirmed that.
void ui_slides_close(UiSlides *self);
