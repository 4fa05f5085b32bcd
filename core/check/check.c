// The safety check: aligns the versions, then follows each object whose calls differ.
#include "core/check/check.h"

#include "core/check/findings.h"
#include "core/check/runtime-calls.h"
#include "core/check/search.h"

#include <string.h>

// The most steps that the searches of one function may take together. Real functions need a few thousand.
enum { BASE_BUDGET = 2000000, BUDGET_PER_INSTRUCTION = 4000, MAX_BUDGET = 50000000 };

static void note_bailout(CheckReport *report, const char *bailout)
{
    if (bailout && report->coverage == CHECK_COMPLETE) {
        report->coverage = CHECK_PARTIAL;
        report->bailout.reason = bailout;
    }
}

static IrValueId last_call(const CheckFinding *finding, CheckSide side)
{
    const GArray *calls = finding->counts[side].calls;
    return calls->len > 0 ? g_array_index(calls, IrValueId, calls->len - 1) : IR_NO_VALUE;
}

// A fault on a phi is found once for each object that flows into the phi.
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

// Most objects pass the quick search from their definition. The others are searched again from the entry, with branch
// conditions, for a complete and feasible path.
static void check_object(CheckSearchContext *context, CheckValueNumber object, CheckReport *report)
{
    GArray *findings = report->findings;
    guint known = findings->len;
    const char *bailout = check_search(context, object, CHECK_FROM_DEFINITION, findings);
    if (findings->len > known) {
        g_array_set_size(findings, known);
        bailout = check_search(context, object, CHECK_WITH_CONDITIONS, findings);
        if (bailout && findings->len == known)
            check_search(context, object, CHECK_FROM_ENTRY, findings);
    }
    // One counterexample answers the question for this object, however many paths remain.
    if (findings->len == known)
        note_bailout(report, bailout);
    drop_repeats(findings, known);
}

static void check_objects(const CheckAlignment *alignment, CheckReport *report)
{
    g_autoptr(CheckProduct) product = check_product_new(alignment);
    g_autoptr(CheckLiveness) liveness = check_liveness_new(product);
    gint64 size = report->versions[CHECK_BEFORE].function->info.n_loaded;
    g_auto(CheckSearchContext) context = {
        .product = product,
        .liveness = liveness,
        .budget = MIN(BASE_BUDGET + (size * BUDGET_PER_INSTRUCTION), MAX_BUDGET),
    };
    for (CheckValueNumber number = 0; number < (CheckValueNumber)alignment->n_numbers; number++) {
        if (liveness->values[number].changes_end == 0 || liveness->values[number].is_phi_or_select)
            continue;
        if (context.budget <= 0 || report->findings->len >= CHECK_MAX_FINDINGS) {
            note_bailout(report, context.budget <= 0 ? "there are too many paths" : "there are too many findings");
            return;
        }
        check_object(&context, number, report);
    }
}

// The instruction that the verifier's message quotes first, or else the function's first.
static IrValueId find_rejected(const CheckVersion *version)
{
    const IrFunction *function = version->function;
    const char *message = ir_text(version->module, function->info.invalid);
    IrValueId rejected = ir_block(function, IR_ENTRY_BLOCK)->first;
    gssize limit = (gssize)strlen(message);
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++) {
        const char *text = ir_text(version->module, ir_value(function, id)->text);
        // Attribute groups and metadata may be numbered differently in the message.
        g_autofree char *start = g_strchomp(g_strndup(text, strcspn(text, "#!")));
        const char *quoted = *start ? g_strstr_len(message, limit, start) : NULL;
        if (quoted) {
            rejected = id;
            limit = quoted - message;
        }
    }
    return rejected;
}

static const char *find_bailout(const CheckVersion *before, const CheckVersion *after)
{
    if (!after->function)
        return "the later one is missing";
    if (before->function->info.invalid)
        return "the earlier one fails LLVM's verifier";
    return after->function->info.invalid ? "the later one fails LLVM's verifier" : NULL;
}

CheckReport *check_safety(CheckVersion before, CheckVersion after)
{
    CheckReport *report = g_new(CheckReport, 1);
    *report = (CheckReport){
        .versions = {before, after},
        .bailout = {.reason = find_bailout(&before, &after), .at = IR_NO_VALUE},
        .findings = check_findings_new(),
        .unchecked = g_array_new(false, false, sizeof(CheckUnchecked)),
    };
    if (report->bailout.reason) {
        report->coverage = CHECK_UNALIGNED;
        if (after.function && !before.function->info.invalid) {
            CheckFinding finding = check_finding_at(after.function, CHECK_INVALID_IR, find_rejected(&after));
            g_array_append_val(report->findings, finding);
        }
        return report;
    }
    g_autoptr(CheckAlignment) alignment = check_align(before, after, &report->bailout);
    if (!alignment) {
        report->coverage = CHECK_UNALIGNED;
        return report;
    }
    check_runtime_calls(alignment, report);
    check_objects(alignment, report);
    if (report->unchecked->len > 0)
        report->coverage = CHECK_PARTIAL;
    return report;
}

void check_report_free(CheckReport *report)
{
    g_array_unref(report->findings);
    g_array_unref(report->unchecked);
    g_free(report);
}

const char *check_kind_name(CheckKind kind)
{
    static const char *const names[CHECK_N_KINDS] = {
        [CHECK_LEAK] = "leak",
        [CHECK_OVER_RELEASE] = "over-release",
        [CHECK_UNPROTECTED_USE] = "unprotected-use",
        [CHECK_EARLY_PUBLICATION] = "published-before-retain",
        [CHECK_SHORTENED_LIFETIME] = "shortened-lifetime",
        [CHECK_LOST_BLOCK_COPY] = "lost-block-copy",
        [CHECK_LOST_WEAK_STORE] = "lost-weak-store",
        [CHECK_LOST_WEAK_DESTROY] = "lost-weak-destroy",
        [CHECK_STALE_WEAK_LOAD] = "stale-weak-load",
        [CHECK_INVALID_IR] = "invalid-ir",
    };
    return names[kind];
}

const char *check_coverage_name(CheckCoverage coverage)
{
    static const char *const names[] = {"complete", "partial", "unaligned"};
    return names[coverage];
}
