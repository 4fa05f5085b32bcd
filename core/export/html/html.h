// The parts that every page has.
#pragma once

#include "core/explain/module.h"

// Appends markup, with every argument escaped. Arguments are valid UTF-8.
G_GNUC_PRINTF(2, 3) void report_html(GString *out, const char *format, ...);

// `top` leads from the page to the report's folder: "" or "../".
GString *report_html_begin(const char *title, const char *top, const char *body_class);
GString *report_html_end(GString *out);

void report_html_fate(GString *out, ResultFate fate);
// A bar split by fate, or nothing when there are no calls.
void report_html_fate_bar(GString *out, const ExplainCallCounts *tally);
guint report_count_calls(const ExplainCallCounts *tally);
