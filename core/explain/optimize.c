// The first producer of results: our own optimizer, run with a full journal.
#include "core/explain/module-private.h"
#include "core/explain/rationale/rationale.h"
#include "core/explain/remedies/search.h"
#include "core/explain/text/conditions.h"
#include "core/explain/verdicts/verdicts.h"

static ResultSafety *check(const Result *result)
{
    g_autoptr(CheckReport) report =
        check_safety((CheckVersion){result->module, result->before}, (CheckVersion){result->module, result->after});
    return explain_safety_new(report, result_has_source_names(result) ? result : NULL);
}

static void clear(Result *result)
{
    explain_verdicts_free(result->analysis);
    explain_module_unref(result->owner);
}

static const ResultProducer PRODUCER = {explain_rationale, explain_remedies, check, clear};

static guint count_left_out(const Journal *journal)
{
    guint count = 0;
    for (JournalStep step = 0; step < journal_end(journal); step++)
        if (journal_event(journal, step)->kind == JOURNAL_PHASE_START)
            count = MAX(count, journal_event(journal, step)->stage.left_out.count);
    return count;
}

static void add_notices(Result *result)
{
    guint left_out = count_left_out(result->journal);
    if (left_out > 0)
        result_add_notice(result,
                          "This function holds so many objects at once that the bottom-up states of %u pointers are "
                          "left out. They have no retain that could be paired.",
                          left_out);
    if (result->input->info.invalid != IR_NO_TEXT) {
        g_autoptr(GString) fault = g_string_new(ir_text(result->module, result->input->info.invalid));
        g_string_replace(fault, "\n  ", "\n", 0);
        result_add_notice(result, "This function fails LLVM's verifier, so it is not optimized: %s",
                          g_strchomp(g_strdelimit(fault->str, "\n", ' ')));
    }
}

Result *explain_optimize(ExplainModule *module, IrFunctionId function, const GArray *assumptions)
{
    ArcJob job = explain_module_job(module, function);
    job.assumptions = assumptions;
    Journal *journal = journal_new(JOURNAL_EVERYTHING);
    Result *result = explain_begin_result(module, &PRODUCER, function, journal, arc_run(&job, journal));
    result->optimizer = arc_pipeline_describe(&job.pipeline);
    for (guint i = 0; assumptions && i < assumptions->len; i++) {
        ArcAssumption assumption = g_array_index(assumptions, ArcAssumption, i);
        g_array_append_val(result->assumptions, assumption);
        g_ptr_array_add(result->conditions, explain_assumption(result, assumption));
    }
    add_notices(result);
    result->analysis = explain_verdicts_new(result);
    return result;
}
