// Writes a function's page, with what the index says of it.
#include "core/export/html/report-page.h"

#include "core/export/html/html.h"
#include "core/export/html/viewer.h"
#include "core/result/safety.h"

struct HtmlPageWriter {
    const InputDocument *document;
    const char *file;
    const Suggestions *edits;
    GPtrArray *source; // its lines, or NULL
    GraphMetrics *metrics;
};

HtmlPageWriter *html_page_writer_new(const InputDocument *document, const char *file, const Suggestions *edits)
{
    HtmlPageWriter writer = {document, file, edits, html_read_source_file(document), graph_metrics_new()};
    return g_memdup2(&writer, sizeof writer);
}

void html_page_writer_free(HtmlPageWriter *writer)
{
    graph_metrics_free(writer->metrics);
    g_clear_pointer(&writer->source, g_ptr_array_unref);
    g_free(writer);
}

static GVariant *count_reasons(const Result *result)
{
    guint counts[REASON_COUNT] = {0};
    IrValueId firsts[REASON_COUNT] = {0};
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        if (!verdict->marker && counts[verdict->reason]++ == 0)
            firsts[verdict->reason] = verdict->call;
    }
    GVariantBuilder reasons = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uui)"));
    for (JournalReason reason = REASON_NONE + 1; reason < REASON_COUNT; reason++)
        if (counts[reason] > 0)
            g_variant_builder_add(&reasons, "(uui)", reason, counts[reason], firsts[reason]);
    return g_variant_builder_end(&reasons);
}

GVariant *html_write_page(const HtmlPageWriter *writer, Result *result, GPtrArray *rationales)
{
    g_autofree char *source = html_find_source(writer->document, writer->source, result);
    ExportPage page = {.result = result, .view = graph_view_default(result->id), .source = source};
    g_autofree char *title = html_viewer_title(&page);
    GString *out = html_begin(&(HtmlHead){title, "function", "../", NULL});
    html_append_viewer(out, &(HtmlViewer){&page, writer->metrics, writer->file, "../index.html", .edits = writer->edits,
                                          .rationales = rationales});
    guint n_edits = 0;
    for (guint i = 0; writer->edits && i < writer->edits->found->len; i++)
        n_edits += html_viewer_has_edit(&page, writer->edits->found->pdata[i]);
    g_autoptr(GBytes) markup = g_string_free_to_bytes(out);
    return g_variant_new("(@ayuuu@au@a(uui))", g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, markup, TRUE),
                         result->input->blocks->len, result_safety(result)->findings->len, n_edits,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, result->fates, RESULT_N_FATES, sizeof(guint)),
                         count_reasons(result));
}
