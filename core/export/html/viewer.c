// Writes a viewer. Its figure, findings, edits and rationales are plain markup; the rest is data for the script.
#include "core/export/html/viewer.h"

#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/export/html/html.h"
#include "core/export/html/listings.h"
#include "core/export/html/views.h"
#include "core/export/json/stream.h"
#include "core/graph/layout/layout-private.h"
#include "core/result/remedies.h"
#include "core/result/safety.h"

char *html_viewer_title(const ExportPage *page)
{
    return page->title && *page->title ? g_utf8_make_valid(page->title, -1)
                                       : explain_function_name(page->result->module, page->result->id);
}

bool html_viewer_has_edit(const ExportPage *page, const Suggestion *edit)
{
    g_autofree char *name = explain_function_name(page->result->module, page->result->id);
    guint line = page->result->input->info.location.line;
    bool is_inside = page->source && edit->line >= line;
    for (const char *at = page->source; is_inside && line < edit->line; line++, at += is_inside)
        is_inside = (at = strchr(at, '\n')) != NULL;
    return is_inside || g_str_equal(name, edit->function);
}

static void write_header(GString *out, const HtmlViewer *viewer)
{
    const Result *result = viewer->page->result;
    g_string_append(out, "<header>");
    if (viewer->index)
        html_printf(out, "<a class=\"back\" href=\"%s\">← Report</a>", viewer->index);
    if (!(viewer->page->hidden & EXPORT_PART_TITLE)) {
        g_autofree char *title = html_viewer_title(viewer->page);
        html_printf(out, "<div><h1>%s</h1><p>%s%s%s", title, viewer->file ? viewer->file : "",
                    viewer->file ? " · " : "", result->optimizer);
        for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
            if (result->fates[fate] > 0)
                html_printf(out, " <b class=\"%s\">%u %s</b>", result_fate_name(fate), result->fates[fate],
                            result_fate_name(fate));
        g_string_append(out, "</div>");
    }
    g_string_append(out, "</header>\n");
}

static void write_notices(GString *out, const GPtrArray *notices, const char *lead)
{
    for (guint i = 0; i < notices->len; i++)
        html_printf(out, "<p class=\"notice\">%s%s</p>\n", lead, (const char *)notices->pdata[i]);
}

static void write_caveats(GString *out, const HtmlViewer *viewer, const HtmlViewsSummary *summary)
{
    const Result *result = viewer->page->result;
    write_notices(out, result->conditions, "Assuming that ");
    write_notices(out, result->notices, "");
    // A report's index has those of the file.
    if (!viewer->index)
        write_notices(out, result->file_notices, "");
    const ResultSafety *safety = result_safety(result);
    for (guint i = 0; i < safety->findings->len; i++) {
        const ResultFinding *finding = &g_array_index(safety->findings, ResultFinding, i);
        html_printf(out, "<p class=\"finding\" data-id=\"%d\"><strong>%s.</strong> %s<i>Path: %s</i></p>\n",
                    finding->instruction, finding->title, finding->message, finding->path_text);
    }
    if (summary->notice)
        html_printf(out, "<p class=\"notice\">%s</p>\n", summary->notice);
    if (!summary->reduced)
        return;
    g_string_append(out, "<p class=\"notice reduced\">This function is too large for one page to hold every view. ");
    if (summary->n_undrawn > 0)
        html_printf(out, "%u of its %u calls have no picture of their own. ", summary->n_undrawn,
                    result_n_calls(result));
    g_string_append(out, "Some steps, modes or focused views are left out. The window has them all, and "
                         "<code>arcscope export --select ID</code> puts one call first.</p>\n");
}

static void write_patch(GString *out, const char *patch)
{
    g_auto(GStrv) lines = g_strsplit(patch, "\n", -1);
    g_string_append(out, "<pre class=\"patch\">");
    for (guint i = 0; lines[i] && lines[i + 1]; i++) {
        char sign = i < 2 ? ' ' : lines[i][0];
        const char *tag = sign == '+' ? "ins" : sign == '-' ? "del" : "span";
        html_printf(out, "<%s>%s\n</%s>", tag, lines[i], tag);
    }
    g_string_append(out, "</pre>");
}

