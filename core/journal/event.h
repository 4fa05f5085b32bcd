// What a journal records.
#pragma once

#include "core/ir/edit.h"
#include "core/journal/reason.h"

typedef struct Journal Journal;

// An event's position in its journal.
IR_DEFINE_ID(JournalStep, JOURNAL_NO_STEP);

// Values in the journal's pool; see journal_list(). Lists never change, so events share them.
typedef struct {
    guint32 first;
    guint32 count;
} JournalList;

typedef enum IR_SMALL {
    JOURNAL_PHASE_ASSUMPTIONS,
    JOURNAL_PHASE_EXPAND,
    JOURNAL_PHASE_REWRITES,
    JOURNAL_PHASE_WEAK,
    JOURNAL_PHASE_BOTTOM_UP,
    JOURNAL_PHASE_TOP_DOWN,
    JOURNAL_PHASE_PLACEMENT,
    JOURNAL_PHASE_RETURNS,
    JOURNAL_PHASE_POOLS,
    JOURNAL_PHASE_CLEAN_UP, // implied calls go
    JOURNAL_PHASE_CONTRACT,
    JOURNAL_PHASE_OTHER, // all that another optimizer did
} JournalPhase;

// The events up to the next such start belong to this phase.
typedef struct {
    JournalPhase phase;
    guint32 round;        // of a walk or placement, counted from 1 through the whole run
    JournalList left_out; // the roots that a bottom-up walk does not follow, by rising id
} JournalPhaseStart;

// A rule outside pairing was applied to a call, or refused. reasons.def says what the values are.
typedef struct {
    JournalReason reason;
    bool refused;
    IrValueId call;
    IrValueId partner;
    IrValueId witness;
} JournalDecision;

typedef struct {
    IrEdit edit;
    JournalStep decision; // the decision or set that asked for it
} JournalEdit;

typedef enum IR_SMALL { JOURNAL_TOP_DOWN, JOURNAL_BOTTOM_UP, JOURNAL_N_WALKS } JournalWalk;

typedef enum IR_SMALL {
    JOURNAL_STATE_NONE,
    JOURNAL_STATE_RETAIN,
    JOURNAL_STATE_CAN_RELEASE,
    JOURNAL_STATE_USE,
    JOURNAL_STATE_STOP,
    JOURNAL_STATE_MOVABLE_RELEASE,
    JOURNAL_N_STATES,
} JournalState;

// What one walk knows of one root between a retain and a release: LLVM's Sequence and RRInfo.
typedef struct {
    JournalState state;
    bool hazard;
    bool partial;
    IrValueId keeper;          // when KnownSafe: an outer retain or release of the root that shows it is alive
    IrNodeId imprecise;        // the tag that all its releases share
    JournalList calls;         // the retains (top-down) or releases (bottom-up) that opened it, by rising id
    JournalList insert_points; // ReverseInsertPts: the instructions that those calls could move before, by rising id
} JournalSequence;

// Why an instruction counts for a root.
typedef enum IR_SMALL {
    JOURNAL_EFFECT_NONE,
    JOURNAL_EFFECT_OPAQUE_CALL,   // may release: the callee may write any memory
    JOURNAL_EFFECT_RUNTIME_CALL,  // may release: a release of another root, a weak call or the like
    JOURNAL_EFFECT_ARGUMENT_CALL, // may release: it writes only through arguments, but one is related
    JOURNAL_EFFECT_USE_MARKER,    // clang.arc.use, which the top-down walk takes for a decrement
    JOURNAL_EFFECT_ARGUMENT,      // uses: an argument is related
    JOURNAL_EFFECT_ADDRESS,       // uses: a store into a related object
    JOURNAL_EFFECT_OPERAND,       // uses: any other instruction with a related operand
    JOURNAL_EFFECT_HANDSHAKE,     // a retainRV whose producer uses the root; nothing may come between them
} JournalEffect;

// The provenance rule by which an operand may be the root's object.
typedef enum IR_SMALL {
    JOURNAL_UNRELATED,
    JOURNAL_RELATED_SAME,    // one underlying object
    JOURNAL_RELATED_ALIAS,   // alias analysis says they overlap
    JOURNAL_RELATED_STORED,  // one is stored somewhere, and the other is a load
    JOURNAL_RELATED_PHI,     // through a phi's incoming value
    JOURNAL_RELATED_SELECT,  // through a select's arm
    JOURNAL_RELATED_UNKNOWN, // nothing tells them apart, as with two loads
} JournalRelation;

typedef struct {
    JournalEffect effect;
    JournalRelation relation; // of `operand` to the root
    IrValueId operand;        // if the effect depends on one
} JournalCause;

