// The verdicts of one result, and the ways to look them up.
#include "core/explain/verdicts/verdicts.h"
#include "core/arc/analysis/identity.h"

#include <stdlib.h>

const char *result_role_name(ResultRole role)
{
    static const char *const names[] = {
        [RESULT_ROLE_RETAIN] = "retain",   [RESULT_ROLE_RELEASE] = "release", [RESULT_ROLE_MAY_RELEASE] = "may-release",
        [RESULT_ROLE_USE] = "use",         [RESULT_ROLE_KEEPER] = "keeper",   [RESULT_ROLE_PRODUCER] = "producer",
        [RESULT_ROLE_BARRIER] = "barrier", [RESULT_ROLE_EDGE] = "edge",       [RESULT_ROLE_PARTNER] = "partner",
        [RESULT_ROLE_SUBJECT] = "subject", [RESULT_ROLE_PASSED] = "passed",
    };
    return names[role];
}

const char *result_call_kind(const IrFunction *function, IrValueId call)
{
    IrRuntime runtime = ir_value(function, call)->runtime;
    return runtime == IR_RUNTIME_NONE ? "attachedcall" : ir_runtime_name(runtime);
}

IrValueId result_pointer_of(const IrFunction *function, IrValueId call)
{
    const IrValue *value = ir_value(function, call);
    if (value->runtime != IR_RUNTIME_NONE && value->n_arguments > 0)
        return arc_argument_root(function, call);
    return value->type == IR_TYPE_VOID ? IR_NO_VALUE : arc_root(function, call);
}

// The walks follow objects, not weak slots, strong variables or pool tokens.
static bool acts_on_object(IrRuntime runtime)
{
    bool takes_token = runtime == IR_RUNTIME_POOL_PUSH || runtime == IR_RUNTIME_POOL_POP;
    return !takes_token && (runtime < IR_RUNTIME_LOAD_WEAK || runtime > IR_RUNTIME_STORE_STRONG);
}

// Rewrites can change an operand before pairing sees it, so the walks' own root comes first.
static IrValueId root_of(const Result *result, const ExplainTrace *trace, IrValueId call)
{
    for (IrValueId id = call; id != IR_NO_VALUE; id = trace->histories[id].replacement)
        if (trace->histories[id].record != JOURNAL_NO_STEP)
            return explain_trace_change(trace, trace->histories[id].record)->root;
    if (!acts_on_object(ir_value(result->input, call)->runtime))
        return IR_NO_VALUE;
    return result_pointer_of(result->input, call);
}

static void link_call(ExplainRootLink *links, const IrFunction *after, IrValueId call)
{
    IrRuntime runtime = ir_value(after, call)->runtime;
    bool takes = runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RETAIN_RV;
    if (!takes && (runtime < IR_RUNTIME_RELEASE || runtime > IR_RUNTIME_AUTORELEASE_RV))
        return;
    ExplainRootLink *root = &links[arc_argument_root(after, call)];
    IrValueId *first = takes ? &root->takes : &root->gives;
    links[call].next = *first;
    *first = call;
    root->surplus += (runtime == IR_RUNTIME_RETAIN) - (runtime == IR_RUNTIME_RELEASE);
}

static ExplainRootLink *link_by_root(const IrFunction *after)
{
    ExplainRootLink *links = g_new(ExplainRootLink, after->values->len);
    for (guint id = 0; id < after->values->len; id++)
        links[id] = (ExplainRootLink){IR_NO_VALUE, IR_NO_VALUE, 0, IR_NO_VALUE};
    for (IrBlockId block = (IrBlockId)after->blocks->len - 1; block >= 0; block--)
        for (IrValueId id = ir_block(after, block)->last; id != IR_NO_VALUE; id = ir_value(after, id)->previous)
            link_call(links, after, id);
    return links;
}

ExplainVerdicts *explain_verdicts_new(const Result *result)
{
    ExplainVerdicts *verdicts = g_new(ExplainVerdicts, 1);
    verdicts->trace = explain_trace_new(result->journal, result->union_cfg, result->after);
    verdicts->paths = result_paths_new(result->union_cfg);
    explain_trace_find_unseen(verdicts->trace, verdicts->paths);
    verdicts->dominators = ir_dominators_new(result->union_cfg);
    verdicts->by_root = link_by_root(result->after);
    verdicts->list = g_array_new(FALSE, FALSE, sizeof(ResultVerdict));
    for (IrValueId call = 0; call < (IrValueId)result->input->info.n_loaded; call++) {
        if (!ir_is_arc_call(ir_value(result->input, call)))
            continue;
        ResultVerdict verdict = explain_classify(verdicts->trace, call);
        verdict.root = root_of(result, verdicts->trace, call);
        g_array_append_val(verdicts->list, verdict);
    }
    return verdicts;
}

void explain_verdicts_free(ExplainVerdicts *verdicts)
{
    explain_trace_free(verdicts->trace);
    result_paths_free(verdicts->paths);
    ir_dominators_free(verdicts->dominators);
    g_array_unref(verdicts->list);
    g_free(verdicts->by_root);
    g_free(verdicts);
}

guint result_n_verdicts(const Result *result)
{
    return result->verdicts->list->len;
}

const ResultVerdict *result_nth_verdict(const Result *result, guint index)
{
    return &g_array_index(result->verdicts->list, ResultVerdict, index);
}

static int compare_calls(const void *a, const void *b)
{
    return ((const ResultVerdict *)a)->call - ((const ResultVerdict *)b)->call;
}

const ResultVerdict *result_verdict(const Result *result, IrValueId instruction)
{
    const GArray *list = result->verdicts->list;
    if (list->len == 0 || instruction < 0 || instruction >= (IrValueId)result->union_cfg->values->len ||
        ir_value(result->union_cfg, instruction)->form == IR_FORM_BRANCH)
        return NULL;
    ResultVerdict key = {.call = result->verdicts->trace->histories[instruction].origin};
    return bsearch(&key, list->data, list->len, sizeof key, compare_calls);
}

IrValueId result_recreated(const Result *result, IrValueId call)
{
    const ResultVerdict *verdict = result_verdict(result, call);
    if (!verdict || verdict->call != call || verdict->fate != RESULT_KEPT)
        return IR_NO_VALUE;
    IrValueId last = explain_course(result->verdicts->trace, call).last;
    return last == call ? IR_NO_VALUE : last;
}
