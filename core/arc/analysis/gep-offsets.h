// LLVM's DecomposedGEP, in BasicAA: an address as a base plus an offset, to tell apart accesses into one object.
#pragma once

#include "core/arc/analysis/alias.h"
#include "core/arc/analysis/linear-index.h"

enum { ARC_MAX_INDICES = 16 };

typedef struct {
    IrValueId base;
    gint64 offset;
    bool in_bounds;
    bool no_unsigned_wrap;
    guint n_indices;
    ArcIndex indices[ARC_MAX_INDICES];
} ArcAddress;

ArcAddress arc_decompose(const ArcRun *run, IrValueId pointer);
// Leaves in `a` its distance from `b`, supposing one base. Equal indices cancel only if they are of one iteration.
void arc_subtract_address(ArcAddress *a, const ArcAddress *b, bool same_iteration);
// Of an access at `distance` from another, when their bases are the same and both sizes are known.
ArcAlias arc_alias_at_distance(const ArcRun *run, const ArcAddress *distance, gint64 size, gint64 other_size);
