// LLVM's TypeBasedAA and ScopedNoAliasAA: aliasing by metadata.
#pragma once

#include "core/ir/module.h"

// Whether the metadata of two accesses says that they touch different memory.
bool arc_metadata_no_alias(const IrModule *module, const IrValue *a, const IrValue *b);
