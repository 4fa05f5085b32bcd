// A function's page: its figure beside its calls, each with its rationale.
#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/export/figure/formats.h"
#include "core/export/html/html.h"
#include "core/export/html/pages.h"
#include "core/result/remedies.h"

// Colours are part of the SVG, so a page has one figure for each theme and the style sheet shows one.
static bool write_figure(GString *out, Result *result, GraphTheme theme, GError **error)
{
    ExportPage page = {.result = result, .view = graph_view_default(result->id)};
    page.view.theme = theme;
    g_autofree char *prefix = g_strconcat(graph_theme_name(theme), "-", NULL);
    ExportFigureOptions options = {.transparent = true, .bare = true, .id_prefix = prefix};
    g_autoptr(ExportFigure) figure = export_figure_new(&page, 1, &options, NULL);
    g_autoptr(GBytes) svg = export_bytes(figure, 0, EXPORT_FORMAT_SVG, error);
    if (!svg)
        return false;

    g_autofree char *notice = export_notice(figure, EXPORT_FORMAT_SVG);
    report_html(out, "<figure class=\"%s\" style=\"--width:%.0fpx\">\n", graph_theme_name(theme),
                export_figure_bounds(figure, 0).width);
    if (notice)
        report_html(out, "<figcaption class=\"quiet\">%s</figcaption>\n", notice);
    g_string_append_len(out, g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg));
    report_html(out, "</figure>\n");
    return true;
}

// Of values or of edges.
static void write_ids(GString *out, const char *attribute, const GArray *ids)
{
    report_html(out, " %s=\"", attribute);
    for (guint i = 0; i < ids->len; i++)
        report_html(out, i > 0 ? " %d" : "%d", g_array_index(ids, int, i));
    report_html(out, "\"");
}

static void write_evidence(GString *out, const GArray *evidence)
{
    if (evidence->len == 0)
        return;
    report_html(out, "<h3>Why</h3>\n<ol class=\"evidence\">\n");
    for (guint i = 0; i < evidence->len; i++) {
        const ResultEvidence *item = &g_array_index(evidence, ResultEvidence, i);
        report_html(out, "<li><button data-id=\"%d\"><code>%s</code><span class=\"quiet\">%s</span></button></li>\n",
                    item->instruction, item->mention, item->note);
    }
    report_html(out, "</ol>\n");
}

static void write_flags(GString *out, const GArray *assumptions)
{
    for (guint i = 0; i < assumptions->len; i++) {
        g_autofree char *text = arc_assumption_to_string(g_array_index(assumptions, ArcAssumption, i));
        report_html(out, " <code>--assume %s</code>", text);
    }
}

static void write_remedies(GString *out, const ResultRemedies *remedies)
{
    if (remedies->remedies->len + remedies->advice->len == 0 && !result_remedies_caveat(remedies))
        return;
    report_html(out, "<h3>What would remove it</h3>\n<ul class=\"remedies\">\n");
    for (guint i = 0; i < remedies->remedies->len; i++) {
        const ResultRemedy *remedy = &g_array_index(remedies->remedies, ResultRemedy, i);
        report_html(out, "<li>Knowing that %s<span class=\"quiet\">Confirmed with", remedy->summary);
        write_flags(out, remedy->assumptions);
        report_html(out, "</span></li>\n");
    }
    for (guint i = 0; i < remedies->advice->len; i++) {
        const ResultAdvice *advice = &g_array_index(remedies->advice, ResultAdvice, i);
        report_html(out, "<li>%s<span class=\"quiet\">Risk: %s</span></li>\n", advice->summary, advice->risk);
    }
    if (result_remedies_caveat(remedies))
        report_html(out, "<li class=\"quiet\">%s</li>\n", result_remedies_caveat(remedies));
    report_html(out, "</ul>\n");
}

