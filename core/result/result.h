// What an optimizer made of one function: the code before and after, and what became of each ARC call. Every view reads
// this and nothing behind it. Immutable, so any thread may use it; costly parts are made when first asked for.
#pragma once

#include "core/arc/options.h"
#include "core/ir/module.h"
#include "core/journal/event.h"
#include "core/result/lines.h"

typedef enum { RESULT_KEPT, RESULT_MOVED, RESULT_REMOVED, RESULT_REWRITTEN, RESULT_N_FATES } ResultFate;

// "kept" and so on.
const char *result_fate_name(ResultFate fate);

// Whose names a result's sentences and labels use.
typedef enum {
    RESULT_SOURCE_NAMES, // variables, expressions, lines and conditions, for a function that has debug info
    RESULT_IR_NAMES,
} ResultNaming;

typedef struct {
    IrValueId call;      // loaded: a runtime call, or one that carries an attached call
    IrValueId root;      // the pointer whose states explain it, or IR_NO_VALUE
    IrValueId recreated; // the new call that stands in a kept one's place, or IR_NO_VALUE; diffs show both as one line
    ResultFate fate;
    JournalReason reason;
    guint round;          // the pairing round that settled it, or 0
    JournalStep decision; // the event that did, or JOURNAL_NO_STEP
    bool marker;          // makes no code, like noop.use, so lists and counts leave it out
} ResultVerdict;

// The steps between which an instruction exists: a function replayed to `end` has it when born < end <= erased.
typedef struct {
    JournalStep born;   // JOURNAL_NO_STEP for one that was loaded
    JournalStep erased; // the result's `end` for one that stays
} ResultLifetime;

typedef struct ResultProducer ResultProducer;
typedef struct ResultSafety ResultSafety;

typedef struct Result {
    const IrModule *module;
    IrFunctionId id;
    ArcPipeline pipeline;
    ResultNaming naming;
    char *optimizer;       // for people: "objc-arc", "objc-arc of LLVM 19", "opt-19"
    GArray *assumptions;   // ArcAssumption
    GPtrArray *conditions; // each of those in words: "flush() only reads memory"
    // Sentences that qualify what is shown: about this function, and about every function of its file.
    GPtrArray *notices;
    GPtrArray *file_notices;

    const IrFunction *input; // as loaded
    IrFunction *before;      // with the assumptions made
    IrFunction *after;
    IrFunction *union_cfg; // every instruction and block that ever exists, in order; ids are the same in all four
    JournalStep start;     // the first step after the assumptions
    JournalStep end;
    ResultLines lines;
    GArray *lifetimes; // ResultLifetime for each value of `union_cfg`
    GArray *origins;   // IrValueId for each of them: the loaded instruction that it stands for

    GArray *verdicts;            // ResultVerdict, by rising call
    guint fates[RESULT_N_FATES]; // without markers

    // The name of another optimizer whose output for this function is known, or NULL. Where that differs from ours,
    // this result is that optimizer's, and ours is its `reference`. Otherwise this is ours, and `reference` is NULL.
    const char *compared_with;
    struct Result *reference;

    // Not for views: see producer.h.
    Journal *journal;
    const ResultProducer *producer;
    gpointer owner;
    gpointer analysis;
    ResultSafety *safety;
    GMutex labels_lock;
    GHashTable *labels; // those spelled so far, or NULL
} Result;

Result *result_ref(Result *result);
void result_unref(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_unref)

bool result_exists_at(const Result *result, IrValueId instruction, JournalStep end);

static inline bool result_has_source_names(const Result *result)
{
    return result->naming == RESULT_SOURCE_NAMES && result->input->info.location.file != IR_NO_TEXT;
}

// How many calls lists show: the verdicts that are not of markers.
static inline guint result_n_calls(const Result *result)
{
    const guint *fates = result->fates;
    return fates[RESULT_KEPT] + fates[RESULT_MOVED] + fates[RESULT_REMOVED] + fates[RESULT_REWRITTEN];
}

static inline guint result_n_verdicts(const Result *result)
{
    return result->verdicts->len;
}

static inline const ResultVerdict *result_nth_verdict(const Result *result, guint index)
{
    return &g_array_index(result->verdicts, ResultVerdict, index);
}

// Of a loaded call, or of the call that a created or implied one stands for. NULL for other instructions.
const ResultVerdict *result_verdict(const Result *result, IrValueId instruction);
// The `recreated` of a loaded call. IR_NO_VALUE for other instructions.
IrValueId result_recreated(const Result *result, IrValueId call);

// The name after "llvm.objc.", or "attachedcall".
const char *result_call_kind(const IrFunction *function, IrValueId call);
// The root of a runtime call's first argument, or of the result of a call without one or with an attached call.
// IR_NO_VALUE if it has neither.
IrValueId result_pointer_of(const IrFunction *function, IrValueId call);
