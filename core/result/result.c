// Runs the optimizer on one function with a full journal, and indexes the run.
#include "core/result/result.h"

#include "core/explain/verdicts/verdicts.h"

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
        if (edit->kind == IR_EDIT_INSERT || edit->kind == IR_EDIT_SPLIT_EDGE)
            g_array_append_val(lifetimes, from_here);
        else if (edit->kind == IR_EDIT_ERASE || edit->kind == IR_EDIT_ERASE_DEAD)
            g_array_index(lifetimes, ResultLifetime, edit->target).erased = step;
    }
    return lifetimes;
}

Result *explain_result_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions)
{
    Result *result = g_atomic_rc_box_new0(Result);
    result->owner = explain_module_ref(module);
    result->module = explain_module_ir(module);
    result->id = function;
    result->input = ir_module_function(result->module, function);
    result->assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    if (assumptions)
        g_array_append_vals(result->assumptions, assumptions->data, assumptions->len);

    ArcJob job = explain_module_job(module, function);
    job.assumptions = result->assumptions;
    Journal *journal = result->journal = journal_new(JOURNAL_EVERYTHING);
    result->after = arc_run(&job, journal);
    result->start = first_step_after_assumptions(journal);
    result->before = journal_replay(journal, result->input, result->start);
    result->union_cfg = journal_union_cfg(journal, result->input);
    result->lifetimes = find_lifetimes(journal, result->input, result->union_cfg);
    result->verdicts = explain_verdicts_new(result);
    return result;
}

Result *result_ref(Result *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear(gpointer data)
{
    Result *result = data;
    explain_verdicts_free(result->verdicts);
    g_array_unref(result->lifetimes);
    ir_function_free(result->union_cfg);
    ir_function_free(result->before);
    ir_function_free(result->after);
    journal_free(result->journal);
    g_array_unref(result->assumptions);
    explain_module_unref(result->owner);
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