static void write_edits(GString *out, const HtmlViewer *viewer)
{
    guint count = 0;
    for (guint i = 0; viewer->edits && i < viewer->edits->found->len; i++) {
        const Suggestion *edit = viewer->edits->found->pdata[i];
        if (!html_viewer_has_edit(viewer->page, edit))
            continue;
        g_autofree char *saving = suggest_describe_saving(edit);
        html_printf(out, count++ == 0 ? "<h2>Confirmed edits</h2>\n" : "\n");
        html_printf(out, "<details class=\"edit\"><summary>%s</summary><p>%s<p><strong>You must know:</strong> %s</p>",
                    edit->summary, saving, edit->risk);
        write_patch(out, edit->patch);
        g_string_append(out, "</details>\n");
    }
}

static void write_call(GString *out, const HtmlViewer *viewer, const ResultVerdict *verdict,
                       const ResultRationale *rationale)
{
    const Result *result = viewer->page->result;
    g_autofree char *label = explain_line_label(result, result->input, verdict->call);
    const char *fate = result_fate_name(verdict->fate);
    bool selected = verdict == graph_selected_verdict(result, &viewer->page->view);
    g_string_append_printf(out, "<details id=\"call-%d\"%s><summary><code>", verdict->call, selected ? " open" : "");
    html_text(out, label);
    g_string_append_printf(out, "</code><b class=\"%s\">%s</b></summary>", fate, fate);
    if (!(viewer->page->hidden & EXPORT_PART_RATIONALE)) {
        gsize lead = g_str_has_prefix(rationale->summary, rationale->headline) ? strlen(rationale->headline) : 0;
        html_text(g_string_append(out, "<p><strong>"), lead ? rationale->headline : "");
        html_text(g_string_append(out, "</strong>"), rationale->summary + lead);
        g_string_append(out, "<ol>");
        for (guint i = 0; i < rationale->evidence->len; i++) {
            const ResultEvidence *item = &g_array_index(rationale->evidence, ResultEvidence, i);
            html_text(g_string_append(out, "<li><code>"), item->mention);
            html_text(g_string_append(out, "</code> "), item->note);
        }
        g_string_append(out, "</ol>");
    }
    g_string_append(out, "</details>\n");
}

// Takes both texts.
static void put_remedy(GString *data, char *text, char *remark)
{
    export_json_open_array(data, NULL);
    export_json_put_taken(data, NULL, text);
    export_json_put_taken(data, NULL, remark);
    export_json_close_array(data);
}

static void put_remedies(GString *data, const ResultRemedies *remedies)
{
    export_json_open_array(data, "remedies");
    for (guint i = 0; i < remedies->remedies->len; i++) {
        const ResultRemedy *remedy = &g_array_index(remedies->remedies, ResultRemedy, i);
        GString *flags = g_string_new("Confirmed with");
        for (guint k = 0; k < remedy->assumptions->len; k++) {
            g_autofree char *text = arc_assumption_to_string(g_array_index(remedy->assumptions, ArcAssumption, k));
            g_string_append_printf(flags, " --assume %s", text);
        }
        put_remedy(data, g_strconcat("Knowing that ", remedy->summary, NULL), g_string_free(flags, FALSE));
    }
    for (guint i = 0; i < remedies->advice->len; i++) {
        const ResultAdvice *advice = &g_array_index(remedies->advice, ResultAdvice, i);
        put_remedy(data, g_strdup(advice->summary), g_strconcat("Risk: ", advice->risk, NULL));
    }
    if (result_remedies_caveat(remedies))
        put_remedy(data, g_strdup(""), g_strdup(result_remedies_caveat(remedies)));
    export_json_close_array(data);
}

