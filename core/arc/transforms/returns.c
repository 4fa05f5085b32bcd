// LLVM's OptimizeReturns: a call's result that is only retained, autoreleased and returned needs neither call.
#include "core/arc/analysis/dependency.h"
#include "core/arc/analysis/identity.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/implied-calls.h"
#include "core/arc/transforms/mutate.h"

static bool is_call_on(const ArcRun *run, IrValueId id, ArcKindSet kinds, IrValueId root)
{
    return id != IR_NO_VALUE && arc_kind_in(arc_basic_kind(arc_value(run, id)), kinds) &&
           arc_argument_root(run->function, id) == root;
}

static void optimize_return(ArcRun *run, IrValueId ret)
{
    IrValueId root = arc_argument_root(run->function, ret);
    IrValueId autorelease = arc_find_single_dependency(run, ARC_DEPENDENCE_USE, ret, root);
    if (!is_call_on(run, autorelease, ARC_AUTORELEASE_KINDS, root))
        return;
    IrValueId retain = arc_find_single_dependency(run, ARC_DEPENDENCE_COUNT_CHANGE, autorelease, root);
    if (!is_call_on(run, retain, ARC_RETAIN_KINDS, root)) {
        arc_refuse(run, REASON_RETURN_BLOCKED, autorelease, IR_NO_VALUE, retain);
        return;
    }
    IrValueId above = arc_find_single_dependency(run, ARC_DEPENDENCE_COUNT_CHANGE, retain, root);
    const IrValue *producer = arc_value(run, root);
    if (above != root || producer->opcode != IR_OP_CALL || arc_basic_kind(producer) != ARC_CALL_OR_USER) {
        arc_refuse(run, REASON_RETURN_BLOCKED, autorelease, retain, above);
        return;
    }
    // Without the two, the callee's handshake reaches our caller only through a tail call.
    if (arc_value(run, retain)->runtime == IR_RUNTIME_RETAIN_RV &&
        arc_value(run, autorelease)->runtime == IR_RUNTIME_AUTORELEASE_RV && !ir_is_tail_call(producer)) {
        arc_refuse(run, REASON_RETURN_NOT_TAIL, autorelease, retain, root);
        return;
    }

    arc_decide(run, REASON_RETURNED_DIRECTLY, autorelease, retain, root);
    if (arc_value(run, retain)->flags & IR_IMPLIED)
        arc_drop_attached_call(run, retain);
    else
        arc_remove_call(run, retain);
    arc_remove_call(run, autorelease);
}

void arc_optimize_returns(ArcRun *run)
{
    if (!(run->function->info.flags & IR_FUNCTION_RETURNS_POINTER))
        return;
    arc_begin_phase(run, JOURNAL_PHASE_RETURNS);
    IR_FOR_BLOCKS (run->function, block) {
        IrValueId last = ir_block(run->function, block)->last;
        if (arc_value(run, last)->opcode == IR_OP_RET)
            optimize_return(run, last);
    }
}
