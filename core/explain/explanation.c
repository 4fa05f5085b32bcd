// Runs the optimizer on one function with a full journal, and indexes the run.
#include "core/explain/explanation.h"

#include "core/explain/verdict-index.h"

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

static GArray *find_lifetimes(const Journal *journal, const IrFunction *input, const IrFunction *overlay)
{
    GArray *lifetimes = g_array_sized_new(FALSE, FALSE, sizeof(ExplainLifetime), overlay->values->len);
    ExplainLifetime whole_run = {JOURNAL_NO_STEP, journal_end(journal)};
    while (lifetimes->len < input->values->len)
        g_array_append_val(lifetimes, whole_run);

    for (JournalStep step = 0; step < journal_end(journal); step++) {
        if (journal_event(journal, step)->kind != JOURNAL_EDIT)
            continue;
        const IrEdit *edit = &journal_event(journal, step)->edit.edit;
        ExplainLifetime from_here = {step, journal_end(journal)};
        if (edit->kind == IR_EDIT_INSERT || edit->kind == IR_EDIT_SPLIT_EDGE)
            g_array_append_val(lifetimes, from_here);
        else if (edit->kind == IR_EDIT_ERASE || edit->kind == IR_EDIT_ERASE_DEAD)
            g_array_index(lifetimes, ExplainLifetime, edit->target).erased = step;
    }
    return lifetimes;
}

Explanation *explanation_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions)
{
    Explanation *explanation = g_atomic_rc_box_new0(Explanation);
    explanation->owner = explain_module_ref(module);
    explanation->module = explain_module_ir(module);
    explanation->id = function;
    explanation->input = ir_module_function(explanation->module, function);
    explanation->assumptions = g_array_new(FALSE, FALSE, sizeof(ArcAssumption));
    if (assumptions)
        g_array_append_vals(explanation->assumptions, assumptions->data, assumptions->len);

    ArcJob job = explain_module_job(module, function);
    job.assumptions = explanation->assumptions;
    Journal *journal = explanation->journal = journal_new(JOURNAL_EVERYTHING);
    explanation->after = arc_run(&job, journal);
    explanation->start = first_step_after_assumptions(journal);
    explanation->before = journal_replay(journal, explanation->input, explanation->start);
    explanation->overlay = journal_union_cfg(journal, explanation->input);
    explanation->lifetimes = find_lifetimes(journal, explanation->input, explanation->overlay);
    explanation->verdicts = explain_verdicts_new(explanation);
    return explanation;
}

Explanation *explanation_ref(Explanation *explanation)
{
    return g_atomic_rc_box_acquire(explanation);
}

static void clear(gpointer data)
{
    Explanation *explanation = data;
    explain_verdicts_free(explanation->verdicts);
    g_array_unref(explanation->lifetimes);
    ir_function_free(explanation->overlay);
    ir_function_free(explanation->before);
    ir_function_free(explanation->after);
    journal_free(explanation->journal);
    g_array_unref(explanation->assumptions);
    explain_module_unref(explanation->owner);
}

void explanation_unref(Explanation *explanation)
{
    g_atomic_rc_box_release_full(explanation, clear);
}

bool explanation_exists_at(const Explanation *explanation, IrValueId instruction, JournalStep end)
{
    const ExplainLifetime *lifetime = &g_array_index(explanation->lifetimes, ExplainLifetime, instruction);
    return lifetime->born < end && end <= lifetime->erased;
}
