// Runs the optimizer on every function of a module, and keeps what later runs and the function list need.
#include "core/explain/module-private.h"
#include "core/explain/verdicts/trace.h"
#include "core/ir/counterpart.h"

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
    g_autoptr(Journal) journal = journal_new(module->counts ? JOURNAL_EVERYTHING : JOURNAL_EDITS_ONLY);
    g_autoptr(IrFunction) after = arc_run(&job, journal);
    arc_earlier_add(module->results, id, journal, after);
    if (!module->counts)
        return;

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

static bool differs(const ExplainModule *module, IrFunctionId id)
{
    const char *difference = module->outputs->pdata[id] ? module->document->differences->pdata[id] : NULL;
    return difference && *difference;
}

// Making the result also interns the lines that the other optimizer added.
static void count_other(ExplainModule *module, IrFunctionId id)
{
    g_autoptr(Result) result = explain_result_new(module, id, NULL);
    ExplainCallCounts counts = {.differs = true};
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        counts.fates[verdict->fate] += !verdict->marker;
        counts.reasons[verdict->reason] += !verdict->marker;
    }
    if (module->counts)
        module->counts[id] = counts;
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

static ExplainModule *run_module(InputDocument *document, ArcPipeline pipeline, bool counted, ExplainProgress progress,
                                 gpointer data, GCancellable *cancellable)
{
    guint total = document->ir->functions->len;
    g_autoptr(ExplainModule) module = g_atomic_rc_box_new0(ExplainModule);
    module->document = input_document_ref(document);
    module->ir = (document->other ? ir_module_fork : ir_module_ref)(document->ir);
    module->added_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    module->outputs = ir_counterpart_functions(document->ir, document->other);
    module->notices = g_ptr_array_new();
    for (guint i = 0; i < document->notices->len; i++) {
        const InputNotice *notice = document->notices->pdata[i];
        if (qualifies_results(notice->kind))
            g_ptr_array_add(module->notices, notice->message);
    }
    module->pipeline = input_document_pipeline(document, pipeline);
    module->results = arc_earlier_new(module->ir);
    module->counts = counted ? g_new0(ExplainCallCounts, total) : NULL;

    // No function looks at the result for the last one that has ARC calls.
    guint end = total;
    while (end > 0 && !has_arc_calls(ir_module_function(module->ir, (IrFunctionId)end - 1)))
        end--;
    for (guint id = 0; id < total; id++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        if (counted || id + 1 < end)
            run_function(module, (IrFunctionId)id);
        if (differs(module, (IrFunctionId)id))
            count_other(module, (IrFunctionId)id);
        if (progress)
            progress(id + 1, total, data);
    }
    return g_steal_pointer(&module);
}

ExplainModule *explain_module_new(InputDocument *document, ArcPipeline pipeline, ExplainProgress progress,
                                  gpointer data, GCancellable *cancellable)
{
    return run_module(document, pipeline, true, progress, data, cancellable);
}

ExplainModule *explain_module_new_uncounted(InputDocument *document, ArcPipeline pipeline)
{
    return run_module(document, pipeline, false, NULL, NULL, NULL);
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
    arc_earlier_free(module->results);
    g_free(module->counts);
    g_ptr_array_unref(module->notices);
    g_ptr_array_unref(module->outputs);
    g_hash_table_unref(module->added_lines);
    ir_module_unref(module->ir);
    input_document_unref(module->document);
}

void explain_module_unref(ExplainModule *module)
{
    g_atomic_rc_box_release_full(module, clear);
}

const InputDocument *explain_module_document(const ExplainModule *module)
{
    return module->document;
}

const IrModule *explain_module_ir(const ExplainModule *module)
{
    return module->ir;
}

const ExplainCallCounts *explain_module_counts(const ExplainModule *module, IrFunctionId function)
{
    g_assert(module->counts);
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

// Sentences cite a line by its number alone, and a property's accessors have the line that declares it.
static void name_header(Result *result)
{
    const char *path =
        result_has_source_names(result) ? ir_text(result->module, result->input->info.location.file) : "";
    if (!g_str_has_suffix(path, ".h"))
        return;
    g_autofree char *name = g_filename_display_basename(path);
    result_add_notice(result, "This function's line numbers are those of %s.", name);
}

Result *explain_begin_result(ExplainModule *module, const ResultProducer *producer, IrFunctionId function,
                             Journal *journal, IrFunction *after)
{
    Result *result = result_new(producer, module->ir, function, journal, after);
    result->owner = explain_module_ref(module);
    result->pipeline = module->pipeline;
    result->naming = module->naming;
    result->file_notices = module->notices;
    name_header(result);
    return result;
}

Result *explain_result_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions)
{
    g_autoptr(Result) ours = explain_optimize(module, function, assumptions);
    const char *other = module->document->other_name;
    if (!module->document->other)
        return g_steal_pointer(&ours);
    if (!module->outputs->pdata[function]) {
        result_add_notice(ours, "This is arcscope's result: %s has none for this function.", other);
    } else if (ours->assumptions->len > 0) {
        result_add_notice(ours, "This is arcscope's result: %s did not see the assumptions.", other);
    } else if (differs(module, function)) {
        return explain_other_result(module, ours, module->outputs->pdata[function]);
    } else {
        result_add_notice(ours, "Same result as %s.", other);
        ours->compared_with = other;
    }
    return g_steal_pointer(&ours);
}

IrText explain_module_intern(gpointer module, const char *line)
{
    ExplainModule *self = module;
    if (!g_hash_table_contains(self->added_lines, line))
        g_hash_table_insert(self->added_lines, g_strdup(line),
                            GUINT_TO_POINTER(ir_module_add_text(self->ir, line, strlen(line))));
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->added_lines, line));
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
