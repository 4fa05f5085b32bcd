// Gives each call of our optimizer's result its verdict.
#include "core/explain/verdicts/verdicts.h"

#include "core/arc/analysis/identity.h"
#include "core/explain/text/pretty-print.h"
#include "core/result/producer.h"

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

static void avoid_failures(const Result *result, ResultPaths *paths)
{
    const IrFunction *function = result->union_cfg;
    IR_FOR_BLOCKS (function, block) {
        if (ir_block(function, block)->n_incoming == 0)
            continue;
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (explain_reports_failure(result->module, function, id))
                result_paths_avoid(paths, block);
        }
    }
}

ExplainVerdicts *explain_verdicts_new(Result *result)
{
    ExplainVerdicts *verdicts = g_new(ExplainVerdicts, 1);
    verdicts->trace = explain_trace_new(result->journal, result->union_cfg, result->after);
    verdicts->paths = result_paths_new(result->union_cfg);
    avoid_failures(result, verdicts->paths);
    explain_trace_find_unseen(verdicts->trace, verdicts->paths);
    verdicts->dominators = ir_dominators_new(result->union_cfg);
    verdicts->by_root = link_by_root(result->after);
    for (guint id = 0; id < result->union_cfg->values->len; id++)
        g_array_append_val(result->origins, verdicts->trace->histories[id].origin);
    for (IrValueId call = 0; call < (IrValueId)result->input->info.n_loaded; call++) {
        if (!ir_is_arc_call(ir_value(result->input, call)))
            continue;
        ResultVerdict verdict = explain_classify(verdicts->trace, call);
        verdict.root = root_of(result, verdicts->trace, call);
        IrValueId last = explain_replacement_chain(verdicts->trace, call).last;
        verdict.recreated = verdict.fate == RESULT_KEPT && last != call ? last : IR_NO_VALUE;
        result_add_verdict(result, &verdict);
    }
    return verdicts;
}

void explain_verdicts_free(ExplainVerdicts *verdicts)
{
    explain_trace_free(verdicts->trace);
    result_paths_free(verdicts->paths);
    ir_dominators_free(verdicts->dominators);
    g_free(verdicts->by_root);
    g_free(verdicts);
}
