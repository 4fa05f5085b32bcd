// Finds an instruction or a function again in another version of its module.
#pragma once

#include "core/ir/module.h"

// The nth instruction with the same text is taken for the nth in the new version. If none has that text and the
// function's length is unchanged, the instruction itself was edited and keeps its id. Otherwise IR_NO_VALUE.
IrValueId ir_counterpart(const IrModule *old_module, const IrFunction *old, IrValueId id, const IrModule *module,
                         const IrFunction *function);

// By function of `module`: the IrFunction of the same name in `other`, or NULL. `other` may be NULL too.
GPtrArray *ir_counterpart_functions(const IrModule *module, const IrModule *other);