static void write_call(GString *out, const Result *result, const ResultVerdict *verdict,
                       const ResultRationale *rationale, const ResultRemedies *remedies)
{
    const ExplainEntry *reason = explain_glossary_reason(verdict->reason);
    g_autofree char *text = explain_line_label(result, result->input, verdict->call);
    report_html(out, "<details class=\"call\" id=\"call-%d\" data-id=\"%d\"", verdict->call, verdict->call);
    write_ids(out, "data-path", rationale->path);
    write_ids(out, "data-partners", rationale->partners);
    write_ids(out, "data-successors", rationale->successors);
    report_html(out, ">\n<summary><code>%s</code>", text);
    report_html_fate(out, verdict->fate);
    report_html(out, "</summary>\n<p class=\"summary\">%s</p>\n", rationale->summary);
    if (remedies->versions)
        report_html(out, "<p class=\"quiet\">%s</p>\n", remedies->versions);
    write_evidence(out, rationale->evidence);
    write_remedies(out, remedies);
    report_html(out, "<details class=\"more\"><summary>Details</summary>\n<p><code>%s</code>: %s</p>\n<pre>%s</pre>\n",
                reason->name, reason->text, rationale->details);
    report_html(out, "</details>\n</details>\n");
}

static void write_caveats(GString *out, const Result *result)
{
    for (guint i = 0; i < result->conditions->len; i++)
        report_html(out, "<p class=\"assumption\">Assuming that %s</p>\n", (char *)result->conditions->pdata[i]);
    for (guint i = 0; i < result->notices->len; i++)
        report_html(out, "<p class=\"notice\">%s</p>\n", (char *)result->notices->pdata[i]);
    const GArray *findings = result_safety(result)->findings;
    for (guint i = 0; i < findings->len; i++) {
        const ResultFinding *finding = &g_array_index(findings, ResultFinding, i);
        report_html(out, "<p class=\"finding\"><strong>%s.</strong> %s<span class=\"quiet\">Path: %s</span></p>\n",
                    finding->title, finding->message, finding->path_text);
    }
}

static void write_calls(GString *out, const Result *result, const GPtrArray *rationales)
{
    g_autoptr(GPtrArray) remedies = result_all_remedies(result, RESULT_PLAUSIBLE_REMEDIES);
    report_html(out, "<aside>\n");
    write_caveats(out, result);
    report_html(out, "<h2>Calls</h2>\n<p class=\"quiet\">%s</p>\n",
                rationales->len > 0 ? "Click a call, here or in the figure, to see why."
                                    : "This function has no ARC calls.");
    for (guint i = 0; i < rationales->len; i++)
        if (!result_nth_verdict(result, i)->marker)
            write_call(out, result, result_nth_verdict(result, i), g_ptr_array_index(rationales, i),
                       remedies->pdata[i]);
    report_html(out, "</aside>\n");
}

static void write_heading(GString *out, const ReportFunction *function)
{
    report_html(out,
                "<header>\n<a href=\"../index.html\">← All functions</a>\n<h1><code>%s</code></h1>\n"
                "<span class=\"quiet\">%s</span>\n<span class=\"tally\">",
                function->name, function->file->name);
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        if (function->tally.fates[fate] > 0)
            report_html(out, "<span class=\"pill %s\">%u %s</span>", result_fate_name(fate),
                        function->tally.fates[fate], result_fate_name(fate));
    report_html(out, "</span>\n</header>\n");
}

GString *report_function_page(const ReportFunction *function, Result *result, const GPtrArray *rationales,
                              GError **error)
{
    g_autoptr(GString) out = report_html_begin(function->name, "../", "function");
    write_heading(out, function);
    report_html(out, "<main>\n");
    if (!write_figure(out, result, GRAPH_THEME_LIGHT, error) || !write_figure(out, result, GRAPH_THEME_DARK, error))
        return NULL;
    report_html(out, "</main>\n");
    write_calls(out, result, rationales);
    return report_html_end(g_steal_pointer(&out));
}
