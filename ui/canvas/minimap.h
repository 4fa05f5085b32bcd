// The whole graph in small, with a frame that moves a viewport's camera. Hidden while all of it is in sight.
#pragma once

#include "ui/canvas/viewport.h"

#include <adwaita.h>

#define UI_TYPE_MINIMAP (ui_minimap_get_type())
G_DECLARE_FINAL_TYPE(UiMinimap, ui_minimap, UI, MINIMAP, GtkWidget)

GtkWidget *ui_minimap_new(UiViewport *viewport);
