// The safety check: aligns the versions, then follows each object whose calls differ.
#include "core/check/check.h"

#include "core/check/trail.h"
#include "core/check/walk.h"

enum {
    BUDGET = 50000000, // steps for one function
    MAX_FINDINGS = 20,
};

static void note_obstacle(CheckReport *report, const char *obstacle)
{
    if (obstacle && report->coverage == CHECK_COMPLETE) {
        report->coverage = CHECK_PARTIAL;
        report->obstacle = obstacle;
    }
}

static IrValueId last_call(const CheckFinding *finding, CheckSide side)
{
    const GArray *calls = finding->ledgers[side].calls;
    return calls->len > 0 ? g_array_index(calls, IrValueId, calls->len - 1) : IR_NO_VALUE;
}

// Every object that can reach a phi shows that phi's fault.
static bool is_same_fault(const CheckFinding *a, const CheckFinding *b)
{
    return a->kind == b->kind && a->at == b->at && a->cause == b->cause &&
           last_call(a, CHECK_BEFORE) == last_call(b, CHECK_BEFORE) &&
           last_call(a, CHECK_AFTER) == last_call(b, CHECK_AFTER);
}

static void drop_repeats(GArray *findings, guint first)
{
    for (guint i = findings->len; i-- > first;) {
        for (guint k = 0; k < first; k++) {
            if (is_same_fault(&g_array_index(findings, CheckFinding, i), &g_array_index(findings, CheckFinding, k))) {
                g_array_remove_index(findings, i);
                break;
            }
        }
    }
}

// Most objects pass the quick walk. The others are walked again, for paths that start at the entry and can happen.
static void check_object(CheckWalker *walker, CheckName object, CheckReport *report)
{
    GArray *findings = report->findings;
    guint known = findings->len;
    const char *obstacle = check_walk(walker, object, CHECK_FROM_DEFINITION, findings);
    if (findings->len > known) {
        g_array_set_size(findings, known);
        obstacle = check_walk(walker, object, CHECK_WITH_CONDITIONS, findings);
        if (obstacle && findings->len == known)
            check_walk(walker, object, CHECK_FROM_ENTRY, findings);
    }
    // One counterexample answers the question for this object, however many paths remain.
    if (findings->len == known)
        note_obstacle(report, obstacle);
    drop_repeats(findings, known);
}

static void check_objects(const CheckAlignment *alignment, CheckReport *report)
{
    g_autoptr(CheckPlan) plan = check_plan_new(alignment);
    g_autoptr(CheckOutlook) outlook = check_outlook_new(plan);
    CheckWalker walker = {plan, outlook, BUDGET};
    for (CheckName name = 0; name < (CheckName)alignment->n_names; name++) {
        if (outlook->names[name].change_horizon == 0 || outlook->names[name].is_choice)
            continue;
        if (walker.budget <= 0 || report->findings->len >= MAX_FINDINGS) {
            note_obstacle(report, walker.budget <= 0 ? "there are too many paths" : "there are too many findings");
            return;
        }
        check_object(&walker, name, report);
    }
}

CheckReport *check_safety(CheckVersion before, CheckVersion after)
{
    CheckReport *report = g_new(CheckReport, 1);
    *report = (CheckReport){.versions = {before, after}, .obstacle_at = IR_NO_VALUE, .findings = check_findings_new()};
    if (!after.function || before.function->info.invalid || after.function->info.invalid) {
        report->coverage = CHECK_UNALIGNED;
        report->obstacle = after.function ? "one of them fails LLVM's verifier" : "the later one is missing";
        return report;
    }
    g_autoptr(CheckAlignment) alignment = check_align(report);
    if (alignment)
        check_objects(alignment, report);
    return report;
}

void check_report_free(CheckReport *report)
{
    g_array_unref(report->findings);
    g_free(report);
}

const char *check_kind_name(CheckKind kind)
{
    static const char *const names[] = {"leak", "over-release", "unprotected-use", "published-before-retain"};
    return names[kind];
}

const char *check_coverage_name(CheckCoverage coverage)
{
    static const char *const names[] = {"complete", "partial", "unaligned"};
    return names[coverage];
}
