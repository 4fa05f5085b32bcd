// Finished pages: each a scene with its title, legend, rationale, plot and caption. Immutable.
#pragma once

#include "core/export/figure/length.h"
#include "core/export/figure/page.h"
#include "core/graph/scene/scene.h"

// All false is one picture at natural size on the theme's background.
typedef struct {
    bool transparent;
    bool slide;         // fitted to 1920 by 1080
    bool steps;         // each page becomes the pages of its selection's story, with the same positions where they fit
    bool machines;      // the state machines as the legend; on a slide, that of the walk under way beside the graph
    ExportLength width; // of each page in a file, or none. A figure that is no slide is laid out to be legible at it
    bool outlines;      // text as shapes in SVG and PDF, for machines without our fonts
} ExportFigureOptions;

typedef struct ExportFigure ExportFigure;

// Lays out each page's function, so call it off the UI thread. NULL only when cancelled; `cancellable` may be NULL.
ExportFigure *export_figure_new(const ExportPage *pages, guint n_pages, const ExportFigureOptions *options,
                                GCancellable *cancellable);
void export_figure_free(ExportFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExportFigure, export_figure_free)

// False only for neighbours that are laid out just as they would be in separate figures.
bool export_pages_may_share_layout(const ExportPage *a, const ExportPage *b);

guint export_figure_n_pages(const ExportFigure *figure);
// Its corner is the origin.
GraphRect export_figure_bounds(const ExportFigure *figure, guint page);
// With its background, unless it is transparent.
void export_figure_paint(const ExportFigure *figure, guint page, GraphPainter *painter, cairo_t *cr);

// For a screen reader: the page's title, subtitle, text and caption, a line each; and all the text that is drawn.
char *export_figure_summary(const ExportFigure *figure, guint page);
char *export_figure_words(const ExportFigure *figure, guint page);
