// Finds an instruction again in an edited version of its function.
#pragma once

#include "core/ir/module.h"

// The nth instruction with the same text is taken for the nth in the new version. If none has that text and the
// function's length is unchanged, the instruction itself was edited and keeps its id. Otherwise IR_NO_VALUE.
IrValueId ir_counterpart(const IrModule *old_module, const IrFunction *old, IrValueId id, const IrModule *module,
                         const IrFunction *function);
