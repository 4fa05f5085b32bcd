// A function's page in a report, as a worker makes it and sends it.
#pragma once

#include "core/input/document.h"
#include "core/result/result.h"
#include "core/suggest/suggest.h"

// The markup; the numbers of blocks, safety findings and confirmed edits; the calls of each ResultFate; and for each
// JournalReason that some call has, the number of those calls and the first.
#define HTML_PAGE_TYPE "(ayuuuaua(uui))"

typedef struct HtmlPageWriter HtmlPageWriter;

// For the functions of one file. Borrows its arguments; `edits` may be NULL.
HtmlPageWriter *html_page_writer_new(const InputDocument *document, const char *file, const Suggestions *edits);
void html_page_writer_free(HtmlPageWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlPageWriter, html_page_writer_free)

// Floating. Any thread may call it. `rationales` are from html_make_rationales().
GVariant *html_write_page(const HtmlPageWriter *writer, Result *result, GPtrArray *rationales);
