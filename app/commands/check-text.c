// The answer of `arcscope check` as text.
#include "app/commands/check.h"
#include "core/explain/text/finding.h"
#include "core/explain/text/pretty-print.h"

// A longer list of calls is shown by its end.
enum { MAX_CALLS = 8 };

typedef struct {
    guint outcomes[CHECK_CROSS_LLVM_FAILED + 1];
    guint coverages[CHECK_UNALIGNED + 1];
    guint findings;
    const char *producers[CHECK_CROSS_LLVM_FAILED + 1]; // for each outcome
} Totals;

static void print_calls(GString *out, const char *label, const CheckVersion *version, const GArray *calls)
{
    g_string_append_printf(out, "    %s%s", label, calls->len == 0 ? "no retain or release" : "");
    guint first = calls->len > MAX_CALLS ? calls->len - MAX_CALLS : 0;
    for (guint i = first; i < calls->len; i++) {
        IrValueId id = g_array_index(calls, IrValueId, i);
        g_autofree char *call = explain_mention(version->module, version->function, id);
        g_autofree char *block =
            explain_block_name(version->module, version->function, ir_value(version->function, id)->block);
        g_string_append_printf(out, "%s%s in %s", i > first ? ", " : first > 0 ? "…, " : "", call, block);
    }
    g_string_append_c(out, '\n');
}

static void print_finding(GString *out, const CheckReport *report, const CheckFinding *finding)
{
    const CheckVersion *after = &report->versions[CHECK_AFTER];
    g_autofree char *sentence = explain_finding(report, NULL, finding);
    g_autofree char *path = explain_finding_path(report, NULL, finding);
    g_string_append_printf(out, "  %s: %s\n    path:   %s\n", explain_finding_title(finding->kind), sentence, path);
    if (finding->kind == CHECK_INVALID_IR) {
        g_autofree char *call = explain_mention(after->module, after->function, finding->at);
        g_string_append_printf(out, "    at:     %s\n", call);
        return;
    }
    print_calls(out, "before: ", &report->versions[CHECK_BEFORE], finding->counts[CHECK_BEFORE].calls);
    if (finding->original == IR_NO_VALUE)
        print_calls(out, "after:  ", after, finding->counts[CHECK_AFTER].calls);
}

static void print_function(GString *out, const IrModule *module, const AppChecked *checked)
{
    g_autofree char *name = explain_function_name(module, checked->function);
    g_autofree char *safety = explain_safety(checked->safety);
    const CheckCross *cross = checked->cross;
    g_string_append_printf(out, "%s: ", name);
    if (cross)
        g_string_append_printf(out, "%s. ", cross->headline);
    if (cross && cross->outcome != CHECK_CROSS_DIFFERENT && *cross->detail)
        g_string_append_printf(out, "%s ", cross->detail);
    g_string_append_printf(out, "%s\n", safety);
    if (cross && cross->outcome == CHECK_CROSS_DIFFERENT)
        g_string_append_printf(out, "%s\n", cross->detail);
    for (guint i = 0; i < checked->safety->findings->len; i++)
        print_finding(out, checked->safety, &g_array_index(checked->safety->findings, CheckFinding, i));
    // The summary has named the first.
    for (guint i = 1; i < MIN(checked->safety->unchecked->len, MAX_CALLS); i++) {
        g_autofree char *change =
            explain_unchecked(checked->safety, &g_array_index(checked->safety->unchecked, CheckUnchecked, i));
        g_string_append_printf(out, "  Also not checked: %s.\n", change);
    }
}

static void add_to_totals(Totals *totals, const AppChecked *checked)
{
    if (checked->cross) {
        totals->outcomes[checked->cross->outcome]++;
        totals->producers[checked->cross->outcome] = checked->cross->producer;
    }
    totals->coverages[checked->safety->unchecked->len > 0 ? CHECK_UNALIGNED : checked->safety->coverage]++;
    totals->findings += checked->safety->findings->len;
}

static void print_totals(GString *out, const Totals *totals, guint count)
{
    g_autofree char *not_compared =
        g_strconcat("not compared with ", totals->producers[CHECK_CROSS_NOT_COMPARED], NULL);
    const char *same = totals->producers[CHECK_CROSS_SAME];
    bool llvm = g_strcmp0(same, CHECK_CROSS_LLVM) == 0;
    g_autofree char *identical = g_strconcat("identical to ", llvm ? "LLVM" : same, "'s", NULL);
    const struct {
        guint count;
        const char *words;
    } parts[] = {
        {totals->outcomes[CHECK_CROSS_SAME], identical},
        {totals->outcomes[CHECK_CROSS_DIFFERENT], "different"},
        {totals->outcomes[CHECK_CROSS_NOT_COMPARED], not_compared},
        {totals->outcomes[CHECK_CROSS_LLVM_FAILED], "without a result from LLVM"},
        {totals->coverages[CHECK_PARTIAL], "checked in part"},
        {totals->coverages[CHECK_UNALIGNED], "not checked"},
    };
    g_string_append_printf(out, "%s%u functions: ", count > 0 ? "\n" : "", count);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].count > 0)
            g_string_append_printf(out, "%u %s, ", parts[i].count, parts[i].words);
    }
    g_string_append_printf(out, "%u safety finding%s.\n", totals->findings, totals->findings == 1 ? "" : "s");
}

char *app_check_text(const IrModule *module, const GArray *results)
{
    GString *out = g_string_new(NULL);
    Totals totals = {0};
    for (guint i = 0; i < results->len; i++) {
        print_function(out, module, &g_array_index(results, AppChecked, i));
        add_to_totals(&totals, &g_array_index(results, AppChecked, i));
    }
    if (results->len != 1)
        print_totals(out, &totals, results->len);
    return g_string_free(out, false);
}
