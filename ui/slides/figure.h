// Pages, and the 16:9 slides that they become. It never changes, and is laid out on a thread when first asked for.
// Emits "ready" when that is done.
#pragma once

#include "core/export/figure/figure.h"

#define UI_TYPE_FIGURE (ui_figure_get_type())
G_DECLARE_FINAL_TYPE(UiFigure, ui_figure, UI, FIGURE, GObject)

typedef enum {
    UI_FIGURE_PAGES,
    UI_FIGURE_STORY, // the one page stands for the story of its selection
} UiFigureKind;

// Copies the pages, of which there is at least one, in the theme that a deck is exported in.
UiFigure *ui_figure_new(const ExportPage *pages, guint n_pages, UiFigureKind kind);
// The page that a slide was made from.
const ExportPage *ui_figure_get_page(UiFigure *self, guint slide);
// NULL until it is ready.
const ExportFigure *ui_figure_request(UiFigure *self);
