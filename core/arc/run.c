// The members of LLVM's ObjCARCOpt: access to the module and its analyses. The journal has no counterpart there.
#include "core/arc/run.h"

const IrFunction *arc_body(const ArcRun *run, IrFunctionId id)
{
    if (id == run->job->function)
        return run->function;
    if (id < run->job->function && run->job->earlier)
        return arc_earlier_get(run->job->earlier, id);
    return ir_module_function(run->module, id);
}

const IrDominators *arc_dominators(ArcRun *run)
{
    if (!run->dominators)
        run->dominators = ir_dominators_new(run->function);
    return run->dominators;
}

void arc_clear_use_analyses(ArcRun *run)
{
    arc_pair_table_clear(&run->escapes);
    arc_pair_table_clear(&run->plain_operands);
    arc_pair_table_clear(&run->other_operands);
}

void arc_clear_analyses(ArcRun *run)
{
    g_clear_pointer(&run->implied, g_array_unref);
    g_clear_pointer(&run->funclets, g_array_unref);
    g_clear_pointer(&run->separations, g_array_unref);
    g_clear_pointer(&run->dominators, ir_dominators_free);
    g_clear_pointer(&run->objects, g_array_unref);
    g_clear_pointer(&run->choices, g_free);
    arc_pair_table_clear(&run->relations);
    arc_clear_use_analyses(run);
}

static bool any_local_use(const IrFunction *function, IrValueId value, ArcUseTest test, gpointer data)
{
    IR_FOR_USES (function, value, id) {
        const IrUse *use = ir_use(function, id);
        if (ir_value(function, use->user)->kind == IR_INSTRUCTION && test(function, use, data))
            return true;
    }
    return false;
}

bool arc_any_use(const ArcRun *run, IrValueId value, ArcUseTest test, gpointer data)
{
    IrSymbolId symbol = arc_value(run, value)->symbol;
    if (symbol == IR_NO_SYMBOL)
        return any_local_use(run->function, value, test, data);
    IrRange references = ir_symbol(run->module, symbol)->references;
    for (guint i = 0; i < references.count; i++) {
        IrReference reference = g_array_index(run->module->references, IrReference, references.first + i);
        if (any_local_use(arc_body(run, reference.function), reference.value, test, data))
            return true;
    }
    return false;
}

void arc_begin_phase(ArcRun *run, JournalPhase phase)
{
    JournalPhaseStart stage = {.phase = phase, .round = phase == JOURNAL_PHASE_PLACEMENT ? run->rounds : 0};
    journal_record(run->journal, &(JournalEvent){.kind = JOURNAL_PHASE_START, .stage = stage});
}

void arc_decide(ArcRun *run, JournalReason reason, IrValueId call, IrValueId partner, IrValueId witness)
{
    JournalEvent event = {.kind = JOURNAL_DECISION, .decision = {reason, false, call, partner, witness}};
    run->decision = journal_record(run->journal, &event);
}

void arc_refuse(ArcRun *run, JournalReason reason, IrValueId call, IrValueId partner, IrValueId witness)
{
    JournalEvent event = {.kind = JOURNAL_DECISION, .decision = {reason, true, call, partner, witness}};
    journal_record(run->journal, &event);
}
