// The safety check's answers in words.
#include "core/explain/text/finding.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/explain/text/quote.h"

#include <string.h>

// A longer path is shown by its two ends.
enum { MAX_PATH_BLOCKS = 24 };

const char *explain_finding_title(CheckKind kind)
{
    static const char *const titles[CHECK_N_KINDS] = {
        [CHECK_LEAK] = "Leak",
        [CHECK_OVER_RELEASE] = "Over-release",
        [CHECK_UNPROTECTED_USE] = "Use without protection",
        [CHECK_EARLY_PUBLICATION] = "Published before its retain",
        [CHECK_SHORTENED_LIFETIME] = "Precise lifetime cut short",
        [CHECK_LOST_BLOCK_COPY] = "Block not copied",
        [CHECK_LOST_WEAK_STORE] = "Weak store lost",
        [CHECK_LOST_WEAK_DESTROY] = "Weak reference not destroyed",
        [CHECK_STALE_WEAK_LOAD] = "Stale weak reference",
        [CHECK_INVALID_IR] = "Invalid IR",
    };
    return titles[kind];
}

static char *mention(const CheckReport *report, const Result *names, CheckSide side, IrValueId instruction)
{
    const CheckVersion *version = &report->versions[side];
    return names ? explain_quote_label(names, version->function, instruction)
                 : explain_quote(version->module, version->function, instruction);
}

static char *describe_counts(const CheckCallCounts *counts)
{
    return g_strdup_printf("%u retain%s and %u release%s", counts->retains, counts->retains == 1 ? "" : "s",
                           counts->releases, counts->releases == 1 ? "" : "s");
}

static char *describe_imbalance(const CheckFinding *finding, const char *object)
{
    g_autofree char *before = describe_counts(&finding->counts[CHECK_BEFORE]);
    g_autofree char *after = describe_counts(&finding->counts[CHECK_AFTER]);
    return g_strdup_printf("On this path %s had %s and now has %s, so %s.", object, before, after,
                           finding->kind == CHECK_LEAK ? "a reference is never given back"
                                                       : "it loses a reference that someone else relies on");
}

static char *describe_use_after_free(const CheckReport *report, const Result *names, const CheckFinding *finding,
                                     const char *object)
{
    g_autofree char *cause = mention(report, names, CHECK_AFTER, finding->cause);
    const GArray *calls = finding->counts[CHECK_AFTER].calls;
    bool by_attached_call = (ir_value(report->versions[CHECK_AFTER].function, finding->at)->flags & IR_ATTACHED_CALL) &&
                            calls->len > 0 && g_array_index(calls, IrValueId, calls->len - 1) == finding->at;
    g_autofree char *user = mention(report, names, CHECK_AFTER, finding->at);
    g_autofree char *use =
        g_strconcat(by_attached_call ? "the call attached to " : "", user,
                    !by_attached_call && finding->cause == finding->at ? " runs again and" : "", NULL);
    if (finding->kind == CHECK_EARLY_PUBLICATION)
        return g_strdup_printf(
            "%s hands %s to other threads before this function has a reference of its own, so one of "
            "them can free it before %s reaches it. The original retained it first.",
            cause, object, use);
    if (finding->kind == CHECK_SHORTENED_LIFETIME)
        return g_strdup_printf("%s can now be freed by %s, before %s runs. The original keeps it alive until after "
                               "that, with a precise release.",
                               object, cause, user);
    if (ir_value(report->versions[CHECK_AFTER].function, finding->cause)->runtime == IR_RUNTIME_POOL_POP)
        return g_strdup_printf("%s can now be freed when %s drains the autorelease pool, before %s uses it.", object,
                               cause, use);
    if (finding->own_release)
        return g_strdup_printf("%s can now give up the last reference to %s before %s uses it.", cause, object, use);
    return g_strdup_printf("%s can now be freed during %s, before %s uses it: no reference protects it in between.",
                           object, cause, use);
}

static char *describe_lost_call(const CheckReport *report, const Result *names, const CheckFinding *finding,
                                const char *object)
{
    g_autofree char *call = mention(report, names, CHECK_BEFORE, finding->original);
    if (finding->kind == CHECK_LOST_BLOCK_COPY)
        return g_strdup_printf("%s is gone, and a retain does not copy a block. If %s is on the stack it stays there, "
                               "and dies with its frame whoever still holds it.",
                               call, object);
    if (finding->kind == CHECK_LOST_WEAK_STORE)
        return g_strdup_printf("%s is gone, so the weak variable %s keeps what it held before.", call, object);
    if (finding->kind == CHECK_LOST_WEAK_DESTROY)
        return g_strdup_printf("%s is gone, so the runtime keeps the address of %s, and can write nil there after "
                               "that memory has been reused.",
                               call, object);
    g_autofree char *cause =
        finding->cause == IR_NO_VALUE ? g_strdup("a release") : mention(report, names, CHECK_AFTER, finding->cause);
    return g_strdup_printf("%s is replaced by what %s held earlier, but %s in between can free that object. The load "
                           "would then give nil; the earlier value points to freed memory.",
                           call, object, cause);
}

