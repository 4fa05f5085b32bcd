// The per-pointer maps of LLVM's BBState. Ours are persistent tries: a copy is free, and a change or a merge costs in
// proportion to what differs. So time and memory do not grow with blocks times roots.
#pragma once

#include "core/journal/event.h"

// Roots are numbered densely for each round.
IR_DEFINE_ID(ArcRootId, ARC_NO_ROOT);

typedef enum IR_SMALL {
    ARC_OPEN = 1 << 0, // in a sequence
    ARC_POSITIVE = 1 << 1,
    ARC_PARTIAL = 1 << 2,
    ARC_TRACKED = 1 << 3,
    // A use or a decrement would change the state. Plain roots (see provenance.h) have filters of their own.
    ARC_AWAITS_USE = 1 << 4,
    ARC_AWAITS_DECREMENT = 1 << 5,
    ARC_PLAIN_AWAITS_USE = 1 << 6,
    ARC_PLAIN_AWAITS_DECREMENT = 1 << 7,
} ArcFilter;

typedef struct {
    JournalSequence sequence;
    IrValueId positive; // the call that makes the root known-positive, or IR_NO_VALUE
    JournalStep last;   // the latest change in its history
    bool tracked;       // counts towards the size limit
    ArcFilter awaits;   // follows from the rest, and from the walk
} ArcPtrState;

// The state of a root that nothing has touched.
static inline ArcPtrState arc_initial_state(void)
{
    return (ArcPtrState){
        .sequence = {.keeper = IR_NO_VALUE, .imprecise = IR_NO_NODE},
        .positive = IR_NO_VALUE,
        .last = JOURNAL_NO_STEP,
    };
}

typedef enum { ARC_EMPTY_MAP = 0, ARC_MAP_LIMIT = G_MAXINT32 } ArcMap;

// The storage of a round's maps.
typedef struct ArcMaps ArcMaps;

ArcMaps *arc_maps_new(guint n_roots);
void arc_maps_free(ArcMaps *maps);
// Every map so far is kept as it is. Until the next call, arc_map_set() may change the maps it made in place.
void arc_maps_freeze(ArcMaps *maps);

// Valid until any map changes.
const ArcPtrState *arc_map_peek(const ArcMaps *maps, ArcMap map, ArcRootId root);

static inline ArcPtrState arc_map_get(const ArcMaps *maps, ArcMap map, ArcRootId root)
{
    return *arc_map_peek(maps, map, root);
}

ArcMap arc_map_set(ArcMaps *maps, ArcMap map, ArcRootId root, const ArcPtrState *state);
guint arc_map_count_tracked(const ArcMaps *maps, ArcMap map);

// The filters that some root passes.
ArcFilter arc_map_contents(const ArcMaps *maps, ArcMap map);
// Writes the roots that pass any of the filters in rising order, and gives their number.
guint arc_map_list(const ArcMaps *maps, ArcMap map, ArcFilter filter, ArcRootId *roots);

// Gives the state of a root after a merge.
typedef ArcPtrState (*ArcMergeState)(ArcRootId root, const ArcPtrState *a, const ArcPtrState *b, gpointer data);
// `merge` is not asked about a root that it would leave alone: one that is the same on both sides and not partial,
// or is None and not known-positive on one side and absent on the other.
ArcMap arc_map_merge(ArcMaps *maps, ArcMap a, ArcMap b, ArcMergeState merge, gpointer data);
