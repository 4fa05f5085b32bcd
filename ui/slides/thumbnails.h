// A deck's slides as small pictures, to select and to drag into another order.
#pragma once

#include "ui/slides/deck.h"

#include <adwaita.h>

#define UI_TYPE_THUMBNAILS (ui_thumbnails_get_type())
G_DECLARE_FINAL_TYPE(UiThumbnails, ui_thumbnails, UI, THUMBNAILS, AdwBin)

GtkWidget *ui_thumbnails_new(UiDeck *deck);
