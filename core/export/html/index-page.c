// A report's first page: the totals, the rankings and the table of functions.
#include "core/explain/text/glossary.h"
#include "core/export/html/html.h"
#include "core/export/html/pages.h"

#include <string.h>

enum { MAX_RANKED = 10 };

typedef struct {
    const char *name;
    guint count;
} Ranked;

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static ExplainCallCounts add_up(const GPtrArray *functions)
{
    ExplainCallCounts total = {0};
    for (guint i = 0; i < functions->len; i++) {
        const ExplainCallCounts *tally = &((const ReportFunction *)g_ptr_array_index(functions, i))->tally;
        for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
            total.fates[fate] += tally->fates[fate];
        for (JournalReason reason = 0; reason < REASON_COUNT; reason++)
            total.reasons[reason] += tally->reasons[reason];
    }
    return total;
}

static guint count_failures(const GPtrArray *files)
{
    guint count = 0;
    for (guint i = 0; i < files->len; i++)
        count += ((const ReportFile *)g_ptr_array_index(files, i))->failure != NULL;
    return count;
}

static void write_heading(GString *out, const ReportContents *contents)
{
    guint n_functions = contents->functions->len;
    guint n_read = contents->files->len - count_failures(contents->files);
    report_html(out, "<header>\n<h1>ARC optimizer report</h1>\n<p class=\"quiet\">%u function%s in ", n_functions,
                plural(n_functions));
    if (contents->files->len == 1)
        report_html(out, "%s", ((const ReportFile *)g_ptr_array_index(contents->files, 0))->name);
    else
        report_html(out, "%u file%s", n_read, plural(n_read));
    report_html(out, " · %s</p>\n</header>\n", contents->settings);
}

static void write_failures(GString *out, const GPtrArray *files)
{
    guint count = count_failures(files);
    if (count == 0)
        return;
    report_html(out, "<section class=\"card\" id=\"failures\">\n<h2>%u file%s could not be read</h2>\n<dl>\n", count,
                plural(count));
    for (guint i = 0; i < files->len; i++) {
        const ReportFile *file = g_ptr_array_index(files, i);
        if (file->failure)
            report_html(out, "<dt>%s</dt><dd><pre>%s</pre></dd>\n", file->name, file->failure);
    }
    report_html(out, "</dl>\n</section>\n");
}

static void write_notices(GString *out, const GPtrArray *files)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const ReportFile *file = g_ptr_array_index(files, i);
        if (file->notices->len > 0)
            report_html(list, "<dt>%s</dt>\n", file->name);
        for (guint j = 0; j < file->notices->len; j++)
            report_html(list, "<dd><pre>%s</pre></dd>\n", (const char *)g_ptr_array_index(file->notices, j));
    }
    if (list->len > 0)
        g_string_append_printf(
            out, "<section class=\"card\" id=\"notices\">\n<h2>Notices</h2>\n<dl>\n%s</dl>\n</section>\n", list->str);
}

static void write_totals(GString *out, const ExplainCallCounts *total)
{
    guint calls = report_count_calls(total);
    report_html(out, "<section class=\"card\" id=\"totals\" aria-label=\"Totals\">\n<div class=\"tiles\">\n");
    report_html(out, "<div><b>%u</b><span>ARC call%s</span></div>\n", calls, plural(calls));
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        const char *name = result_fate_name(fate);
        report_html(out, "<div title=\"%s\"><b>%u</b><span><i class=\"key %s\"></i>%s",
                    explain_glossary_find(name)->text, total->fates[fate], name, name);
        if (calls > 0)
            report_html(out, " · %.0f%%", 100.0 * total->fates[fate] / calls);
        report_html(out, "</span></div>\n");
    }
    report_html(out, "</div>\n");
    report_html_fate_bar(out, total);
    report_html(out, "</section>\n");
}

