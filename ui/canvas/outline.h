// The graph for a screen reader: an unseen widget for each block and line, since GTK 4.8 exposes only widgets. While
// the graph has the focus, the selected line takes it, and so is read out.
#pragma once

#include "ui/canvas/viewport.h"

// To be the viewport's child.
GtkWidget *ui_outline_new(UiViewport *viewport);
void ui_outline_allocate(GtkWidget *outline, int width, int height);
