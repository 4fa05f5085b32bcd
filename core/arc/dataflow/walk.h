// LLVM's PtrState, as both walks use it: moving through blocks, and changing a root's state with a journal entry.
#pragma once

#include "core/arc/analysis/effects.h"
#include "core/arc/dataflow/round.h"
#include "core/journal/transitions.h"

typedef struct {
    ArcRound *round;
    ArcRun *run;
    JournalWalk direction;
    IrBlockId block;
    JournalPlace place;
    IrValueId at; // the instruction that is taking effect, if any
    ArcMap map;
    ArcRootId *listed; // with room for all
} ArcWalk;

ArcWalk arc_walk_begin(ArcRound *round, JournalWalk direction);
void arc_walk_clear(ArcWalk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArcWalk, arc_walk_clear)

// Takes over the neighbours' states and path counts. In merge.c.
void arc_walk_enter(ArcWalk *walk, IrBlockId block);
void arc_walk_leave(ArcWalk *walk);
// Whether the block tracks no more pointers than LLVM allows. If not, records that the round is abandoned.
bool arc_walk_within_limit(ArcWalk *walk);

// Lists the roots that pass a filter, for arc_walk_listed(), and gives their number.
guint arc_walk_list(ArcWalk *walk, ArcFilter filter);

static inline ArcRootId arc_walk_listed(const ArcWalk *walk, guint index)
{
    return walk->listed[index];
}

// A change in progress: a root's new state, and its journal entry, which starts out with the walk's position.
typedef struct {
    ArcRootId root;
    ArcPtrState state;
    JournalChange entry;
} ArcChange;

static inline ArcPtrState arc_walk_state(const ArcWalk *walk, ArcRootId root)
{
    return arc_map_get(walk->round->maps, walk->map, root);
}

static inline ArcChange arc_change_from(const ArcWalk *walk, ArcRootId root, const ArcPtrState *state)
{
    JournalChange entry = {
        .place = walk->place,
        .before = state->sequence.state,
        .root = arc_root_value(walk->round, root),
        .at = walk->at,
        .block = walk->block,
        .neighbour = IR_NO_BLOCK,
        .previous = state->last,
        .other = JOURNAL_NO_STEP,
        .cause = arc_plain_cause(JOURNAL_EFFECT_NONE),
    };
    return (ArcChange){root, *state, entry};
}

static inline ArcChange arc_change(const ArcWalk *walk, ArcRootId root)
{
    ArcChange change = arc_change_from(walk, root, arc_map_peek(walk->round->maps, walk->map, root));
    change.state.tracked = true;
    return change;
}

// Writes the entry, and resets the state if the change ends the sequence.
void arc_change_record(const ArcWalk *walk, ArcChange *change, JournalChangeKind kind);
// Puts the state into the walk's map.
void arc_change_store(ArcWalk *walk, ArcChange *change);
// Does both.
void arc_change_commit(ArcWalk *walk, ArcChange *change, JournalChangeKind kind);

// The present call opens a sequence, replacing any other. The caller adds what is particular to it and commits.
ArcChange arc_walk_open(ArcWalk *walk, ArcRootId root, JournalState state);
// The present call closes the root's sequence and saves it as a record, or finds none.
void arc_walk_close(ArcWalk *walk, ArcChange *change, bool keep_points);
void arc_walk_lose(ArcWalk *walk, ArcChange *change, JournalReason reason);
void arc_walk_set_hazard(ArcWalk *walk, ArcChange *change, JournalHazard hazard);
// Makes `insert_before` the sequence's point. Then, unless `hazard` is none, it also has a hazard.
void arc_change_set_insert_point(const ArcWalk *walk, ArcChange *change, IrValueId insert_before, JournalHazard hazard);
void arc_walk_clear_states(ArcWalk *walk, JournalReason reason);

// The rest is in affected.c.
// The value for a state's `awaits`.
ArcFilter arc_walk_awaits(const ArcWalk *walk, ArcRootId root, const ArcPtrState *state);
// As arc_walk_list(), for the roots whose state the present instruction might change.
guint arc_walk_list_affected(ArcWalk *walk);
// LLVM asks whether the present call can release each tracked pointer, even one outside a sequence. This asks the same,
// because the answers stay in provenance's cache for later rounds, when the edited function might give others.
void arc_walk_fill_provenance_cache(ArcWalk *walk);
