// Runs the optimizer on every function of a module, and keeps what later runs and the function list need.
#include "core/explain/module-private.h"
#include "core/explain/verdicts/trace.h"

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
        if (!ir_is_arc_call(ir_value(input, call)) || ir_runtime_is_marker(ir_value(input, call)->runtime))
            continue;
        ResultVerdict verdict = explain_classify(trace, call);
        module->counts[id].fates[verdict.fate]++;
        module->counts[id].reasons[verdict.reason]++;
    }
}

// The rest are about reading the file, or have a counterpart in the one function that they concern.
static bool qualifies_results(InputNoticeKind kind)
{
    switch (kind) {
    case INPUT_NOTICE_CLANG:
    case INPUT_NOTICE_COMPILER_DIFFERS:
    case INPUT_NOTICE_COMPILER_AGREES:
    case INPUT_NOTICE_UPGRADED:
    case INPUT_NOTICE_PLAIN_NAMES:
    case INPUT_NOTICE_DEBUG_INFO:
    case INPUT_NOTICE_INVALID_FUNCTION:
    case INPUT_NOTICE_UNOPTIMIZED:
    case INPUT_NOTICE_UNUSED_FLAGS:
        return false;
    default:
        return true;
    }
}

ExplainModule *explain_module_new(InputDocument *document, ArcPipeline pipeline, ExplainProgress progress,
                                  gpointer data, GCancellable *cancellable)
{
    guint total = document->ir->functions->len;
    g_autoptr(ExplainModule) module = g_atomic_rc_box_new0(ExplainModule);
    module->document = input_document_ref(document);
    module->ir = ir_module_ref(document->ir);
    module->notices = g_ptr_array_new();
    for (guint i = 0; i < document->notices->len; i++) {
        const InputNotice *notice = document->notices->pdata[i];
        if (qualifies_results(notice->kind))
            g_ptr_array_add(module->notices, notice->message);
    }
    module->pipeline = input_document_pipeline(document, pipeline);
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

ExplainModule *explain_module_with_naming(ExplainModule *module, ResultNaming naming)
{
    ExplainModule *original = module->original ? module->original : module;
    if (original->naming == naming)
        return explain_module_ref(original);
    ExplainModule *copy = g_atomic_rc_box_dup(sizeof *original, original);
    copy->original = explain_module_ref(original);
    copy->naming = naming;
    return copy;
}

ExplainModule *explain_module_ref(ExplainModule *module)
{
    return g_atomic_rc_box_acquire(module);
}

static void clear(gpointer data)
{
    ExplainModule *module = data;
    if (module->original) {
        explain_module_unref(module->original);
        return;
    }
    g_ptr_array_unref(module->results);
    g_free(module->counts);
    g_ptr_array_unref(module->notices);
    ir_module_unref(module->ir);
    input_document_unref(module->document);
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

Result *explain_begin_result(ExplainModule *module, const ResultProducer *producer, IrFunctionId function,
                             Journal *journal, IrFunction *after)
{
    Result *result = result_new(producer, module->ir, function, journal, after);
    result->owner = explain_module_ref(module);
    result->pipeline = module->pipeline;
    result->naming = module->naming;
    result->file_notices = module->notices;
    return result;
}

Result *explain_result_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions)
{
    return explain_optimize(module, function, assumptions);
}

Result *explain_result_with_naming(Result *result, ResultNaming naming)
{
    if (result->naming == naming || result->input->info.location.file == IR_NO_TEXT)
        return result_ref(result);
    g_autoptr(ExplainModule) module = explain_module_with_naming(result->owner, naming);
    return explain_result_new(module, result->id, result->assumptions);
}

ExplainModule *explain_module_of(const Result *result)
{
    return result->owner;
}
