// The viewer of one function, which a single file, a talk and a report all use.
#pragma once

#include "core/export/figure/page.h"
#include "core/graph/text.h"
#include "core/input/document.h"
#include "core/suggest/suggest.h"

typedef struct {
    // Its result, mode, selection, focus, notes, title, caption, source and hidden parts count.
    const ExportPage *page;
    const GraphMetrics *metrics;
    const char *file;          // its name, or NULL
    const char *index;         // the address of a report's index, or NULL
    const Suggestions *edits;  // of the whole file or of this function; NULL if none were looked for
    GPtrArray *rationales;     // from html_make_rationales(), if the caller has them
    bool thorough;             // it is the only one, and may take more time and space
    GCancellable *cancellable; // or NULL; once it is cancelled, the markup is incomplete
} HtmlViewer;

// A ResultRationale for each verdict, or NULL for a marker's.
GPtrArray *html_make_rationales(const Result *result);
void html_append_viewer(GString *out, const HtmlViewer *viewer);
// The page's title, or else its function's name.
char *html_viewer_title(const ExportPage *page);
// Whether an edit is to the page's function, or to the one around it.
bool html_viewer_has_edit(const ExportPage *page, const Suggestion *edit);

// The lines of the source file that a result was compiled from, or NULL.
GPtrArray *html_read_source_file(const InputDocument *document);
// For a page's `source`: NULL unless the function is defined in those lines.
char *html_find_source(const InputDocument *document, const GPtrArray *lines, const Result *result);
