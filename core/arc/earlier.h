// The results for the functions that have been optimized, which a few rules look into. Few are ever asked for, so
// each is kept as its edits until then.
#pragma once

#include "core/ir/module.h"
#include "core/journal/journal.h"

typedef struct ArcEarlier ArcEarlier;

// `module` must outlive it.
ArcEarlier *arc_earlier_new(const IrModule *module);
void arc_earlier_free(ArcEarlier *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArcEarlier, arc_earlier_free)

// `result` is what the journal's edits make of the function.
void arc_earlier_add(ArcEarlier *earlier, IrFunctionId id, const Journal *journal, const IrFunction *result);
// The function as loaded, if it was not added. Several threads may ask at once.
const IrFunction *arc_earlier_get(ArcEarlier *earlier, IrFunctionId id);
