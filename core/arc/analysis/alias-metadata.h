// Aliasing by metadata: type-based tags and noalias scopes.
#pragma once

#include "core/ir/module.h"

// Whether the metadata of two accesses says that they touch different memory.
bool arc_metadata_no_alias(const IrModule *module, const IrValue *a, const IrValue *b);