static int compare_ranked(gconstpointer a, gconstpointer b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void write_ranking(GString *out, GArray *ranking, void (*write_name)(GString *, const char *), const char *empty)
{
    if (ranking->len == 0) {
        report_html(out, "<p class=\"quiet\">%s</p>\n", empty);
        return;
    }
    g_array_sort(ranking, compare_ranked);
    report_html(out, "<ol class=\"ranking\">\n");
    for (guint i = 0; i < MIN(ranking->len, MAX_RANKED); i++) {
        Ranked ranked = g_array_index(ranking, Ranked, i);
        report_html(out, "<li>");
        write_name(out, ranked.name);
        report_html(out, "<span class=\"bar\"><span style=\"width:%.0f%%\"></span></span><b>%u</b></li>\n",
                    100.0 * ranked.count / g_array_index(ranking, Ranked, 0).count, ranked.count);
    }
    report_html(out, "</ol>\n");
}

static void write_reason(GString *out, const char *name)
{
    const ExplainEntry *entry = explain_glossary_find(name);
    report_html(out, "<button data-reason=\"%s\" aria-pressed=\"false\" title=\"%s: %s\">%s</button>", name, name,
                entry->text, entry->title);
}

static void write_reasons(GString *out, const ExplainCallCounts *total)
{
    g_autoptr(GArray) ranking = g_array_new(FALSE, FALSE, sizeof(Ranked));
    for (JournalReason reason = REASON_NONE + 1; reason < REASON_COUNT; reason++) {
        Ranked ranked = {journal_reason_name(reason), total->reasons[reason]};
        if (ranked.count > 0)
            g_array_append_val(ranking, ranked);
    }
    report_html(out, "<section class=\"card\" id=\"reasons\">\n<h2>Most common reasons</h2>\n"
                     "<p class=\"quiet\">Calls with each reason. Choose one to list its functions.</p>\n");
    write_ranking(out, ranking, write_reason, "There are no ARC calls.");
    report_html(out, "</section>\n");
}

static void write_callee(GString *out, const char *name)
{
    report_html(out, "<code title=\"%s\">%s</code>", name, name);
}

static void write_callees(GString *out, GHashTable *callees)
{
    g_autoptr(GArray) ranking = g_array_new(FALSE, FALSE, sizeof(Ranked));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, callees);
    for (gpointer name, count; g_hash_table_iter_next(&iterator, &name, &count);) {
        Ranked ranked = {name, GPOINTER_TO_UINT(count)};
        g_array_append_val(ranking, ranked);
    }
    report_html(out, "<section class=\"card\" id=\"callees\">\n<h2>Callees that keep the most pairs alive</h2>\n"
                     "<p class=\"quiet\">Retains that survive because the callee may release their object.</p>\n");
    write_ranking(out, ranking, write_callee, "No callee keeps a pair alive.");
    report_html(out, "</section>\n");
}

static void write_row(GString *out, const ReportFunction *function, bool names_file)
{
    const ExplainCallCounts *tally = &function->tally;
    report_html(out, "<tr data-reasons=\"");
    for (JournalReason reason = REASON_NONE + 1; reason < REASON_COUNT; reason++)
        if (tally->reasons[reason] > 0)
            report_html(out, " %s", journal_reason_name(reason));
    report_html(out, "\"><td><a href=\"%s\"><code>%s</code></a>", function->page, function->name);
    if (function->n_findings > 0)
        report_html(out, " <span class=\"pill removed\">%u safety finding%s</span>", function->n_findings,
                    function->n_findings == 1 ? "" : "s");
    report_html(out, "</td>");
    if (names_file) {
        g_autofree char *base = g_path_get_basename(function->file->name);
        report_html(out, "<td class=\"quiet\" title=\"%s\">%s</td>", function->file->name, base);
    }
    report_html(out, "<td class=\"number\">%u</td><td class=\"number\">%u</td>", function->n_blocks,
                report_count_calls(tally));
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        report_html(out, "<td class=\"number%s\">%u</td>", tally->fates[fate] ? "" : " zero", tally->fates[fate]);
    report_html(out, "<td>");
    report_html_fate_bar(out, tally);
    report_html(out, "</td></tr>\n");
}

static void write_column(GString *out, const char *name, const char *kind)
{
    report_html(out, "<th scope=\"col\" class=\"%s\"><button>%c%s</button></th>", kind, g_ascii_toupper(name[0]),
                name + 1);
}

static void write_table(GString *out, const ReportContents *contents)
{
    bool names_file = contents->files->len > 1;
    report_html(out, "<section class=\"card\" id=\"functions\">\n<div class=\"toolbar\"><h2>Functions</h2>"
                     "<span class=\"quiet\" id=\"shown\" role=\"status\"></span>"
                     "<input type=\"search\" placeholder=\"Search\" aria-label=\"Search functions\"></div>\n"
                     "<div class=\"scroller\"><table>\n<thead><tr>");
    write_column(out, "function", "text");
    if (names_file)
        write_column(out, "file", "text");
    write_column(out, "blocks", "number");
    write_column(out, "calls", "number");
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        write_column(out, result_fate_name(fate), "number");
    report_html(out, "<td></td></tr></thead>\n<tbody>\n");
    for (guint i = 0; i < contents->functions->len; i++)
        write_row(out, g_ptr_array_index(contents->functions, i), names_file);
    report_html(out, "</tbody>\n</table></div>\n</section>\n");
}

GString *report_index_page(const ReportContents *contents)
{
    ExplainCallCounts total = add_up(contents->functions);
    GString *out = report_html_begin("ARC optimizer report", "", "index");
    write_heading(out, contents);
    report_html(out, "<main>\n");
    write_failures(out, contents->files);
    write_totals(out, &total);
    write_reasons(out, &total);
    write_callees(out, contents->callees);
    write_table(out, contents);
    write_notices(out, contents->files);
    report_html(out, "</main>\n<footer class=\"quiet\">Made by arcscope %s</footer>\n", ARCSCOPE_VERSION);
    return report_html_end(out);
}
