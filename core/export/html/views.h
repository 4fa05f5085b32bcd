// Draws, ahead of time, each view of a function that a reader can reach in the viewer.
#pragma once

#include "core/export/html/html.h"
#include "core/export/html/viewer.h"

typedef struct {
    guint n_undrawn; // calls that have no picture
    bool reduced;    // some have no steps, no focus or only one mode
    char *notice;    // of the layout, or NULL
} HtmlViewsSummary;

// Whether `rationales` below have their whole paths, for which a long function would take quadratic memory.
bool html_wants_whole_paths(const Result *result);

// Appends the page's own view to `figure` as SVG, and the pictures and what leads to them to the open JSON object in
// `data`. `rationales` has a ResultRationale for each verdict, or NULL for a marker's.
HtmlViewsSummary html_draw_views(const HtmlViewer *viewer, const GPtrArray *rationales, GString *figure,
                                 HtmlData *data);
