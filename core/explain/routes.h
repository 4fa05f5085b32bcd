// Real paths through a function's CFG, found in time that depends on their span and not on the function's size.
#pragma once

#include "core/ir/function.h"

typedef struct ExplainRoutes ExplainRoutes;

// `function` must outlive it.
ExplainRoutes *explain_routes_new(const IrFunction *function);
void explain_routes_free(ExplainRoutes *routes);

// Orders instructions so that every forward edge leads to later ones. Unreachable code comes last.
int explain_routes_compare(const ExplainRoutes *routes, IrValueId a, IrValueId b);
bool explain_routes_reachable(const ExplainRoutes *routes, IrBlockId block);
// False for the edges that the walks ignore: back edges, and those out of unreachable code.
bool explain_routes_is_forward(const ExplainRoutes *routes, IrEdgeId edge);
// The last block of one path of forward edges from `block`: a return, a throw, a trap or a loop's latch.
IrBlockId explain_routes_end(const ExplainRoutes *routes, IrBlockId block);

// Whether forward edges lead from one block to another. Appends them to `edges`, unless that is NULL.
bool explain_routes_between(const ExplainRoutes *routes, IrBlockId from, IrBlockId to, GArray *edges);
// Each appends the IrEdgeIds of a shortest path. Where a loop has no way out, the path ends at its latch.
void explain_routes_from_entry(const ExplainRoutes *routes, IrBlockId block, GArray *edges);
void explain_routes_to_exit(const ExplainRoutes *routes, IrBlockId block, GArray *edges);
