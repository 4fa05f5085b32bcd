// LLVM's CheckForCFGHazards: places where a top-down sequence may be deleted but not moved, or must be reset.
#pragma once

#include "core/arc/dataflow/walk.h"

// For each instruction, the roots whose releases the bottom-up walk would place before it.
typedef struct ArcReleasePoints ArcReleasePoints;

ArcReleasePoints *arc_release_points_new(const ArcRound *round);
void arc_release_points_free(ArcReleasePoints *releases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArcReleasePoints, arc_release_points_free)

// On entering a block that has a back edge or an unreachable predecessor.
void arc_check_loop_header(ArcWalk *walk);
// On reaching an instruction: a retain must not sink past where a release of its root would rise to.
void arc_check_release_points(ArcWalk *walk, const ArcReleasePoints *releases);
// On leaving a block: each sequence against the bottom-up state of every successor.
void arc_check_successors(ArcWalk *walk);
