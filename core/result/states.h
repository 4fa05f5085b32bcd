// The states of both walks in one pairing round, at every block and instruction, for every root.
#pragma once

#include "core/result/position.h"

typedef struct ResultStates ResultStates;

typedef enum { RESULT_TOP, RESULT_BOTTOM, RESULT_N_SIDES } ResultSide;

// A root that is in a sequence.
typedef struct {
    IrValueId root;
    JournalSequence sequence; // its state, flags, calls and points
    JournalStep change;       // the last change to it
} ResultTracked;

typedef enum {
    RESULT_CELL_UNKNOWN, // the walk has not come here, or the instruction does not exist in this round
    RESULT_CELL_SAME,    // the state is carried along
    RESULT_CELL_CHANGED, // the sequence opens, advances, merges or gains a hazard here
    RESULT_CELL_PAIRED,  // a record is saved here
    RESULT_CELL_LOST,    // the sequence is reset here, with no record
} ResultCellKind;

// One root in one walk at one place. Every picture asks for two beside each line, so it is made to fit a register.
typedef struct {
    ResultCellKind kind : 4;
    JournalState state : 4;
    bool known_safe : 1;
    bool hazard : 1;
    bool partial : 1;
    JournalReason loss : 8; // why it is lost here
} ResultCell;

// How many pairing rounds ran. They are counted from 1.
guint result_n_rounds(const Result *result);
// The round under way at a position, or the last before it; 0 before the first.
guint result_round_at(const Result *result, ResultPosition position);

// What is known of `round` at `until`, which is RESULT_OUTPUT for all of it. Nothing is known of a round that did
// not run. Blocks share their states, so this takes time in proportion to the function and its events.
// `result` must outlive it.
ResultStates *result_states_new(const Result *result, guint round, ResultPosition until);
// The same round at another position, which is far quicker. `states` must outlive it.
ResultStates *result_states_at(const ResultStates *states, ResultPosition until);
void result_states_free(ResultStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultStates, result_states_free)

// IrValueId, rising: the roots for which either walk opens or misses a sequence anywhere in the round.
const GArray *result_states_roots(const ResultStates *states);
// How many roots the bottom-up walk did not follow. Their cells are unknown, and they are in no table.
guint result_states_left_out(const ResultStates *states);
// Whether the walk has reached that side of a block of the union CFG.
bool result_states_known(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side);
// The paths from the entry (top-down) or to the exits (bottom-up), JOURNAL_OVERFLOW, or 0 when not yet visited.
guint32 result_states_paths(const ResultStates *states, JournalWalk walk, IrBlockId block);
// ResultTracked by rising root, with None left out. The top-down bottom is taken after the hazard check.
GArray *result_states_table(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side);
// No more than `limit` of those.
GArray *result_states_first(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side,
                            guint limit);
// The length of that table, without making it.
guint result_states_count(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side);

// One root at one side of a block.
ResultCell result_states_side(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side,
                              IrValueId root);
// The state in which an instruction of the union CFG leaves the walk. A terminator's cell includes what happens at
// its block's bottom: the hazard check top-down, the merge bottom-up.
ResultCell result_states_lane(const ResultStates *states, JournalWalk walk, IrValueId instruction, IrValueId root);
// IrValueId, perhaps with repeats: the roots whose cell there is not a plain None.
GArray *result_states_lane_roots(const ResultStates *states, JournalWalk walk, IrValueId instruction);

// "CanRelease", "paired", "lost", or "" when unknown.
const char *result_cell_label(ResultCell cell);
