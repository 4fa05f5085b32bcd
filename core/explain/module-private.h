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
    IrModule *ir;            // the document's, with the lines that another optimizer added
    GHashTable *added_lines; // from each of those to its IrText
    GPtrArray *outputs;      // by function: that optimizer's IrFunction, or NULL
    GPtrArray *notices;      // the messages of those that qualify a result
    ArcPipeline pipeline;
    ArcEarlier *results;
    ExplainCallCounts *counts; // by function, or NULL
};

// The job that optimizes one function again, without assumptions.
ArcJob explain_module_job(const ExplainModule *module, IrFunctionId function);

// As result_new(), with the fields that every result of this module has.
Result *explain_begin_result(ExplainModule *module, const ResultProducer *producer, IrFunctionId function,
                             Journal *journal, IrFunction *after);

// Our optimizer's result.
Result *explain_optimize(ExplainModule *module, IrFunctionId function, const GArray *assumptions);
// Another optimizer's, beside ours for the same function without assumptions.
Result *explain_other_result(ExplainModule *module, Result *ours, const IrFunction *output);
// For an ExplainModule. Only a line that was met while the module was being made may be asked for later.
IrText explain_module_intern(gpointer module, const char *line);

// Puts a report into words. The findings keep the ids of its later version.
ResultSafety *explain_safety_new(const CheckReport *report, const Result *names);
