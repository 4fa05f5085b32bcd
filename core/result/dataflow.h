// What pairing recorded, as data. All of it is empty for a result that has no dataflow trace.
#pragma once

#include "core/journal/transitions.h"
#include "core/result/position.h"

// The sequence that a walk had when it reached the call that closes it: LLVM's RRInfo for that call.
typedef struct {
    IrValueId call; // of the union CFG
    guint round;
    JournalWalk walk;
    JournalSequence sequence;
} ResultRecord;

typedef struct {
    guint round;
    JournalSet set;
} ResultSet;

// Each in the order of the run.
GArray *result_records(const Result *result);
GArray *result_sets(const Result *result);

// An entry of a list in a record or a set.
IrValueId result_list_nth(const Result *result, JournalList list, guint index);
// The reason of a step in a rationale's history.
JournalReason result_reason_at(const Result *result, JournalStep step);

// Each gives IrValueIds, with repeats and with IR_NO_VALUE among them.
// Whatever changes a state of `root`, or of any root when that is none.
GArray *result_state_changes(const Result *result, IrValueId root);
// What the rules outside pairing cite.
GArray *result_cited_by_rules(const Result *result);

// A place to which a walk found that a call could move: one of LLVM's ReverseInsertPts.
typedef struct {
    JournalWalk walk; // top-down for a retain, bottom-up for a release
    IrValueId before; // of the union CFG
} ResultInsertionPoint;

// Those of the set that moved a call or its partner. Empty if none of the set's calls ends up elsewhere.
GArray *result_points_of_move(const Result *result, const ResultVerdict *verdict);
// Those that the walks of a round have found for a root before a step.
GArray *result_points_so_far(const Result *result, IrValueId root, guint round, JournalStep end);

// The last transition that a walk made for a root in the step that ends at a position, or NULL.
const JournalTransition *result_transition_at(const Result *result, JournalWalk walk, IrValueId root,
                                              ResultPosition position);
