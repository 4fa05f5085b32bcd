// LLVM's ObjCARCOpt::run: the order of objc-arc's phases. Also runs a pipeline of passes on one function.
#include "core/arc/analysis/choices.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/implied-calls.h"

static void optimize(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_REWRITES);
    arc_classify_choices(run);
    arc_insert_implied_after_invokes(run);
    ArcKindSet seen = arc_optimize_individual_calls(run);

    if (seen & ARC_WEAK_KINDS)
        arc_optimize_weak(run);
    if ((seen & ARC_BIT(ARC_RELEASE)) && (seen & (ARC_RETAIN_KINDS | ARC_BIT(ARC_RETAIN_BLOCK))))
        arc_optimize_sequences(run);
    else
        arc_refuse(run, REASON_PAIRING_NOT_RUN, IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE);
    if (seen & ARC_AUTORELEASE_KINDS)
        arc_optimize_returns(run);
    if (seen & ARC_POOL_KINDS)
        arc_optimize_pools(run);

    arc_begin_phase(run, JOURNAL_PHASE_CLEAN_UP);
    arc_remove_implied_calls(run);
}

static void run_pass(ArcRun *run, ArcPass pass)
{
    if (pass == ARC_PASS_CONTRACT || arc_uses_returned_argument(run->function))
        arc_follows(run, ARC_RULE_RETURNED_ARGUMENT);
    if (pass == ARC_PASS_OPTIMIZE)
        optimize(run);
    else if (run->module->info.flags & IR_MODULE_DECLARES_ARC)
        (pass == ARC_PASS_CONTRACT ? arc_contract : arc_expand)(run);

    arc_clear_analyses(run);
}

static void run_on(const ArcJob *job, IrFunction *function, Journal *journal)
{
    ArcRun run = {
        .job = job,
        .module = job->module,
        .function = function,
        .journal = journal,
        .rules = arc_version_rules(job->pipeline.version) ^ job->pipeline.toggled,
        .decision = JOURNAL_NO_STEP,
    };
    if (job->assumptions && job->assumptions->len > 0)
        arc_make_assumptions(&run);

    const IrFunctionInfo *info = &run.function->info;
    if (info->invalid != IR_NO_TEXT || (info->flags & IR_FUNCTION_OPTNONE)) {
        arc_begin_phase(&run, JOURNAL_PHASE_REWRITES);
        JournalReason reason = info->invalid != IR_NO_TEXT ? REASON_INVALID_FUNCTION : REASON_NOT_OPTIMIZED;
        arc_refuse(&run, reason, IR_NO_VALUE, IR_NO_VALUE, IR_NO_VALUE);
        return;
    }
    if (!(run.rules & ARC_RULE_BIT(ARC_RULE_RETURNED_ARGUMENT)))
        function->info.flags |= IR_FUNCTION_NO_RETURNED;
    for (guint i = 0; i < job->pipeline.count; i++)
        run_pass(&run, job->pipeline.passes[i]);
}

IrFunction *arc_run(const ArcJob *job, Journal *journal)
{
    IrFunction *copy = ir_function_copy(ir_module_function(job->module, job->function));
    run_on(job, copy, journal);
    return copy;
}

void arc_run_in_place(const ArcJob *job, IrModule *module, Journal *journal)
{
    run_on(job, g_ptr_array_index(module->functions, job->function), journal);
}
