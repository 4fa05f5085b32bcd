// Paints display lists with Cairo, and keeps their shaped text from one frame to the next.
#pragma once

#include "core/graph/view.h"

#include <cairo.h>

// Belongs to the thread that made it.
typedef struct GraphPainter GraphPainter;
typedef struct GraphList GraphList;

GraphPainter *graph_painter_new(void);
void graph_painter_free(GraphPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphPainter, graph_painter_free)

// From now on text is filled as shapes, so a PDF needs no font.
void graph_painter_use_outlines(GraphPainter *painter);
void graph_painter_paint(GraphPainter *painter, cairo_t *cr, const GraphList *list, GraphTheme theme);
// Fills the clip with the theme's background.
void graph_paint_background(cairo_t *cr, GraphTheme theme);
