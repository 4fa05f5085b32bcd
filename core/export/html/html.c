// Writes the markup that pages share.
#include "core/export/html/html.h"

void report_html(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

GString *report_html_begin(const char *title, const char *top, const char *body_class)
{
    GString *out = g_string_new(NULL);
    report_html(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>%s</title>\n<link rel=\"icon\" href=\"data:,\">\n"
                "<link rel=\"stylesheet\" href=\"%sreport.css\">\n<script src=\"%sreport.js\" defer></script>\n"
                "</head>\n<body class=\"%s\">\n",
                title, top, top, body_class);
    return out;
}

GString *report_html_end(GString *out)
{
    return g_string_append(out, "</body>\n</html>\n");
}

void report_html_fate(GString *out, ResultFate fate)
{
    report_html(out, "<span class=\"pill %s\">%s</span>", result_fate_name(fate), result_fate_name(fate));
}

guint report_count_calls(const ExplainCallCounts *tally)
{
    guint count = 0;
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        count += tally->fates[fate];
    return count;
}

void report_html_fate_bar(GString *out, const ExplainCallCounts *tally)
{
    if (report_count_calls(tally) == 0)
        return;
    report_html(out, "<div class=\"split\" aria-hidden=\"true\">");
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        if (tally->fates[fate] > 0)
            report_html(out, "<span class=\"%s\" style=\"flex-grow:%u\" title=\"%u %s\"></span>",
                        result_fate_name(fate), tally->fates[fate], tally->fates[fate], result_fate_name(fate));
    report_html(out, "</div>");
}
