// The slow half of a picture: a function's lines folded and measured, and its blocks and edges placed. Every line that
// ever exists has its place, so nothing moves with the mode, the step or the selection. Immutable.
#pragma once

#include "core/graph/geometry.h"
#include "core/graph/view.h"

#include <gio/gio.h>

typedef struct GraphLayout GraphLayout;

// Blocks for up to a few seconds, so call it off the UI thread. NULL only when cancelled; `cancellable` may be NULL.
// Keeps a reference to `result`.
GraphLayout *graph_layout_new(Result *result, const GraphView *view, GCancellable *cancellable);
GraphLayout *graph_layout_ref(GraphLayout *layout);
void graph_layout_unref(GraphLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphLayout, graph_layout_unref)

// False when the view needs another layout: for exact IR, for other folds, or to focus on another selection.
bool graph_layout_matches(const GraphLayout *layout, const Result *result, const GraphView *view);
Result *graph_layout_result(const GraphLayout *layout);
// Why Graphviz did not place the blocks, or NULL when it did.
const char *graph_layout_notice(const GraphLayout *layout);
