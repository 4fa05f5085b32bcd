// The inside of a module, for the producers of its results.
#pragma once

#include "core/arc/arc.h"
#include "core/check/check.h"
#include "core/explain/module.h"
#include "core/result/producer.h"

struct ExplainModule {
    ExplainModule *original; // owns the other fields of a copy with another naming; otherwise NULL
    ResultNaming naming;
    InputDocument *document;
    IrModule *ir;
    GPtrArray *notices; // the messages of those that qualify a result
    ArcPipeline pipeline;
    GPtrArray *results;        // IrFunction
    ExplainCallCounts *counts; // by function
};

// The job that optimizes one function again, without assumptions.
ArcJob explain_module_job(const ExplainModule *module, IrFunctionId function);

// As result_new(), with the fields that every result of this module has.
Result *explain_begin_result(ExplainModule *module, const ResultProducer *producer, IrFunctionId function,
                             Journal *journal, IrFunction *after);

// Our optimizer's result.
Result *explain_optimize(ExplainModule *module, IrFunctionId function, const GArray *assumptions);

// Puts a report into words. The findings keep the ids of its later version.
ResultSafety *explain_safety_new(const CheckReport *report);
