// Finished pages: each a scene with its title, legend, rationale, plot and caption. Immutable.
#pragma once

#include "core/graph/scene/scene.h"

typedef struct {
    Result *result;
    GraphView view;      // has the mode, the theme and the focus
    const char *caption; // may be NULL
} ExportPage;

// Where the walks' state machines stand. Each page lights the step that its view is at.
typedef enum {
    EXPORT_NO_MACHINES,
    EXPORT_MACHINES_AS_LEGEND, // on a slide: the machine of the walk under way, beside the graph
    EXPORT_MACHINES_ALONE,     // a page's result may then be NULL
} ExportMachines;

// All false is one picture at natural size on the theme's background.
typedef struct {
    bool side_by_side; // before and after, in place of the view's mode
    bool transparent;
    bool slide; // fitted to 1920 by 1080
    bool steps; // each page becomes the pages of its selection's story, with the same positions on all
    bool bare;  // the graph and its legend alone
    ExportMachines machines;
    const char *id_prefix; // of SVG ids, for several figures in one document; may be NULL
} ExportFigureOptions;

typedef struct ExportFigure ExportFigure;

// Lays out each page's function, so call it off the UI thread. NULL only when cancelled; `cancellable` may be NULL.
ExportFigure *export_figure_new(const ExportPage *pages, guint n_pages, const ExportFigureOptions *options,
                                GCancellable *cancellable);
void export_figure_free(ExportFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExportFigure, export_figure_free)

guint export_figure_n_pages(const ExportFigure *figure);
// Its corner is the origin.
GraphRect export_figure_bounds(const ExportFigure *figure, guint page);
// With its background, unless it is transparent.
void export_figure_paint(const ExportFigure *figure, guint page, GraphPainter *painter, cairo_t *cr);
