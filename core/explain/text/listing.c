// Lays out verdicts, evidence, remedies and glossary entries as wrapped text.
#include "core/explain/text/listing.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/input/locations.h"
#include "core/result/rationale.h"
#include "core/result/remedies.h"
#include "core/result/safety.h"

#include <string.h>

enum { WIDTH = 100, INDENT = 6, NOTE_INDENT = 9 };

// Breaks at spaces. Lines after the first are indented by `hang`.
static void append_wrapped(GString *out, int indent, int hang, const char *text)
{
    g_string_append_printf(out, "%*s", indent, "");
    for (glong column = indent, start = indent; *text;) {
        gsize length = strcspn(text, " ");
        glong width = g_utf8_strlen(text, (gssize)length);
        if (column > start && column + 1 + width > WIDTH) {
            g_string_append_printf(out, "\n%*s", hang, "");
            column = start = hang;
        } else if (column > start) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append_len(out, text, (gssize)length);
        column += width;
        text += length + (text[length] == ' ');
    }
    g_string_append_c(out, '\n');
}

G_GNUC_PRINTF(2, 3) static void append_item(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_wrapped(out, INDENT, NOTE_INDENT, text);
}

GPtrArray *explain_warnings(const Result *result)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < result->notices->len; i++)
        g_ptr_array_add(warnings, g_strconcat("Notice: ", result->notices->pdata[i], NULL));
    const GArray *findings = result_safety(result)->findings;
    for (guint i = 0; i < findings->len; i++)
        g_ptr_array_add(warnings,
                        g_strconcat("Safety check: ", g_array_index(findings, ResultFinding, i).message, NULL));
    return warnings;
}

static void append_heading(GString *out, const Result *result)
{
    const guint *fates = result->fates;
    g_autofree char *name = explain_function_name(result->module, result->id);
    g_string_append_printf(out, "%s:%s", name, result_n_calls(result) == 0 ? " no ARC calls" : "");
    for (ResultFate fate = 0, shown = 0; fate < RESULT_N_FATES; fate++)
        if (fates[fate] > 0)
            g_string_append_printf(out, "%s %u %s", shown++ ? "," : "", fates[fate], result_fate_name(fate));
    g_string_append_c(out, '\n');

    for (guint i = 0; i < result->assumptions->len; i++) {
        g_autofree char *option = arc_assumption_to_string(g_array_index(result->assumptions, ArcAssumption, i));
        g_string_append_printf(out, "  Assuming that %s (%s)\n", (char *)result->conditions->pdata[i], option);
    }
    g_autoptr(GPtrArray) warnings = explain_warnings(result);
    for (guint i = 0; i < warnings->len; i++)
        append_wrapped(out, 2, INDENT, warnings->pdata[i]);
}

static void append_call_line(GString *out, const Result *result, const ResultVerdict *verdict,
                             const InputLocation *place)
{
    const IrFunction *input = result->input;
    g_autofree char *text = explain_line_label(result, input, verdict->call);
    g_autofree char *block = explain_block_label(result, ir_value(input, verdict->call)->block);
    g_string_append_printf(out, "\n  #%-2d %s  (", verdict->call, text);
    if (!result_has_source_names(result) || place->location.line == 0)
        g_string_append_printf(out, "in %s%s", block, place->location.line > 0 ? ", " : "");
    if (place->location.line > 0)
        g_string_append_printf(out, "%sline %u", place->approximate ? "near " : "", place->location.line);
    g_string_append_printf(out, ")\n%*s%s: %s\n", INDENT, "", result_fate_name(verdict->fate),
                           journal_reason_name(verdict->reason));
}

// A call that is its own only evidence has said everything in its summary.
static void append_evidence(GString *out, const Result *result, const GArray *cited)
{
    for (guint i = 0; cited->len > 1 && i < cited->len; i++) {
        const ResultEvidence *evidence = &g_array_index(cited, ResultEvidence, i);
        g_autofree char *text = explain_line_label(result, result->input, evidence->instruction);
        append_item(out, "%u. #%d %s — %s", i + 1, evidence->instruction, text, evidence->note);
    }
}

