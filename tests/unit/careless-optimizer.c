// Linked into a copy of arcscope, this makes its optimizer delete every release, so that it really differs from LLVM.
#include "core/arc/arc.h"

// The linker's --wrap chooses these names.
IrFunction *real_run(const ArcJob *job, Journal *journal) __asm__("__real_arc_run");
IrFunction *careless_run(const ArcJob *job, Journal *journal) __asm__("__wrap_arc_run");

IrFunction *careless_run(const ArcJob *job, Journal *journal)
{
    IrFunction *function = real_run(job, journal);
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (job->pipeline.count > 0 && ir_value(function, id)->runtime == IR_RUNTIME_RELEASE)
                journal_edit(journal, function, &(IrEdit){.kind = IR_EDIT_ERASE, .target = id}, JOURNAL_NO_STEP);
        }
    }
    return function;
}
