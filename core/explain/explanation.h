// One function's run with its whole journal, indexed for questions. Immutable, so any thread may use it.
#pragma once

#include "core/explain/module.h"

// The steps between which an instruction exists: a function replayed to `end` has it when born < end <= erased.
typedef struct {
    JournalStep born;   // JOURNAL_NO_STEP for one that was loaded
    JournalStep erased; // the journal's end for one that stays
} ExplainLifetime;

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
    IrFunction *overlay; // every instruction and block that ever exists, in order; see journal_union_cfg()
    GArray *lifetimes;   // ExplainLifetime for each value of `overlay`
    ExplainVerdicts *verdicts;
} Explanation;

// `assumptions` holds checked ArcAssumptions, and may be NULL.
Explanation *explanation_new(ExplainModule *module, IrFunctionId function, const GArray *assumptions);
Explanation *explanation_ref(Explanation *explanation);
void explanation_unref(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_unref)

bool explanation_exists_at(const Explanation *explanation, IrValueId instruction, JournalStep end);
