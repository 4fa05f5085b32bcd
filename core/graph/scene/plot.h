// The plot of references held along a path, before and after the optimizer.
#pragma once

#include "core/explain/counts.h"
#include "core/graph/render/painter.h"

double graph_plot_height(const ExplainCounts *counts);
// Adds it to a display list with its top left corner at x and y.
void graph_plot_draw(GraphList *list, const ExplainCounts *counts, double x, double y, double width);
// Paints it at the origin, with no background.
void graph_plot_paint(const ExplainCounts *counts, GraphPainter *painter, cairo_t *cr, double width, GraphTheme theme);
// The instruction whose column is nearest to x, or IR_NO_VALUE.
IrValueId graph_plot_hit(const ExplainCounts *counts, double width, double x);