static void append_remedies(GString *out, const ResultRemedies *found)
{
    for (guint i = 0; i < found->remedies->len; i++) {
        const ResultRemedy *remedy = &g_array_index(found->remedies, ResultRemedy, i);
        g_autoptr(GString) options = g_string_new(NULL);
        for (guint j = 0; j < remedy->assumptions->len; j++) {
            g_autofree char *option = arc_assumption_to_string(g_array_index(remedy->assumptions, ArcAssumption, j));
            g_string_append_printf(options, "%s--assume=%s", j > 0 ? " " : "", option);
        }
        append_item(out, "It would go if %s (%s).", remedy->summary, options->str);
    }
    for (guint i = 0; i < found->advice->len; i++) {
        const ResultAdvice *advice = &g_array_index(found->advice, ResultAdvice, i);
        append_item(out, "In the source: %s Risk: %s", advice->summary, advice->risk);
    }
    if (result_remedies_caveat(found))
        append_item(out, "%s", result_remedies_caveat(found));
}

static void append_details(GString *out, const char *details)
{
    g_auto(GStrv) lines = g_strsplit(details, "\n", -1);
    for (char **line = lines; *line; line++)
        append_item(out, "| %s", *line);
}

// The calls of one pair mostly share their evidence and remedies, which `told` maps to the first call that had them.
static void append_grounds(GString *out, char *taken, IrValueId call, GHashTable *told)
{
    gpointer earlier = NULL;
    if (*taken && g_hash_table_lookup_extended(told, taken, NULL, &earlier)) {
        append_item(out, "See #%d for the evidence.", GPOINTER_TO_INT(earlier));
        g_free(taken);
        return;
    }
    g_string_append(out, taken);
    g_hash_table_insert(told, taken, GINT_TO_POINTER(call));
}

void explain_text_function(GString *out, const Result *result, bool with_details)
{
    append_heading(out, result);
    g_autoptr(GPtrArray) remedies = result_all_remedies(result, RESULT_PLAUSIBLE_REMEDIES);
    g_autoptr(GArray) locations = input_locate(result->input);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        if (verdict->marker)
            continue;
        g_autoptr(ResultRationale) rationale = result_rationale_brief(result, verdict);
        append_call_line(out, result, verdict, &g_array_index(locations, InputLocation, verdict->call));
        append_wrapped(out, INDENT, INDENT, rationale->summary);
        const char *versions = ((const ResultRemedies *)remedies->pdata[i])->versions;
        if (versions)
            append_wrapped(out, INDENT, INDENT, versions);
        GString *grounds = g_string_new(NULL);
        append_evidence(grounds, result, rationale->evidence);
        append_remedies(grounds, remedies->pdata[i]);
        append_grounds(out, g_string_free(grounds, FALSE), verdict->call, told);
        if (with_details)
            append_details(out, rationale->details);
    }
}

void explain_text_entry(GString *out, const ExplainEntry *entry)
{
    g_string_append_printf(out, "%s: %s\n", entry->name, entry->title);
    append_wrapped(out, 2, 2, entry->text);
}

void explain_text_glossary(GString *out)
{
    g_string_append(out,
                    "# Glossary\n\nThe words that arcscope uses for the optimizer's work. This page is the output of "
                    "`arcscope glossary`;\n`arcscope glossary NAME` prints one entry.\n");
    for (ExplainGlossarySection section = 0; section < EXPLAIN_N_GLOSSARY_SECTIONS; section++) {
        g_string_append_printf(out, "\n## %s\n\n", explain_glossary_heading(section));
        for (guint i = 0; i < explain_glossary_count(section); i++) {
            const ExplainEntry *entry = explain_glossary_nth(section, i);
            g_autofree char *item = g_strdup_printf("- `%s`: **%s.** %s", entry->name, entry->title, entry->text);
            append_wrapped(out, 0, 2, item);
        }
    }
}
