// Draws the links between nodes that have their places.
#pragma once

#include "core/graph/layout/arrange.h"
#include "core/graph/layout/layout-private.h"

enum {
    GRAPH_STUB_LENGTH = 26,
    GRAPH_STUB_STEP = GRAPH_TAG_HEIGHT + 4,
    GRAPH_EXIT_DEPTH = 6, // how far below a chain its exits have joined their edges
};

// The first vertices are the nodes. A link that passes ranks has one more in each, in a row from `first_dummy[link]`
// and from the top down, whichever way the link runs.
void graph_route_edges(GraphLayout *layout, const GraphLayers *layers, const guint *first_dummy);
