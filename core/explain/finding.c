// The safety check's answers in words.
#include "core/explain/finding.h"

#include "core/explain/quote.h"
#include "core/explain/readable.h"

// A longer path is shown by its two ends.
enum { MAX_PATH_BLOCKS = 24 };

const char *explain_finding_title(CheckKind kind)
{
    static const char *const titles[] = {"Leak", "Over-release", "Use without protection",
                                         "Published before its retain"};
    return titles[kind];
}

static char *mention(const CheckReport *report, CheckSide side, IrValueId instruction)
{
    return explain_quote(report->versions[side].module, report->versions[side].function, instruction);
}

static char *describe_ledger(const CheckLedger *ledger)
{
    return g_strdup_printf("%u retain%s and %u release%s", ledger->retains, ledger->retains == 1 ? "" : "s",
                           ledger->releases, ledger->releases == 1 ? "" : "s");
}

static char *describe_imbalance(const CheckFinding *finding, const char *object)
{
    g_autofree char *before = describe_ledger(&finding->ledgers[CHECK_BEFORE]);
    g_autofree char *after = describe_ledger(&finding->ledgers[CHECK_AFTER]);
    return g_strdup_printf("On this path %s had %s and now has %s, so %s.", object, before, after,
                           finding->kind == CHECK_LEAK ? "a reference is never given back"
                                                       : "it loses a reference that someone else relies on");
}

static char *describe_misuse(const CheckReport *report, const CheckFinding *finding, const char *object)
{
    g_autofree char *cause = mention(report, CHECK_AFTER, finding->cause);
    const GArray *calls = finding->ledgers[CHECK_AFTER].calls;
    bool by_attached_call = (ir_value(report->versions[CHECK_AFTER].function, finding->at)->flags & IR_ATTACHED_CALL) &&
                            calls->len > 0 && g_array_index(calls, IrValueId, calls->len - 1) == finding->at;
    g_autofree char *user = mention(report, CHECK_AFTER, finding->at);
    g_autofree char *use =
        g_strconcat(by_attached_call ? "the call attached to " : "", user,
                    !by_attached_call && finding->cause == finding->at ? " runs again and" : "", NULL);
    if (finding->kind == CHECK_EARLY_PUBLICATION)
        return g_strdup_printf(
            "%s hands %s to other threads before this function has a reference of its own, so one of "
            "them can free it before %s reaches it. The original retained it first.",
            cause, object, use);
    if (finding->own_release)
        return g_strdup_printf("%s can now give up the last reference to %s before %s uses it.", cause, object, use);
    return g_strdup_printf("%s can now be freed during %s, before %s uses it: no reference protects it in between.",
                           object, cause, use);
}

char *explain_finding(const CheckReport *report, const CheckFinding *finding)
{
    const CheckVersion *version = &report->versions[finding->object_side];
    g_autofree char *object = explain_value_name(version->module, version->function, finding->object);
    return finding->cause == IR_NO_VALUE ? describe_imbalance(finding, object)
                                         : describe_misuse(report, finding, object);
}

char *explain_finding_path(const CheckReport *report, const CheckFinding *finding)
{
    const CheckVersion *after = &report->versions[CHECK_AFTER];
    GString *text = g_string_new(NULL);
    guint n_blocks = finding->path->len + 1;
    for (guint i = 0; i < n_blocks; i++) {
        if (n_blocks > MAX_PATH_BLOCKS && i == MAX_PATH_BLOCKS / 2) {
            g_string_append(text, " → …");
            i = n_blocks - MAX_PATH_BLOCKS / 2;
        }
        IrBlockId block =
            i == 0 ? IR_ENTRY_BLOCK : ir_edge(after->function, g_array_index(finding->path, IrEdgeId, i - 1))->to;
        g_autofree char *name = explain_block_name(after->module, after->function, block);
        g_string_append_printf(text, "%s%s", i == 0 ? "" : " → ", name);
    }
    return g_string_free(text, false);
}

static char *describe_obstacle(const CheckReport *report)
{
    if (report->obstacle_at == IR_NO_VALUE)
        return g_strdup(report->obstacle);
    const CheckVersion *version = &report->versions[report->obstacle_side];
    g_autofree char *instruction = mention(report, report->obstacle_side, report->obstacle_at);
    g_autofree char *block =
        explain_block_name(version->module, version->function, ir_value(version->function, report->obstacle_at)->block);
    return g_strdup_printf("%s (%s, in %s)", report->obstacle, instruction, block);
}

char *explain_safety(const CheckReport *report)
{
    guint count = report->findings->len;
    g_autofree char *obstacle = describe_obstacle(report);
    if (report->coverage == CHECK_UNALIGNED)
        return g_strdup_printf("Not checked. The two versions cannot be aligned: %s.", obstacle);
    g_autofree char *findings = count == 0 ? g_strdup("No safety findings")
                                           : g_strdup_printf("%u safety finding%s", count, count == 1 ? "" : "s");
    if (report->coverage == CHECK_PARTIAL)
        return g_strdup_printf("%s, but the answer is partial: %s.", findings, obstacle);
    return g_strconcat(findings, ".", NULL);
}
