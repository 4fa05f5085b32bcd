// CFG hazards of the top-down walk: places where a sequence may be deleted but not moved, or must be given up.
#pragma once

#include "core/arc/dataflow/walk.h"

// For each instruction, the roots whose releases the bottom-up walk would place before it.
typedef struct ArcReleasePoints ArcReleasePoints;

ArcReleasePoints *arc_release_points_new(const ArcRound *round);
void arc_release_points_free(ArcReleasePoints *releases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArcReleasePoints, arc_release_points_free)

// On entering a block that some edge reaches unseen by the walk.
void arc_check_loop_header(ArcWalk *walk);
// On reaching an instruction: a retain must not sink past its rising release.
void arc_check_release_points(ArcWalk *walk, const ArcReleasePoints *releases);
// On leaving a block: each sequence against the bottom-up state of every successor.
void arc_check_successors(ArcWalk *walk);
