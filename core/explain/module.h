// A file after the optimizer has run on all of it: where views get their results. Immutable, so any thread may use it.
#pragma once

#include "core/input/document.h"
#include "core/result/result.h"

// How many of a function's calls have each fate and each reason. Markers are left out.
typedef struct {
    guint fates[RESULT_N_FATES];
    guint reasons[REASON_COUNT];
    bool differs; // another optimizer's output is not ours, and the counts are those of that output
} ExplainCallCounts;

typedef struct ExplainModule ExplainModule;

// Called on the working thread.
typedef void (*ExplainProgress)(guint done, guint total, gpointer data);

// Keeps a reference to `document`. NULL only when cancelled. `progress` and `cancellable` may be NULL.
ExplainModule *explain_module_new(InputDocument *document, ArcPipeline pipeline, ExplainProgress progress,
                                  gpointer data, GCancellable *cancellable);
// Quicker, for a caller that has no use for explain_module_counts().
ExplainModule *explain_module_new_uncounted(InputDocument *document, ArcPipeline pipeline);
// The same module, whose results have these names. A new module has the source's.
ExplainModule *explain_module_with_naming(ExplainModule *module, ResultNaming naming);
ExplainModule *explain_module_ref(ExplainModule *module);
void explain_module_unref(ExplainModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainModule, explain_module_unref)

const InputDocument *explain_module_document(const ExplainModule *module);
const IrModule *explain_module_ir(const ExplainModule *module);
const ExplainCallCounts *explain_module_counts(const ExplainModule *module, IrFunctionId function);

// Another optimizer's result where the document has one that differs from ours, and there are no assumptions.
// `assumptions` holds checked ArcAssumptions, and may be NULL.
Result *explain_result_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions);
// The same run in other names: ids and steps stay as they are.
Result *explain_result_with_naming(Result *result, ResultNaming naming);
ExplainModule *explain_module_of(const Result *result);