typedef enum IR_SMALL {
    JOURNAL_HAZARD_NONE,
    JOURNAL_HAZARD_LOOP_HEADER, // `neighbour` enters the block by a back edge, or is unreachable
    JOURNAL_HAZARD_CROSSING,    // the retain would sink past where a release rises to
    JOURNAL_HAZARD_ATTACHED,    // an insertion point is between a call and its attached call
    JOURNAL_HAZARD_CATCHSWITCH, // an insertion point is in a block that can hold no call
    JOURNAL_HAZARD_SUCCESSOR,   // the walks differ on the edge to `neighbour`, but one is KnownSafe
} JournalHazard;

typedef enum IR_SMALL {
    JOURNAL_OPEN,    // `at` opens a sequence
    JOURNAL_ADVANCE, // `at` moves it on for `cause`, perhaps making a point and a `hazard`
    JOURNAL_FLAG,    // it gains a `hazard` and keeps its state
    JOURNAL_MERGE,   // it is joined with the different sequence `other`, which comes from `neighbour`
    JOURNAL_CLOSE,   // `at` closes it; `sequence` is that call's record
    JOURNAL_LOSE,    // it is reset for `reason`; `sequence` is what was lost
    JOURNAL_MISS,    // `at` would close a sequence, but none is open; `previous` says why, if there ever was one
} JournalChangeKind;

// In the order of the walk, so bottom-up a block is entered at its bottom.
typedef enum IR_SMALL { JOURNAL_ENTERING, JOURNAL_INSIDE, JOURNAL_LEAVING } JournalPlace;

// A change to one root's sequence. `previous` and `other` link each change to its whole history.
// The root is left in None by CLOSE, LOSE and MISS, and in `sequence.state` by the rest.
//
// Bottom-up, an invoke takes effect on LEAVING each of its successors, so `at` is then not in `block`.
// For a loss at a merge, `neighbour` is the side without the sequence (or that met the partial one), and `other`
// that side's history, or else the partial loss in the same merge that this one follows. For a loss on LEAVING a block
// top-down, `neighbour` is the successor at fault and `other` the bottom-up history at its top.
typedef struct {
    JournalChangeKind kind;
    JournalPlace place;
    JournalState before;
    JournalReason reason;
    JournalHazard hazard;
    IrValueId root;
    IrValueId at;
    IrBlockId block;
    IrBlockId neighbour;
    JournalStep previous;
    JournalStep other;
    JournalCause cause;
    JournalSequence sequence;
} JournalChange;

#define JOURNAL_OVERFLOW G_MAXUINT32

// A walk enters a block. Its states are those with which the walk left `inherits`, or none, until changes follow.
typedef struct {
    IrBlockId block;
    IrBlockId inherits;
    guint32 paths; // from the entry (top-down) or to the exits (bottom-up), or JOURNAL_OVERFLOW
} JournalVisit;

typedef enum IR_SMALL { JOURNAL_SET_REJECTED, JOURNAL_SET_DELETED, JOURNAL_SET_MOVED } JournalOutcome;

// Sums of path weights, or JOURNAL_OVERFLOW for one that reaches it.
typedef struct {
    guint32 retains;
    guint32 releases;
    guint32 retain_points;
    guint32 release_points;
} JournalWeights;

// The verdict on a connected set of retains and releases, as far as it had grown. Their records are the CLOSE
// changes of this round: bottom-up for a retain, top-down for a release. A rejected set stands for each of its
// retains that reaches the same verdict, and may be followed by another try from one of the others.
typedef struct {
    JournalOutcome outcome;
    JournalReason reason;
    bool known_safe;
    bool hazard;
    IrValueId root;
    IrValueId culprit; // the call or point at which growing failed
    JournalList retains;
    JournalList releases;
    JournalList retain_points; // empty for a deleted set
    JournalList release_points;
    JournalWeights weights;
} JournalSet;

typedef enum IR_SMALL {
    JOURNAL_PHASE_START,
    JOURNAL_DECISION,
    JOURNAL_EDIT,
    JOURNAL_VISIT,
    JOURNAL_CHANGE,
    JOURNAL_SET,
} JournalEventKind;

typedef struct {
    JournalEventKind kind;
    union {
        JournalPhaseStart stage;
        JournalDecision decision;
        JournalEdit edit;
        JournalVisit visit;
        JournalChange change;
        JournalSet set;
    };
} JournalEvent;

// "None", "CanRelease" and so on.
const char *journal_state_name(JournalState state);
// "rejected", "deleted" or "moved".
const char *journal_outcome_name(JournalOutcome outcome);

static inline JournalState journal_state_after(const JournalChange *change)
{
    return change->kind >= JOURNAL_CLOSE ? JOURNAL_STATE_NONE : change->sequence.state;
}
