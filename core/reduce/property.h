// What a smaller function must still show: the selected call's fate and reason, its safety finding, or its difference
// from another optimizer.
#pragma once

#include "core/input/request.h"
#include "core/llvm/module.h"
#include "core/result/result.h"

typedef struct {
    ArcPipeline pipeline;
    const char *opt; // the other optimizer, or NULL when it does not matter
    bool is_call;    // false for another instruction that has a finding
    ResultFate fate;
    JournalReason reason;
    ResultFate other_fate;
    bool differs;
    const char *finding; // a kind, or NULL
} ReduceProperty;

// `request` has the pipeline and the other optimizer. False when the instruction is no ARC call and has no finding.
bool reduce_property_init(ReduceProperty *property, const Result *result, IrValueId instruction,
                          const InputRequest *request);
// For a valid module; see REDUCE_FUNCTION. Adds the optimizer's steps to `work`.
bool reduce_property_holds(const ReduceProperty *property, LlvmModule *module, guint64 *work);
// A sentence.
char *reduce_property_describe(const ReduceProperty *property);
