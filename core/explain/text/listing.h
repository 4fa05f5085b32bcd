// Verdicts and the glossary as text for a terminal.
#pragma once

#include "core/explain/text/glossary.h"
#include "core/result/result.h"

// The function's notices and safety findings, a line for each.
GPtrArray *explain_warnings(const Result *result);

// Each appends to `out`.
void explain_text_function(GString *out, const Result *result, bool with_details);
void explain_text_entry(GString *out, const ExplainEntry *entry);
// The whole glossary, as the page of the manual.
void explain_text_glossary(GString *out);
