// Draws, ahead of time, each view of a function that a reader can reach in the viewer.
#pragma once

#include "core/export/html/viewer.h"

#include <json-glib/json-glib.h>

typedef struct {
    guint n_undrawn; // calls that have no picture
    bool reduced;    // some have no steps, no focus or only one mode
    char *notice;    // of the layout, or NULL
} HtmlViewsSummary;

// Appends the page's own view to `figure` as SVG, and adds the pictures and what leads to them to `data`, whose "calls"
// has an object for each call. `rationales` has a ResultRationale for each verdict, or NULL for a marker's.
HtmlViewsSummary html_draw_views(const HtmlViewer *viewer, const GPtrArray *rationales, GString *figure,
                                 JsonObject *data);
