// Pages as one HTML file that needs no other.
#pragma once

#include "core/export/figure/figure.h"
#include "core/suggest/suggest.h"

typedef struct {
    ExportFigureOptions figure; // for a talk
    bool fixed_theme;           // the first page's, and not the browser's
    const char *file;           // the name of the input, or NULL
    const Suggestions *edits;   // or NULL
} HtmlOptions;

// False for a single graph that is no slide, which becomes the viewer of its function.
bool html_is_talk(const ExportPage *pages, guint count, const ExportFigureOptions *options);
// Whether suggest_find() could have anything for the function's viewer.
bool html_may_have_edits(const Result *result);
// Slow, so call it off the UI thread. NULL only when cancelled; `cancellable` may be NULL. `notice` gets what the user
// should know, or NULL.
GBytes *html_export(const ExportPage *pages, guint count, const HtmlOptions *options, char **notice,
                    GCancellable *cancellable);
