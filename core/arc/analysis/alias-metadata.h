// LLVM's TypeBasedAA and ScopedNoAliasAA: aliasing by metadata.
#pragma once

#include "core/arc/run.h"

// Whether the metadata of two accesses says that they touch different memory.
bool arc_metadata_no_alias(const ArcRun *run, const IrValue *a, const IrValue *b);
