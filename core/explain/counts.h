// The references to one object that a function holds along one path, before and after the optimizer.
#pragma once

#include "core/explain/verdict.h"

// One instruction on the path: a column of the plot. Counts are those after it, relative to the path's start, so a
// release of a reference that came from elsewhere takes them below zero.
typedef struct {
    IrValueId instruction; // of the overlay
    int before;
    int after;
    guint evidence; // its number in the rationale, or 0
} ExplainCount;

typedef struct {
    IrValueId root;
    GArray *columns; // ExplainCount: only the instructions that change a count or are evidence
    int lowest;      // of both counts and zero
    int highest;
} ExplainCounts;

// `path` holds IrEdgeIds of the overlay from the entry, as a witness does. `evidence` holds ExplainEvidence, or is
// NULL. An autorelease counts as giving the reference up, since the pool then owns it.
ExplainCounts *explain_counts_new(const Explanation *explanation, IrValueId root, const GArray *path,
                                  const GArray *evidence);
void explain_counts_free(ExplainCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainCounts, explain_counts_free)

// A path from the entry to an exit that takes `edge`, and keeps to `path` before and after it where it can.
// A copy of `path` when the edge is unreachable or not one of the overlay's.
GArray *explain_reroute(const Explanation *explanation, const GArray *path, IrEdgeId edge);
