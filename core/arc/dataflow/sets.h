// LLVM's PairUpRetainsAndReleases: the retains and releases whose records name one another, and the verdict on them.
#pragma once

#include "core/arc/dataflow/round.h"

typedef enum { ARC_RETAINS, ARC_RELEASES, ARC_N_SIDES } ArcSide;

typedef struct {
    GArray *calls;         // IrValueId, in the order they joined
    GArray *insert_points; // IrValueId: where new calls of this side would go
    guint64 call_weight;
    guint64 point_weight;
} ArcSetSide;

// Reused for every set of a round.
typedef struct {
    ArcRound *round;
    ArcSetSide sides[ARC_N_SIDES];
    guint (*joined)[ARC_N_SIDES][2]; // for each value, the last set that had it as a call or as a point
    guint number;
    JournalSet verdict;       // without its lists
    IrValueId start_overflow; // the starting retain or a point in its record, if that one's weight overflows
    bool is_static;
    bool had_points; // before any were discarded
    bool saw_decrement;
} ArcSet;

ArcSet arc_set_new(ArcRound *round);
void arc_set_clear(ArcSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArcSet, arc_set_clear)

// Grows the set from a retain that has a record, and judges it.
void arc_set_decide(ArcSet *set, IrValueId retain);
