// The plot of references held along a path, before and after the optimizer.
#pragma once

#include "core/graph/render/painter.h"
#include "core/result/counts.h"

double graph_plot_height(const ResultCounts *counts);
// Adds it to a display list with its top left corner at x and y.
void graph_plot_draw(GraphList *list, const ResultCounts *counts, double x, double y, double width);
// Paints it at the origin, with no background.
void graph_plot_paint(const ResultCounts *counts, GraphPainter *painter, cairo_t *cr, double width, GraphTheme theme);
// The instruction whose column is nearest to x, or IR_NO_VALUE.
IrValueId graph_plot_hit(const ResultCounts *counts, double width, double x);
// Names the calls at which the plot changes and that are no evidence, since a graph may leave them out. NULL for none.
char *graph_plot_name_other_steps(const Result *result, const ResultCounts *counts);
