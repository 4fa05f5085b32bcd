// One function's run with its whole journal, indexed for questions. Immutable, so any thread may use it.
#pragma once

#include "core/explain/module.h"

// The steps between which an instruction exists: a function replayed to `end` has it when born < end <= erased.
typedef struct {
    JournalStep born;   // JOURNAL_NO_STEP for one that was loaded
    JournalStep erased; // the journal's end for one that stays
} ResultLifetime;

typedef struct ExplainVerdicts ExplainVerdicts;

typedef struct {
    ExplainModule *owner;
    const IrModule *module;
    IrFunctionId id;
    GArray *assumptions; // ArcAssumption
    Journal *journal;
    JournalStep start;       // the first step after the assumptions
    const IrFunction *input; // as loaded
    IrFunction *before;      // with the assumptions made
    IrFunction *after;
    IrFunction *union_cfg; // every instruction and block that ever exists, in order; see journal_union_cfg()
    GArray *lifetimes;     // ResultLifetime for each value of `union_cfg`
    ExplainVerdicts *verdicts;
} Result;

// `assumptions` holds checked ArcAssumptions, and may be NULL.
Result *explain_result_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions);
Result *result_ref(Result *result);
void result_unref(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_unref)

bool result_exists_at(const Result *result, IrValueId instruction, JournalStep end);
