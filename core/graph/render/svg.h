// The SVG painter.
#pragma once

#include "core/graph/render/display-list.h"

typedef struct {
    GraphRect bounds;
    GraphTheme theme;
    const GraphMetrics *metrics;
    const char *label; // for screen readers
    double width;      // in `unit`; zero for that of the bounds
    const char *unit;  // "in" and so on, or empty
    bool outlines;     // text as paths
} GraphSvgPage;

GBytes *graph_svg_write(const GraphList *list, const GraphSvgPage *page);
