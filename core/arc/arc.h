// LLVM's ObjCARCOpt, ObjCARCContract and ObjCARCExpand on one function, with a journal of each decision.
#pragma once

#include "core/arc/earlier.h"
#include "core/arc/options.h"
#include "core/ir/module.h"
#include "core/journal/journal.h"

typedef struct {
    const IrModule *module;
    IrFunctionId function;
    // The results of the functions before it: LLVM takes a module's functions in order, and some rules look into the
    // others. With NULL, they are taken as the module has them.
    ArcEarlier *earlier;
    ArcPipeline pipeline;
    const GArray *assumptions; // ArcAssumption, each checked; or NULL
} ArcJob;

// The optimized function. Jobs share nothing that changes, so they may run on several threads.
IrFunction *arc_run(const ArcJob *job, Journal *journal);
// Edits the function in `module`, which must be the job's, instead of a copy.
void arc_run_in_place(const ArcJob *job, IrModule *module, Journal *journal);
