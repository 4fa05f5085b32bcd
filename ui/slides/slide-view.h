// Paints one slide as large as it fits, exactly as it is exported.
// Emits "shown" with the ExportFigure, or NULL, and the page, when its picture changes.
#pragma once

#include "ui/slides/figure.h"

#include <gtk/gtk.h>

#define UI_TYPE_SLIDE_VIEW (ui_slide_view_get_type())
G_DECLARE_FINAL_TYPE(UiSlideView, ui_slide_view, UI, SLIDE_VIEW, GtkWidget)

// The last picture stays until this one is ready. NULL shows nothing. A view that can take the focus also gives a
// screen reader the slide's words.
void ui_slide_view_show(UiSlideView *self, UiFigure *figure, guint slide);
