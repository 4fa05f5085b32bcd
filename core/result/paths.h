// Real paths through a function's CFG, found in time that depends on their span and not on the function's size.
#pragma once

#include "core/ir/function.h"

typedef struct ResultPaths ResultPaths;

// `function` must outlive it.
ResultPaths *result_paths_new(const IrFunction *function);
void result_paths_free(ResultPaths *paths);
// Makes result_paths_between() go round a block, and the invokes that lead straight to it, wherever it can.
void result_paths_avoid(ResultPaths *paths, IrBlockId block);

// Orders instructions so that every forward edge leads to later ones. Unreachable code comes last.
int result_paths_compare(const ResultPaths *paths, IrValueId a, IrValueId b);
bool result_paths_reachable(const ResultPaths *paths, IrBlockId block);
// False for the edges that the walks ignore: back edges, and those out of unreachable code.
bool result_paths_is_forward(const ResultPaths *paths, IrEdgeId edge);
// The last block of one path of forward edges from `block`: a return, a throw, a trap or a loop's latch.
IrBlockId result_paths_end(const ResultPaths *paths, IrBlockId block);

// Whether forward edges lead from one block to another.
bool result_paths_lead(const ResultPaths *paths, IrBlockId from, IrBlockId to);
// Also appends them to `edges`, unless that is NULL. It may stop short once it has appended `enough`.
bool result_paths_between(const ResultPaths *paths, IrBlockId from, IrBlockId to, guint enough, GArray *edges);
// Each appends the IrEdgeIds of a shortest path. Where a loop has no way out, the path ends at its latch.
void result_paths_from_entry(const ResultPaths *paths, IrBlockId block, GArray *edges);
void result_paths_to_exit(const ResultPaths *paths, IrBlockId block, GArray *edges);
