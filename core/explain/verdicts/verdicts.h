// What a result keeps so that a verdict is a look-up and a rationale touches only what it cites.
#pragma once

#include "core/explain/verdicts/trace.h"
#include "core/ir/dominators.h"
#include "core/result/paths.h"

// Lists the result's calls that take or give up a reference, by root and in layout order.
typedef struct {
    IrValueId takes; // of a root: the first retain or retainRV
    IrValueId gives; // of a root: the first release or autorelease
    int surplus;     // of a root: how many more plain retains than releases it has
    IrValueId next;  // of a call: the next in its list
} ExplainRootLink;

struct ExplainVerdicts {
    ExplainTrace *trace;
    ResultPaths *paths;
    IrDominators *dominators;
    GArray *list;             // ResultVerdict by rising call
    ExplainRootLink *by_root; // by value
};

ExplainVerdicts *explain_verdicts_new(const Result *result);
void explain_verdicts_free(ExplainVerdicts *verdicts);

// The root of a runtime call's first argument, or of the result of a call without one or with an attached call.
// IR_NO_VALUE if it has neither.
IrValueId result_pointer_of(const IrFunction *function, IrValueId call);
