// The verdicts of one explanation, and the ways to look them up.
#include "core/arc/analysis/identity.h"
#include "core/explain/verdict-index.h"

#include <stdlib.h>

const char *explain_role_name(ExplainRole role)
{
    static const char *const names[] = {
        [EXPLAIN_ROLE_RETAIN] = "retain",           [EXPLAIN_ROLE_RELEASE] = "release",
        [EXPLAIN_ROLE_MAY_RELEASE] = "may-release", [EXPLAIN_ROLE_USE] = "use",
        [EXPLAIN_ROLE_KEEPER] = "keeper",           [EXPLAIN_ROLE_PRODUCER] = "producer",
        [EXPLAIN_ROLE_BARRIER] = "barrier",         [EXPLAIN_ROLE_EDGE] = "edge",
        [EXPLAIN_ROLE_PARTNER] = "partner",         [EXPLAIN_ROLE_SUBJECT] = "subject",
        [EXPLAIN_ROLE_PASSED] = "passed",
    };
    return names[role];
}

const char *explain_call_kind(const IrFunction *function, IrValueId call)
{
    IrRuntime runtime = ir_value(function, call)->runtime;
    return runtime == IR_RUNTIME_NONE ? "attachedcall" : ir_runtime_name(runtime);
}

IrValueId explain_pointer_of(const IrFunction *function, IrValueId call)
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
static IrValueId root_of(const Explanation *explanation, const ExplainTrace *trace, IrValueId call)
{
    for (IrValueId id = call; id != IR_NO_VALUE; id = trace->lives[id].heir)
        if (trace->lives[id].record != JOURNAL_NO_STEP)
            return explain_trace_change(trace, trace->lives[id].record)->root;
    if (!acts_on_object(ir_value(explanation->input, call)->runtime))
        return IR_NO_VALUE;
    return explain_pointer_of(explanation->input, call);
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

ExplainVerdicts *explain_verdicts_new(const Explanation *explanation)
{
    ExplainVerdicts *verdicts = g_new(ExplainVerdicts, 1);
    verdicts->trace = explain_trace_new(explanation->journal, explanation->overlay, explanation->after);
    verdicts->routes = explain_routes_new(explanation->overlay);
    explain_trace_find_unseen(verdicts->trace, verdicts->routes);
    verdicts->dominators = ir_dominators_new(explanation->overlay);
    verdicts->by_root = link_by_root(explanation->after);
    verdicts->list = g_array_new(FALSE, FALSE, sizeof(ExplainVerdict));
    for (IrValueId call = 0; call < (IrValueId)explanation->input->info.n_loaded; call++) {
        if (!ir_is_arc_call(ir_value(explanation->input, call)))
            continue;
        ExplainVerdict verdict = explain_judge(verdicts->trace, call);
        verdict.root = root_of(explanation, verdicts->trace, call);
        g_array_append_val(verdicts->list, verdict);
    }
    return verdicts;
}

void explain_verdicts_free(ExplainVerdicts *verdicts)
{
    explain_trace_free(verdicts->trace);
    explain_routes_free(verdicts->routes);
    ir_dominators_free(verdicts->dominators);
    g_array_unref(verdicts->list);
    g_free(verdicts->by_root);
    g_free(verdicts);
}

guint explain_n_verdicts(const Explanation *explanation)
{
    return explanation->verdicts->list->len;
}

const ExplainVerdict *explain_nth_verdict(const Explanation *explanation, guint index)
{
    return &g_array_index(explanation->verdicts->list, ExplainVerdict, index);
}

static int compare_calls(const void *a, const void *b)
{
    return ((const ExplainVerdict *)a)->call - ((const ExplainVerdict *)b)->call;
}

const ExplainVerdict *explain_verdict(const Explanation *explanation, IrValueId instruction)
{
    const GArray *list = explanation->verdicts->list;
    if (list->len == 0 || instruction < 0 || instruction >= (IrValueId)explanation->overlay->values->len ||
        ir_value(explanation->overlay, instruction)->form == IR_FORM_BRANCH)
        return NULL;
    ExplainVerdict key = {.call = explanation->verdicts->trace->lives[instruction].origin};
    return bsearch(&key, list->data, list->len, sizeof key, compare_calls);
}

IrValueId explain_stand_in(const Explanation *explanation, IrValueId call)
{
    const ExplainVerdict *verdict = explain_verdict(explanation, call);
    if (!verdict || verdict->call != call || verdict->fate != EXPLAIN_KEPT)
        return IR_NO_VALUE;
    IrValueId last = explain_course(explanation->verdicts->trace, call).last;
    return last == call ? IR_NO_VALUE : last;
}
