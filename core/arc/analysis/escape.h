// The two senses in which a pointer can get away.
#pragma once

#include "core/arc/run.h"

// Provenance's sense: it, or anything derived from it, is the value of a store.
bool arc_is_stored(ArcRun *run, IrValueId value);
// Alias analysis's sense: other code may come to hold the local allocation `object`.
bool arc_is_captured(ArcRun *run, IrValueId object);