static char *describe_invalid(const CheckVersion *after)
{
    const char *message = ir_text(after->module, after->function->info.invalid);
    g_autofree char *complaint = g_utf8_make_valid(message, (gssize)strcspn(message, "\n"));
    return g_strdup_printf("The original passes LLVM's verifier and this version does not: “%s”.", complaint);
}

char *explain_finding(const CheckReport *report, const Result *names, const CheckFinding *finding)
{
    if (finding->kind == CHECK_INVALID_IR)
        return describe_invalid(&report->versions[CHECK_AFTER]);
    const CheckVersion *version = &report->versions[finding->object_side];
    g_autofree char *label = names ? explain_value_label(names, finding->object) : NULL;
    g_autofree char *object = names ? explain_quote_name(names, label)
                                    : explain_value_name(version->module, version->function, finding->object);
    if (finding->original != IR_NO_VALUE)
        return describe_lost_call(report, names, finding, object);
    return finding->cause == IR_NO_VALUE ? describe_imbalance(finding, object)
                                         : describe_use_after_free(report, names, finding, object);
}

char *explain_finding_path(const CheckReport *report, const Result *names, const CheckFinding *finding)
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
        g_autofree char *name =
            names ? explain_block_label(names, block) : explain_block_name(after->module, after->function, block);
        g_string_append_printf(text, "%s%s", i == 0 ? "" : " → ", name);
    }
    return g_string_free(text, false);
}

static char *describe_bailout(const CheckReport *report)
{
    if (report->bailout.at == IR_NO_VALUE)
        return g_strdup(report->bailout.reason);
    const CheckVersion *version = &report->versions[report->bailout.side];
    g_autofree char *instruction = mention(report, NULL, report->bailout.side, report->bailout.at);
    g_autofree char *block =
        explain_block_name(version->module, version->function, ir_value(version->function, report->bailout.at)->block);
    return g_strdup_printf("%s (%s, in %s)", report->bailout.reason, instruction, block);
}

char *explain_unchecked(const CheckReport *report, const CheckUnchecked *unchecked)
{
    static const char *const changes[] = {
        [CHECK_CALL_GONE] = "is gone or has moved",
        [CHECK_CALL_NEW] = "is new or has moved",
        [CHECK_CALL_REPLACED] = "stands for another kind of store in the other version",
        [CHECK_CALL_OTHER_OPERAND] = "has another operand in the other version",
    };
    const CheckVersion *version = &report->versions[unchecked->side];
    g_autofree char *call = mention(report, NULL, unchecked->side, unchecked->call);
    g_autofree char *block =
        explain_block_name(version->module, version->function, ir_value(version->function, unchecked->call)->block);
    return g_strdup_printf("%s in %s %s", call, block, changes[unchecked->change]);
}

static void append_unchecked(GString *text, const CheckReport *report)
{
    g_autofree char *first = explain_unchecked(report, &g_array_index(report->unchecked, CheckUnchecked, 0));
    g_string_append_printf(text, "Not checked: %s, and the check cannot tell whether that is safe", first);
    if (report->unchecked->len > 1)
        g_string_append_printf(text, " (1 of %u such changes)", report->unchecked->len);
    g_string_append_c(text, '.');
}

char *explain_safety(const CheckReport *report)
{
    guint count = report->findings->len;
    g_autofree char *bailout = describe_bailout(report);
    if (report->coverage == CHECK_UNALIGNED && count == 0)
        return g_strdup_printf("Not checked. The two versions cannot be aligned: %s.", bailout);
    GString *text = g_string_new(NULL);
    if (count > 0)
        g_string_append_printf(text, "%u safety finding%s", count, count == 1 ? "" : "s");
    else if (report->unchecked->len == 0)
        g_string_append(text, "No safety findings");
    if (text->len > 0 && bailout)
        g_string_append_printf(text, ", %s: %s",
                               report->coverage == CHECK_UNALIGNED ? "and nothing else was checked"
                                                                   : "but the answer is partial",
                               bailout);
    if (text->len > 0)
        g_string_append(text, report->unchecked->len > 0 ? ". " : ".");
    if (report->unchecked->len > 0)
        append_unchecked(text, report);
    return g_string_free(text, false);
}
