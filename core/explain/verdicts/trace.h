// A journal read by instruction: what happened to each, what took its place, and why a survivor stays.
#pragma once

#include "core/journal/journal.h"
#include "core/result/paths.h"
#include "core/result/rationale.h"

// Why a walk met no partner for a call, though a path joins the call to one.
typedef enum IR_SMALL {
    EXPLAIN_UNSEEN_NONE,
    EXPLAIN_UNSEEN_OVERFLOW,  // merges ignore that path, after a path count has overflowed
    EXPLAIN_UNSEEN_BACK_EDGE, // every such path takes a back edge
    EXPLAIN_UNSEEN_GONE,      // the partner had been erased by then
} ExplainUnseen;

// Steps are those of decisions or sets, or JOURNAL_NO_STEP.
typedef struct {
    JournalStep creation;
    JournalStep end;            // erased it, or dropped its attached call
    JournalStep renamed;        // last changed its callee, or that of its attached call
    JournalStep refusal;        // the last rule that would not apply to it, the return-value rule aside
    JournalStep return_refusal; // that rule, when it had found both a retain and an autorelease
    IrValueId return_barrier;   // what ended its search for the retain of this autorelease, when it found none
    JournalStep decision;       // the last that has it as its `call`
    JournalStep set;            // the last that named it
    JournalStep record;         // the last change in which it matched a sequence, or found none
    JournalStep pool_pop;       // the last change in which a pool's pop ended the sequence that it opened
    JournalStep point;          // of a call that a set created: the change that chose its place
    IrValueId origin;           // the loaded instruction that it stands for; itself if it was loaded
    IrValueId replacement;      // a call that does its work once it is erased
    IrValueId sibling;          // the next that the same step created
    IrValueId replaces;         // the first call that a set made it the replacement of
    IrValueId next_replaced;    // the next call that has the same replacement
    IrValueId unseen;           // if its walk met no partner at all: the nearest one that a path joins it to
    IrEdgeId back_edge;         // one on that path, for EXPLAIN_UNSEEN_BACK_EDGE
    ExplainUnseen why_unseen;
    bool in_place;    // its replacement stands where it stood
    bool recreates;   // it is such a replacement
    bool waited;      // in an earlier round, a nested call took its sequence
    bool erased_dead; // it went as a dead operand
} ExplainHistory;

// What the trace adds to one event. A miss is a change in which a call found no sequence to match.
typedef struct {
    IrValueId created;  // of a decision or set: the first instruction that it made
    JournalStep before; // of a decision: the one before it about the same call; of a change: the last miss after it
    JournalStep source; // of a change that leaves None: the change that is to blame for that
    JournalStep outer;  // of a change: the innermost reset by a nested call for which no miss has come yet; of a miss:
                        // the reset that caused it
} ExplainLink;

// What decides whether another round follows.
typedef struct {
    bool nesting[JOURNAL_N_WALKS];
    JournalStep last_accepted;
} ExplainRound;

typedef struct {
    const Journal *journal;
    const IrFunction *union_cfg;
    const IrFunction *after;
    ExplainHistory *histories;               // by value
    ExplainLink *links;                      // by step
    GArray *phases;                          // JournalStep
    JournalVisit (*visits)[JOURNAL_N_WALKS]; // by block
    ExplainRound last_round;
    JournalStep halt; // the decision that kept the last objc-arc from the function or from pairing
    bool optimized;   // objc-arc ran
} ExplainTrace;

// Takes linear time. The three arguments must outlive it.
ExplainTrace *explain_trace_new(const Journal *journal, const IrFunction *union_cfg, const IrFunction *after);
void explain_trace_free(ExplainTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainTrace, explain_trace_free)

// The stage in which a step lies.
JournalPhaseStart explain_trace_phase(const ExplainTrace *trace, JournalStep step);

// Fills in `point`, `origin`, `replacement`, `replaces`, `next_replaced`, `in_place` and `recreates`.
void explain_trace_find_replacements(ExplainTrace *trace);
// Fills in `unseen`, `back_edge` and `why_unseen`.
void explain_trace_find_unseen(ExplainTrace *trace, const ResultPaths *paths);

// A call's chain of replacements.
typedef struct {
    IrValueId last;      // the last replacement, which may be erased
    JournalStep moved;   // the last decision or set that took it elsewhere
    JournalStep renamed; // the last that made it another runtime call
} ExplainReplacementChain;

ExplainReplacementChain explain_replacement_chain(const ExplainTrace *trace, IrValueId call);

// Why a call that reaches the result was not removed.
typedef struct {
    JournalReason reason;
    JournalStep step; // the decision, set or change that is the root cause, if one was recorded
    JournalStep miss; // when that is a change: where a call found no sequence because of it
    JournalStep set;  // a set that was rejected for want of that call's record
} ExplainCause;

ExplainCause explain_cause(const ExplainTrace *trace, IrValueId survivor);
// The same, taking a call for the retain or release that it was when pairing ran.
ExplainCause explain_pairing_cause(const ExplainTrace *trace, IrValueId call);

// For a loaded ARC call. Leaves `root` at IR_NO_VALUE.
ResultVerdict explain_classify(const ExplainTrace *trace, IrValueId call);

static inline const JournalChange *explain_trace_change(const ExplainTrace *trace, JournalStep step)
{
    return &journal_event(trace->journal, step)->change;
}

// Whether a change chose a new place for the calls that opened its sequence: retains top-down, releases bottom-up.
static inline bool explain_makes_point(const JournalChange *change)
{
    return change->kind == JOURNAL_ADVANCE &&
           (change->before == JOURNAL_STATE_RETAIN || change->before == JOURNAL_STATE_MOVABLE_RELEASE);
}

static inline bool explain_trace_is_set(const ExplainTrace *trace, JournalStep step)
{
    return step != JOURNAL_NO_STEP && journal_event(trace->journal, step)->kind == JOURNAL_SET;
}

// No edit turns a release into another call, or another call into a release.
static inline bool explain_trace_is_release(const ExplainTrace *trace, IrValueId call)
{
    return ir_value(trace->union_cfg, call)->runtime == IR_RUNTIME_RELEASE;
}
