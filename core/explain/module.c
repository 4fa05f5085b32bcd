// Runs the optimizer on every function of a module, and keeps what later runs and the function list need.
#include "core/explain/module.h"

#include "core/explain/verdicts/trace.h"

struct ExplainModule {
    IrModule *ir;
    ArcPipeline pipeline;
    GPtrArray *results;        // IrFunction
    ExplainCallCounts *counts; // by function
};

const char *result_fate_name(ResultFate fate)
{
    static const char *const names[RESULT_N_FATES] = {
        [RESULT_KEPT] = "kept",
        [RESULT_MOVED] = "moved",
        [RESULT_REMOVED] = "removed",
        [RESULT_REWRITTEN] = "rewritten",
    };
    return names[fate];
}

static bool has_arc_calls(const IrFunction *function)
{
    for (IrValueId id = 0; id < (IrValueId)function->info.n_loaded; id++)
        if (ir_is_arc_call(ir_value(function, id)))
            return true;
    return false;
}

static void run_function(ExplainModule *module, IrFunctionId id)
{
    const IrFunction *input = ir_module_function(module->ir, id);
    if (!has_arc_calls(input))
        return;
    ArcJob job = explain_module_job(module, id);
    g_autoptr(Journal) journal = journal_new(JOURNAL_EVERYTHING);
    IrFunction *after = arc_run(&job, journal);
    module->results->pdata[id] = after;

    g_autoptr(IrFunction) union_cfg = journal_union_cfg(journal, input);
    g_autoptr(ExplainTrace) trace = explain_trace_new(journal, union_cfg, after);
    for (IrValueId call = 0; call < (IrValueId)input->info.n_loaded; call++) {
        if (!ir_is_arc_call(ir_value(input, call)))
            continue;
        ResultVerdict verdict = explain_classify(trace, call);
        module->counts[id].fates[verdict.fate]++;
        module->counts[id].reasons[verdict.reason]++;
    }
}

ExplainModule *explain_module_new(IrModule *ir, ArcPipeline pipeline, ExplainProgress progress, gpointer data,
                                  GCancellable *cancellable)
{
    guint total = ir->functions->len;
    g_autoptr(ExplainModule) module = g_atomic_rc_box_new(ExplainModule);
    module->ir = ir_module_ref(ir);
    module->pipeline = pipeline;
    module->results = g_ptr_array_new_full(total, (GDestroyNotify)ir_function_free);
    module->counts = g_new0(ExplainCallCounts, total);
    g_ptr_array_set_size(module->results, (gint)total);

    for (guint id = 0; id < total; id++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        run_function(module, (IrFunctionId)id);
        if (progress)
            progress(id + 1, total, data);
    }
    return g_steal_pointer(&module);
}

ExplainModule *explain_module_ref(ExplainModule *module)
{
    return g_atomic_rc_box_acquire(module);
}

static void clear(gpointer data)
{
    ExplainModule *module = data;
    g_ptr_array_unref(module->results);
    g_free(module->counts);
    ir_module_unref(module->ir);
}

void explain_module_unref(ExplainModule *module)
{
    g_atomic_rc_box_release_full(module, clear);
}

const IrModule *explain_module_ir(const ExplainModule *module)
{
    return module->ir;
}

const ExplainCallCounts *explain_module_counts(const ExplainModule *module, IrFunctionId function)
{
    return &module->counts[function];
}

ArcJob explain_module_job(const ExplainModule *module, IrFunctionId function)
{
    return (ArcJob){
        .module = module->ir,
        .function = function,
        .earlier = module->results,
        .pipeline = module->pipeline,
    };
}
