// The index of our optimizer's run that a result keeps, so that a rationale touches only what it cites.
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

typedef struct {
    ExplainTrace *trace;
    ResultPaths *paths;
    IrDominators *dominators;
    ExplainRootLink *by_root; // by value
} ExplainVerdicts;

// Also gives the result its verdicts and origins.
ExplainVerdicts *explain_verdicts_new(Result *result);
void explain_verdicts_free(ExplainVerdicts *verdicts);
