// Optimizes the loaded LLVM module: decides on each function, writes the edits back and verifies them.
#include "app/loaded-input.h"
#include "core/arc/arc.h"
#include "core/llvm/writer.h"

#include <llvm-c/Analysis.h>

// Where LLVM's own passes are known to go wrong. To verify every function again would add a tenth to the time.
static bool is_delicate(const IrFunction *function)
{
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        const IrValue *value = ir_value(function, id);
        if (value->opcode == IR_OP_CALLBR || value->tail == IR_TAIL_MUST || (value->flags & IR_OTHER_SPACE))
            return true;
    }
    return function->info.flags & IR_FUNCTION_FUNCLETS;
}

static bool needs_verifying(const AppLoadedInput *loaded, IrFunctionId id)
{
    const IrFunction *input = ir_module_function(loaded->ir, id);
    // Our verifier demands funclet bundles that older versions leave out.
    if ((input->info.flags & IR_FUNCTION_FUNCLETS) &&
        !(arc_version_rules(loaded->options->pipeline.version) & ARC_RULE_BIT(ARC_RULE_FUNCLET_BUNDLES)))
        return false;
    // The verifier cannot leave debug info out of its verdict on one function.
    return !loaded->module->faults.broken_debug_info && !input->info.invalid &&
           (id == loaded->chosen || is_delicate(input));
}

static Journal *decide(const AppLoadedInput *loaded, IrFunctionId id, ArcEarlier *earlier, GPtrArray *results)
{
    Journal *journal = journal_new(JOURNAL_EDITS_ONLY);
    ArcJob job = {loaded->ir, id, earlier, loaded->pipeline, app_loaded_input_assumptions(loaded, id)};
    if (results) {
        g_ptr_array_add(results, arc_run(&job, journal));
        arc_earlier_add(earlier, id, journal, results->pdata[id]);
    } else {
        arc_run_in_place(&job, loaded->ir, journal);
    }
    return journal;
}

// In module order, since some rules look at the results for earlier functions.
IrFunctionId app_loaded_input_optimize(const AppLoadedInput *loaded, GPtrArray *results)
{
    bool whole = loaded->chosen == IR_NO_FUNCTION;
    IrFunctionId end = whole ? (IrFunctionId)loaded->ir->functions->len : loaded->chosen + 1;
    g_autoptr(LlvmWriter) writer = llvm_writer_new(loaded->reading);
    g_autoptr(ArcEarlier) earlier = results ? arc_earlier_new(loaded->ir) : NULL;
    IrFunctionId broken = IR_NO_FUNCTION;
    for (IrFunctionId id = 0; id < end; id++) {
        bool verify = broken == IR_NO_FUNCTION && needs_verifying(loaded, id);
        g_autoptr(Journal) journal = decide(loaded, id, earlier, results);
        if (!whole && id != loaded->chosen)
            continue;
        llvm_write(writer, id, journal);
        if (verify && LLVMVerifyFunction(loaded->reading->functions->pdata[id], LLVMReturnStatusAction))
            broken = id;
    }
    return broken;
}
