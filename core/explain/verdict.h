// What became of each ARC call, and why.
#pragma once

#include "core/explain/explanation.h"

typedef enum {
    EXPLAIN_ROLE_RETAIN,
    EXPLAIN_ROLE_RELEASE,
    EXPLAIN_ROLE_MAY_RELEASE,
    EXPLAIN_ROLE_USE,
    EXPLAIN_ROLE_KEEPER,   // the outer reference that makes a pair KnownSafe
    EXPLAIN_ROLE_PRODUCER, // where the object or its reference comes from
    EXPLAIN_ROLE_BARRIER,  // what stopped a rule or ended a sequence
    EXPLAIN_ROLE_EDGE,     // the terminator of the edge that did
    EXPLAIN_ROLE_PARTNER,  // another call that the same rule handled
    EXPLAIN_ROLE_SUBJECT,  // the call being explained, when it is neither a retain nor a release
    EXPLAIN_ROLE_PASSED,   // something that a moved call went past
} ExplainRole;

// "may-release" and so on.
const char *explain_role_name(ExplainRole role);

typedef struct {
    IrValueId instruction; // one that was loaded
    IrEdgeId edge;         // of the overlay, for EXPLAIN_ROLE_EDGE
    ExplainRole role;
    bool on_witness; // false for evidence that lies on another path
    char *note;      // why it counts, in a few words
} ExplainEvidence;

// Known for every call as soon as its function has run.
typedef struct {
    IrValueId call; // loaded: a runtime call, or one that carries an attached call
    IrValueId root; // the pointer whose lanes tell its story, or IR_NO_VALUE
    ExplainFate fate;
    JournalReason reason;
    guint round;          // the pairing round that settled it, or 0
    JournalStep decision; // the event that did, or JOURNAL_NO_STEP
} ExplainVerdict;

// A verdict in words, made on request.
typedef struct {
    char *summary;         // plain UTF-8, as are the rest
    char *details;         // records, flags, points and weights, on several lines
    char *balances;        // for a release with no visible retain: what it balances; otherwise NULL
    JournalReason balance; // the kind of that, one of the REASON_BALANCES_ group; otherwise REASON_NONE
    GArray *history;       // JournalStep: the decisions and sets that concerned it or its heirs, in order
    GArray *partners;      // IrValueId: loaded calls
    GArray *successors;    // IrValueId: the created instructions that stand for it in the result
    GArray *evidence;      // ExplainEvidence, in the order of the witness; numbered from 1 wherever it is shown
    GArray *witness;       // IrEdgeId of the overlay: one real path from the entry through the evidence to an exit
} ExplainRationale;

// The name after "llvm.objc.", or "attachedcall".
const char *explain_call_kind(const IrFunction *function, IrValueId call);

// In the order of their ids.
guint explain_n_verdicts(const Explanation *explanation);
const ExplainVerdict *explain_nth_verdict(const Explanation *explanation, guint index);
// Of a loaded call, or of the call that a created or implied one stands for. NULL for other instructions.
const ExplainVerdict *explain_verdict(const Explanation *explanation, IrValueId instruction);
// The created call that replaced a kept one in the same place, or IR_NO_VALUE. Diffs show the two as one line.
IrValueId explain_stand_in(const Explanation *explanation, IrValueId call);

ExplainRationale *explain_rationale(const Explanation *explanation, const ExplainVerdict *verdict);
// The same with a witness that runs only from the first evidence to the last, for going through every call.
ExplainRationale *explain_rationale_nearby(const Explanation *explanation, const ExplainVerdict *verdict);
void explain_rationale_free(ExplainRationale *rationale);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainRationale, explain_rationale_free)
