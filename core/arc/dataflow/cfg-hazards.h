// CFG hazards of the top-down walk: places where a sequence may be deleted but not moved, or must be given up.
#pragma once

#include "core/arc/dataflow/walk.h"

// For each instruction, the roots whose releases the bottom-up walk would place before it.
typedef struct ArcCrossings ArcCrossings;

ArcCrossings *arc_crossings_new(const ArcRound *round);
void arc_crossings_free(ArcCrossings *crossings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArcCrossings, arc_crossings_free)

// On entering a block that some edge reaches unseen by the walk.
void arc_check_header(ArcWalk *walk);
// On reaching an instruction: a retain must not sink past its rising release.
void arc_check_crossings(ArcWalk *walk, const ArcCrossings *crossings);
// On leaving a block: each sequence against the bottom-up state of every successor.
void arc_check_successors(ArcWalk *walk);
