// Arrays of GraphPage that own what their pages point to, so that they can be handed to a thread.
#pragma once

#include "core/export/figure/figure.h"

GArray *graph_pages_new(void);
// Appends a copy, which lasts until the array changes.
GraphPage *graph_pages_add(GArray *pages, const GraphPage *page);
