// A page: what a figure or a slide shows, and the author's words on it. The presenter and every format draw this.
#pragma once

#include "core/graph/notes.h"

typedef enum {
    EXPORT_PAGE_GRAPH,
    EXPORT_PAGE_SIDE_BY_SIDE, // before and after, in place of the view's mode
    EXPORT_PAGE_MACHINES,     // lit at the view's step, if there is a result
    // The rest are always slides.
    EXPORT_PAGE_SOURCE_AND_GRAPH,
    EXPORT_PAGE_SOURCE,
    EXPORT_PAGE_DIFF, // as lines
    EXPORT_PAGE_TITLE,
    EXPORT_PAGE_TEXT,
    EXPORT_N_PAGE_KINDS,
} ExportPageKind;

// What the author can leave out.
typedef enum {
    EXPORT_PART_TITLE = 1 << 0,
    EXPORT_PART_LEGEND = 1 << 1,
    EXPORT_PART_RATIONALE = 1 << 2,
    EXPORT_PART_PLOT = 1 << 3,
    EXPORT_PART_TOP_DOWN = 1 << 4,
    EXPORT_PART_BOTTOM_UP = 1 << 5,
} ExportParts;

// Borrows what it points to, except in an array from export_pages_new(). Any pointer but `result` may be NULL.
typedef struct {
    Result *result; // NULL only where export_page_needs_result() is false
    GraphView view; // has the mode, the theme and the focus
    const char *caption;
    ExportPageKind kind;
    const char *title; // in place of the function's name
    const char *text;  // under a title slide's title; or a text slide's lines, of which "- " begins a bullet
    const char *speaker_notes;
    GArray *notes; // GraphNote
    ExportParts hidden;
    const char *source; // the function's own lines, from export_source_excerpt()
} ExportPage;

// "graph", "side-by-side" and so on.
const char *export_page_kind_name(ExportPageKind kind);
bool export_page_kind_parse(const char *name, ExportPageKind *kind);
bool export_page_needs_result(ExportPageKind kind);
bool export_page_has_graph(ExportPageKind kind);
bool export_page_has_source(ExportPageKind kind);

// "title,legend", or empty for none.
char *export_parts_to_string(ExportParts parts);
bool export_parts_parse(const char *text, ExportParts *parts, GError **error);

// A function's lines out of its file's text, in valid UTF-8. NULL if the function has no lines, or the text has too
// few.
char *export_source_excerpt(const Result *result, const GPtrArray *lines);
// Of a file's text, for the above.
GPtrArray *export_source_lines(const char *file_text);

// An array of ExportPage that owns what its pages point to, so that it can be handed to a thread. `pages` may be NULL.
GArray *export_pages_copy(const GArray *pages);
GArray *export_pages_new(void);
// Each puts in a copy, which lasts until the array changes. `page` may be one of the array's own.
ExportPage *export_pages_insert(GArray *pages, guint index, const ExportPage *page);
ExportPage *export_pages_add(GArray *pages, const ExportPage *page);
// Appends a page for each step of the story of the page's selection, or with no selection of its function.
void export_pages_add_story(GArray *pages, const ExportPage *page);

static inline ExportPage *export_pages_nth(const GArray *pages, guint index)
{
    return &g_array_index(pages, ExportPage, index);
}