static void put_call(GString *data, const ResultVerdict *verdict, const ResultRationale *rationale,
                     const ResultRemedies *remedies)
{
    g_autofree char *id = g_strdup_printf("%d", verdict->call);
    export_json_open_object(data, id);
    export_json_open_array(data, "evidence");
    for (guint i = 0; i < rationale->evidence->len; i++)
        export_json_put_int(data, NULL, g_array_index(rationale->evidence, ResultEvidence, i).instruction);
    export_json_close_array(data);
    export_json_open_array(data, "partners");
    for (guint i = 0; i < rationale->partners->len; i++)
        export_json_put_int(data, NULL, g_array_index(rationale->partners, IrValueId, i));
    export_json_close_array(data);
    if (remedies) {
        export_json_put_string(data, "rule", explain_glossary_reason(verdict->reason)->name);
        export_json_put_string(data, "details", rationale->details);
        if (remedies->versions)
            export_json_put_string(data, "versions", remedies->versions);
        put_remedies(data, remedies);
    }
    export_json_close_object(data);
}

static void put_calls(GString *data, const HtmlViewer *viewer, const GPtrArray *rationales)
{
    const Result *result = viewer->page->result;
    g_autoptr(GPtrArray) remedies =
        viewer->page->hidden & EXPORT_PART_RATIONALE ? NULL : result_all_remedies(result, RESULT_PLAUSIBLE_REMEDIES);
    export_json_open_object(data, "calls");
    for (guint i = 0; i < rationales->len; i++)
        if (rationales->pdata[i])
            put_call(data, result_nth_verdict(result, i), rationales->pdata[i], remedies ? remedies->pdata[i] : NULL);
    export_json_close_object(data);
}

GPtrArray *html_make_rationales(const Result *result)
{
    GPtrArray *rationales = g_ptr_array_new_with_free_func((GDestroyNotify)result_rationale_unref);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        g_ptr_array_add(rationales, verdict->marker                  ? NULL
                                    : html_wants_whole_paths(result) ? result_rationale(result, verdict)
                                                                     : result_rationale_nearby(result, verdict));
    }
    return rationales;
}

void html_append_viewer(GString *out, const HtmlViewer *viewer)
{
    const ExportPage *page = viewer->page;
    const Result *result = page->result;
    g_autoptr(GPtrArray) rationales =
        viewer->rationales ? g_ptr_array_ref(viewer->rationales) : html_make_rationales(result);
    HtmlData data = {g_string_new("{"), g_string_new(NULL)};
    export_json_put_string(data.json, "mode", graph_mode_name(page->view.mode));
    export_json_put_bool(data.json, "focus", page->view.focus);
    const ResultVerdict *selected = graph_selected_verdict(result, &page->view);
    if (selected && !selected->marker)
        export_json_put_taken(data.json, "call", g_strdup_printf("%d", selected->call));
    html_put_listings(viewer, data.json);
    put_calls(data.json, viewer, rationales);

    write_header(g_string_append(out, "<div class=\"viewer\">"), viewer);
    HtmlViewsSummary summary = html_draw_views(viewer, rationales, g_string_append(out, "<main><figure>"), &data);
    g_string_append(out, "</figure>");
    g_autofree char *caption = page->caption && *page->caption ? g_utf8_make_valid(page->caption, -1) : NULL;
    if (caption)
        html_printf(out, "<p class=\"caption\">%s</p>", caption);
    write_caveats(g_string_append(out, "</main>\n<aside>\n"), viewer, &summary);
    g_free(summary.notice);
    write_edits(out, viewer);
    g_string_append(out, result_n_calls(result) > 0 ? "<h2>Calls</h2>\n" : "<p>This function has no ARC calls.</p>\n");
    for (guint i = 0; i < rationales->len; i++)
        if (rationales->pdata[i])
            write_call(out, viewer, result_nth_verdict(result, i), rationales->pdata[i]);
    if (result_n_calls(result) > 0 && result_safety(result)->findings->len == 0)
        html_printf(out, "<p class=\"safety\">%s</p>\n", result_safety(result)->summary);
    export_json_close_object(data.json);
    html_append_data(g_string_append(out, "</aside>\n"), data);
    g_string_append(out, "</div>\n");
}
