// A selected call with all that is said of it. The picture, the inspector and the plot read the same one. Immutable.
#pragma once

#include "core/result/counts.h"

typedef struct {
    Result *result;
    const ResultVerdict *verdict;
    ResultRationale *rationale;
    GArray *path;         // IrEdgeId: the rationale's, led through the waypoints
    ResultCounts *counts; // along that path; NULL when there is no pointer to count
} ResultSelection;

// NULL unless `instruction` is an ARC call. `pointer` is the root to count, or IR_NO_VALUE for the call's own.
// `waypoints` are edges that the path must take, the last one above all.
ResultSelection *result_select(Result *result, IrValueId instruction, IrValueId pointer, const IrEdgeId *waypoints,
                               guint n_waypoints);
// The same with neither, for a call whose result_rationale() is at hand.
ResultSelection *result_select_explained(Result *result, const ResultVerdict *verdict, ResultRationale *rationale);
ResultSelection *result_selection_ref(ResultSelection *selection);
void result_selection_unref(ResultSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultSelection, result_selection_unref)
