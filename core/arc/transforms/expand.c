// LLVM's ObjCARCExpand: uses of a call's result become uses of its argument, so that other passes see one pointer.
#include "core/arc/cursor.h"
#include "core/arc/phases.h"
#include "core/arc/transforms/mutate.h"

void arc_expand(ArcRun *run)
{
    arc_begin_phase(run, JOURNAL_PHASE_EXPAND);
    for (ArcCursor cursor = arc_cursor(run->function); arc_cursor_advance(&cursor);) {
        IrValueId call = cursor.current;
        ArcInstKind kind = arc_basic_kind(arc_value(run, call));
        if (!arc_kind_in(kind, ARC_RETAIN_KINDS | ARC_AUTORELEASE_KINDS | ARC_FUSED_KINDS))
            continue;
        // Without uses there may still be debug records to redirect.
        arc_decide(run, ir_is_used(run->function, call) ? REASON_RESULT_EXPANDED : REASON_CALL_MARKS, call, IR_NO_VALUE,
                   IR_NO_VALUE);
        arc_replace_uses(run, call, arc_operand(run, call, 0));
    }
}
