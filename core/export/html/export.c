// Writes one function's viewer, or a talk: its slides, and a viewer for each function that they show.
#include "core/export/html/export.h"

#include "core/explain/module.h"
#include "core/export/figure/figure-private.h"
#include "core/export/figure/formats.h"
#include "core/export/html/html.h"
#include "core/export/html/shapes.h"
#include "core/export/html/viewer.h"

bool html_is_talk(const ExportPage *pages, guint count, const ExportFigureOptions *options)
{
    return count > 1 || pages->kind != EXPORT_PAGE_GRAPH || options->slide || options->steps || options->machines;
}

bool html_may_have_edits(const Result *result)
{
    const InputDocument *document = explain_module_document(explain_module_of(result));
    return document->format == INPUT_SOURCE && document->source_path && !document->piped &&
           result_n_calls(result) > result->fates[RESULT_REMOVED];
}

static GString *write_function(const ExportPage *given, const HtmlOptions *options, GCancellable *cancellable)
{
    const InputDocument *document = explain_module_document(explain_module_of(given->result));
    g_autoptr(GPtrArray) lines = html_read_source_file(document);
    g_autofree char *source = html_find_source(document, lines, given->result);
    ExportPage page = *given;
    page.source = source;
    g_autofree char *title = html_viewer_title(&page);
    g_autoptr(GraphMetrics) metrics = graph_metrics_new();
    GString *out = html_begin(&(HtmlHead){title, "function", .theme = options->fixed_theme ? &page.view.theme : NULL});
    html_append_viewer(out, &(HtmlViewer){&page, metrics, options->file, .edits = options->edits, .thorough = true,
                                          .cancellable = cancellable});
    return out;
}

// The index of the page's function among `functions`, to which it is added if need be.
static guint find_function(GArray *functions, const ExportPage *page)
{
    guint index = 0;
    while (index < functions->len && export_pages_nth(functions, index)->result != page->result)
        index++;
    ExportPage first = {.result = page->result, .view = graph_view_default(page->result->id)};
    first.view.exact = page->view.exact;
    if (index == functions->len)
        g_array_append_val(functions, first);
    if (page->source)
        export_pages_nth(functions, index)->source = page->source;
    return index;
}

static void write_slide(GString *out, const ExportFigure *figure, guint index, GArray *functions)
{
    const ExportPage *page = export_figure_page(figure, index)->page;
    g_autofree char *summary = export_figure_summary(figure, index);
    g_autofree char *label = g_utf8_make_valid(summary, -1);
    html_printf(out, "<section class=\"slide\" id=\"slide-%u\" aria-label=\"%s\"", index + 1, label);
    if (page->result)
        html_printf(out, " data-function=\"%u\"", find_function(functions, page));
    g_autoptr(GraphList) list = export_figure_draw(figure, index, 0);
    g_autofree char *prefix = g_strdup_printf("slide-%u-", index + 1);
    html_append_svg(g_string_append_c(out, '>'), list, export_figure_bounds(figure, index), figure->metrics, prefix);
    if (page->speaker_notes && *page->speaker_notes)
        html_printf(out, "<p class=\"notes\">%s</p>", page->speaker_notes);
    g_string_append(out, "</section>\n");
}

static GString *write_talk(const ExportFigure *figure, const HtmlOptions *options, GCancellable *cancellable)
{
    const ExportComposedPage *first = export_figure_page(figure, 0);
    g_autofree char *title = graph_text_clean(*first->title ? first->title : "Slides");
    GString *out = html_begin(&(HtmlHead){title, "talk", .theme = options->fixed_theme ? &first->view.theme : NULL});
    g_autoptr(GArray) functions = g_array_new(FALSE, FALSE, sizeof(ExportPage));
    g_string_append(out, "<div class=\"slides\">\n");
    for (guint i = 0; i < export_figure_n_pages(figure); i++)
        write_slide(out, figure, i, functions);
    g_string_append(out, "</div>\n");
    for (guint i = 0; i < functions->len && !g_cancellable_is_cancelled(cancellable); i++) {
        g_string_append(out, "<template>");
        html_append_viewer(out, &(HtmlViewer){export_pages_nth(functions, i), figure->metrics, .thorough = true,
                                              .cancellable = cancellable});
        g_string_append(out, "</template>\n");
    }
    return out;
}

GBytes *html_export(const ExportPage *pages, guint count, const HtmlOptions *options, char **notice,
                    GCancellable *cancellable)
{
    bool is_talk = html_is_talk(pages, count, &options->figure);
    g_autoptr(ExportFigure) figure = is_talk ? export_figure_new(pages, count, &options->figure, cancellable) : NULL;
    *notice = figure ? export_notice(figure, EXPORT_FORMAT_HTML) : NULL;
    g_autoptr(GString) out = figure    ? write_talk(figure, options, cancellable)
                             : is_talk ? NULL
                                       : write_function(pages, options, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_string_free_to_bytes(g_steal_pointer(&out));
}
