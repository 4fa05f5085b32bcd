// The states of both walks in one pairing round, at every block and instruction, for every root.
#pragma once

#include "core/explain/position.h"

typedef struct ExplainStates ExplainStates;

typedef enum { EXPLAIN_TOP, EXPLAIN_BOTTOM, EXPLAIN_N_SIDES } ExplainSide;

// A root that is in a sequence.
typedef struct {
    IrValueId root;
    JournalSequence sequence; // its state, flags, calls and points
    JournalStep change;       // the last change to it
} ExplainTracked;

typedef enum {
    EXPLAIN_CELL_UNKNOWN, // the walk has not come here, or the instruction does not exist in this round
    EXPLAIN_CELL_SAME,    // the state is carried along
    EXPLAIN_CELL_CHANGED, // the sequence opens, advances, merges or gains a hazard here
    EXPLAIN_CELL_PAIRED,  // a record is saved here
    EXPLAIN_CELL_LOST,    // the sequence is reset here, with no record
} ExplainCellKind;

// One root in one walk at one place.
typedef struct {
    ExplainCellKind kind;
    JournalState state;
    bool known_safe;
    bool hazard;
    bool partial;
    JournalStep change; // what happened here, or JOURNAL_NO_STEP
} ExplainCell;

// How many pairing rounds ran. They are counted from 1.
guint explain_n_rounds(const Explanation *explanation);
// The round under way at a position, or the last before it; 0 before the first.
guint explain_round_at(const Explanation *explanation, ExplainPosition position);

// What is known of `round` at `until`, which is EXPLAIN_RESULT for all of it. Nothing is known of a round that did
// not run. Blocks share their states, so this takes time in proportion to the function and its events.
// `explanation` must outlive it.
ExplainStates *explain_states_new(const Explanation *explanation, guint round, ExplainPosition until);
void explain_states_free(ExplainStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainStates, explain_states_free)

// IrValueId, rising: the roots for which either walk opens or misses a sequence anywhere in the round.
const GArray *explain_states_roots(const ExplainStates *states);
// Whether the walk has reached that side of a block of the overlay.
bool explain_states_known(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side);
// The paths from the entry (top-down) or to the exits (bottom-up), JOURNAL_OVERFLOW, or 0 when not yet visited.
guint32 explain_states_paths(const ExplainStates *states, JournalWalk walk, IrBlockId block);
// ExplainTracked by rising root, with None left out. The top-down bottom is taken after the hazard check.
GArray *explain_states_table(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side);
// The length of that table, without making it.
guint explain_states_count(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side);

// One root at one side of a block.
ExplainCell explain_states_side(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side,
                                IrValueId root);
// The state in which an instruction of the overlay leaves the walk. A terminator's cell includes what happens at
// its block's bottom: the hazard check top-down, the merge bottom-up.
ExplainCell explain_states_lane(const ExplainStates *states, JournalWalk walk, IrValueId instruction, IrValueId root);
// "CanRelease", "paired", "lost", or "" when unknown.
const char *explain_cell_label(ExplainCell cell);
