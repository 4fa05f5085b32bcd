// The members of LLVM's ObjCARCOpt: what the phases share while they work on one function.
#pragma once

#include "core/arc/arc.h"
#include "core/arc/pair-table.h"
#include "core/ir/dominators.h"

typedef struct {
    const ArcJob *job;
    const IrModule *module;
    IrFunction *function;
    Journal *journal;
    ArcRuleSet rules;     // of the version
    JournalStep decision; // the cause of the next edits
    guint rounds;         // of pairing, so far

    // These last for one pass, and are made on first need.
    GArray *implied;     // IrValueId
    GArray *funclets;    // IrValueId: the pad that each block belongs to
    GArray *separations; // IrUseId: the first operand of each separate_storage assumption
    IrDominators *dominators;
    GArray *objects;           // IrValueId: the underlying object of each value that provenance was asked about
    ArcPairTable relations;    // provenance's cache, which edits do not clear, as in LLVM
    struct ArcChoice *choices; // by loaded value, or NULL if there is none: see analysis/choices.h

    // These last until the next edit.
    ArcPairTable escapes;        // how each value escapes
    ArcPairTable plain_operands; // from a user of many operands and a plain object, to the first operand that is it
    ArcPairTable
        other_operands; // from such a user and an operand's index, to the next retainable one that is not plain
} ArcRun;

static inline const IrValue *arc_value(const ArcRun *run, IrValueId id)
{
    return ir_value(run->function, id);
}

static inline IrValueId arc_operand(const ArcRun *run, IrValueId user, guint index)
{
    return ir_operand(run->function, user, index);
}

// Ask this last, and only where the answer matters: asking marks the run as one that versions may differ on.
static inline bool arc_follows(const ArcRun *run, ArcRule rule)
{
    run->journal->consulted |= ARC_RULE_BIT(rule);
    return run->rules & ARC_RULE_BIT(rule);
}

// Any function of the module as it stands at this moment.
const IrFunction *arc_body(const ArcRun *run, IrFunctionId id);

// Cached for the pass, so call it only after edges have been split.
const IrDominators *arc_dominators(ArcRun *run);
// Frees what lasts until the next edit.
void arc_clear_use_analyses(ArcRun *run);
// Frees that, and what lasts for one pass.
void arc_clear_analyses(ArcRun *run);

// Called for an instruction that uses a value; true ends the search.
typedef bool (*ArcUseTest)(const IrFunction *function, const IrUse *use, gpointer data);
// Whether some instruction's use of `value` passes the test. A symbol's uses are those of the whole module.
bool arc_any_use(const ArcRun *run, IrValueId value, ArcUseTest test, gpointer data);

// For any phase but a walk, which arc_walk_begin() starts.
void arc_begin_phase(ArcRun *run, JournalPhase phase);
// Records that a rule applies. The edits that follow name it as their cause. reasons.def says, for each reason,
// which instructions the three values are.
void arc_decide(ArcRun *run, JournalReason reason, IrValueId call, IrValueId partner, IrValueId witness);
// Records that a rule does not apply, and why.
void arc_refuse(ArcRun *run, JournalReason reason, IrValueId call, IrValueId partner, IrValueId witness);
