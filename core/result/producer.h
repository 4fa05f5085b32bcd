// How a result is made. A producer states its changes as a journal of edits to the input, and gives each call a
// verdict; diffs, steps and pictures then follow, whichever optimizer it stands for.
#pragma once

#include "core/journal/journal.h"
#include "core/result/rationale.h"
#include "core/result/remedies.h"
#include "core/result/safety.h"

// The parts that are made on demand. Any thread may ask for them.
struct ResultProducer {
    ResultRationale *(*rationale)(const Result *result, const ResultVerdict *verdict, ResultExtent extent);
    // For `count` calls under one bound: an array of ResultRemedies, or NULL when cancelled.
    GPtrArray *(*remedies)(const Result *result, const ResultVerdict *verdicts, guint count, ResultRemedyKind kind,
                           GCancellable *cancellable);
    ResultSafety *(*safety)(const Result *result);
    // Frees `analysis` and lets go of `owner`, which keeps `module` alive.
    void (*clear)(Result *result);
};

// Takes `journal`, and `after`, which is the function with all of its edits. The producer then fills in the rest.
Result *result_new(const ResultProducer *producer, const IrModule *module, IrFunctionId function, Journal *journal,
                   IrFunction *after);
// In the order of the calls' ids.
void result_add_verdict(Result *result, const ResultVerdict *verdict);
G_GNUC_PRINTF(2, 3) void result_add_notice(Result *result, const char *format, ...);

// Each has empty lists.
ResultRationale *result_rationale_new(void);
ResultRemedies *result_remedies_new(void);
ResultSafety *result_safety_new(void);
void result_safety_free(ResultSafety *safety);
