// The references to one object that a function holds along one path, before and after the optimizer.
#pragma once

#include "core/result/rationale.h"

// One instruction on the path: a column of the plot. Counts are those after it, relative to the path's start, so a
// release of a reference that came from elsewhere takes them below zero.
typedef struct {
    IrValueId instruction; // of the union CFG
    int before;
    int after;
    guint evidence; // its number in the rationale, or 0
} ResultCount;

typedef struct {
    IrValueId root;
    GArray *columns; // ResultCount: only the instructions that change a count or are evidence
    int lowest;      // of both counts and zero
    int highest;
} ResultCounts;

// `path` holds IrEdgeIds of the union CFG from the entry, as a path does. `evidence` holds ResultEvidence, or is
// NULL. An autorelease counts as giving the reference up, since the pool then owns it.
ResultCounts *result_counts_new(const Result *result, IrValueId root, const GArray *path, const GArray *evidence);
void result_counts_free(ResultCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultCounts, result_counts_free)

// A path from the entry to an exit that takes `edge`, and keeps to `path` before and after it where it can.
// A copy of `path` when the edge is unreachable or not one of the union CFG's.
GArray *result_reroute(const Result *result, const GArray *path, IrEdgeId edge);
