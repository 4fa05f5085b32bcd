// The session's graph, with everything that the pointer and the keyboard can do to it.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_CANVAS (ui_canvas_get_type())
G_DECLARE_FINAL_TYPE(UiCanvas, ui_canvas, UI, CANVAS, AdwBin)

GtkWidget *ui_canvas_new(UiSession *session);
