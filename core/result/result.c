// Builds a result from a producer's journal, and looks things up in it.
#include "core/arc/analysis/identity.h"
#include "core/result/producer.h"

#include <stdlib.h>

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

static JournalStep first_step_after_assumptions(const Journal *journal)
{
    JournalStep step = 0;
    for (; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_PHASE_START && event->stage.phase != JOURNAL_PHASE_ASSUMPTIONS)
            break;
    }
    return step;
}

static GArray *find_lifetimes(const Journal *journal, const IrFunction *input, const IrFunction *union_cfg)
{
    GArray *lifetimes = g_array_sized_new(FALSE, FALSE, sizeof(ResultLifetime), union_cfg->values->len);
    ResultLifetime whole_run = {JOURNAL_NO_STEP, journal_end(journal)};
    while (lifetimes->len < input->values->len)
        g_array_append_val(lifetimes, whole_run);

    for (JournalStep step = 0; step < journal_end(journal); step++) {
        if (journal_event(journal, step)->kind != JOURNAL_EDIT)
            continue;
        const IrEdit *edit = &journal_event(journal, step)->edit.edit;
        ResultLifetime from_here = {step, journal_end(journal)};
        if (ir_edit_adds_value(edit))
            g_array_append_val(lifetimes, from_here);
        else if (edit->kind == IR_EDIT_ERASE || edit->kind == IR_EDIT_ERASE_DEAD)
            g_array_index(lifetimes, ResultLifetime, edit->target).erased = step;
    }
    return lifetimes;
}

Result *result_new(const ResultProducer *producer, const IrModule *module, IrFunctionId function, Journal *journal,
                   IrFunction *after)
{
    Result *result = g_atomic_rc_box_new(Result);
    *result = (Result){
        .module = module,
        .id = function,
        .assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption)),
        .conditions = g_ptr_array_new_with_free_func(g_free),
        .notices = g_ptr_array_new_with_free_func(g_free),
        .input = ir_module_function(module, function),
        .after = after,
        .start = first_step_after_assumptions(journal),
        .end = journal_end(journal),
        .origins = g_array_new(FALSE, FALSE, sizeof(IrValueId)),
        .verdicts = g_array_new(FALSE, FALSE, sizeof(ResultVerdict)),
        .journal = journal,
        .producer = producer,
    };
    g_mutex_init(&result->labels_lock);
    result->before = journal_replay(journal, result->input, result->start);
    result->union_cfg = journal_union_cfg(journal, result->input);
    result->lines = result_lines(result->input, result->union_cfg);
    result->lifetimes = find_lifetimes(journal, result->input, result->union_cfg);
    return result;
}

void result_add_verdict(Result *result, const ResultVerdict *verdict)
{
    ResultVerdict added = *verdict;
    added.marker = ir_runtime_is_marker(ir_value(result->input, verdict->call)->runtime);
    g_array_append_val(result->verdicts, added);
    result->fates[added.fate] += !added.marker;
    // It has no place of its own, and would otherwise be said to be on its neighbour's line.
    if (added.recreated != IR_NO_VALUE && result->lines.of_value[added.call] > 0)
        result->lines.of_value[added.recreated] = result->lines.of_value[added.call];
}

void result_add_notice(Result *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(result->notices, g_utf8_make_valid(text, -1));
}

Result *result_ref(Result *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear(gpointer data)
{
    Result *result = data;
    result->producer->clear(result);
    g_clear_pointer(&result->safety, result_safety_free);
    g_clear_pointer(&result->labels, g_hash_table_unref);
    g_mutex_clear(&result->labels_lock);
    g_array_unref(result->verdicts);
    g_array_unref(result->origins);
    g_array_unref(result->lifetimes);
    result_lines_clear(&result->lines);
    ir_function_free(result->union_cfg);
    ir_function_free(result->before);
    ir_function_free(result->after);
    journal_free(result->journal);
    g_array_unref(result->assumptions);
    g_ptr_array_unref(result->conditions);
    g_ptr_array_unref(result->notices);
    g_free(result->optimizer);
}

void result_unref(Result *result)
{
    g_atomic_rc_box_release_full(result, clear);
}

bool result_exists_at(const Result *result, IrValueId instruction, JournalStep end)
{
    const ResultLifetime *lifetime = &g_array_index(result->lifetimes, ResultLifetime, instruction);
    return lifetime->born < end && end <= lifetime->erased;
}

static int compare_calls(const void *a, const void *b)
{
    return ((const ResultVerdict *)a)->call - ((const ResultVerdict *)b)->call;
}

const ResultVerdict *result_verdict(const Result *result, IrValueId instruction)
{
    const GArray *list = result->verdicts;
    if (list->len == 0 || (guint)instruction >= result->origins->len ||
        ir_value(result->union_cfg, instruction)->form == IR_FORM_BRANCH)
        return NULL;
    ResultVerdict key = {.call = g_array_index(result->origins, IrValueId, instruction)};
    return bsearch(&key, list->data, list->len, sizeof key, compare_calls);
}

IrValueId result_recreated(const Result *result, IrValueId call)
{
    const ResultVerdict *verdict = result_verdict(result, call);
    return verdict && verdict->call == call ? verdict->recreated : IR_NO_VALUE;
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
