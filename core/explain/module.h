// A module after the optimizer has run on all of it. Immutable, so any thread may use it.
#pragma once

#include "core/arc/arc.h"

#include <gio/gio.h>

typedef enum { RESULT_KEPT, RESULT_MOVED, RESULT_REMOVED, RESULT_REWRITTEN, RESULT_N_FATES } ResultFate;

// "kept" and so on.
const char *result_fate_name(ResultFate fate);

// How many of a function's calls have each fate and each reason.
typedef struct {
    guint fates[RESULT_N_FATES];
    guint reasons[REASON_COUNT];
} ExplainCallCounts;

typedef struct ExplainModule ExplainModule;

// Called on the working thread.
typedef void (*ExplainProgress)(guint done, guint total, gpointer data);

// Keeps a reference to `ir`. NULL only when cancelled. `progress` and `cancellable` may be NULL.
ExplainModule *explain_module_new(IrModule *ir, ArcPipeline pipeline, ExplainProgress progress, gpointer data,
                                  GCancellable *cancellable);
ExplainModule *explain_module_ref(ExplainModule *module);
void explain_module_unref(ExplainModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainModule, explain_module_unref)

const IrModule *explain_module_ir(const ExplainModule *module);
const ExplainCallCounts *explain_module_counts(const ExplainModule *module, IrFunctionId function);
// The job that optimizes one function again, without assumptions.
ArcJob explain_module_job(const ExplainModule *module, IrFunctionId function);
