// LLVM's IsStoredObjCPointer and PointerMayBeCaptured: two notions of a pointer escaping.
#pragma once

#include "core/arc/run.h"

// For provenance: it, or anything derived from it, is the value of a store.
bool arc_is_stored(ArcRun *run, IrValueId value);
// For alias analysis: other code may come to hold the local allocation `object`.
bool arc_is_captured(ArcRun *run, IrValueId object);
