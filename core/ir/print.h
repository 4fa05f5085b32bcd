// Exact IR for the model as it now stands, spelled with the names frozen at load. Needs a module read with text.
#pragma once

#include "core/ir/module.h"

// Each appends to `out`.
void ir_print_name(GString *out, const IrModule *module, const IrFunction *function, IrValueId value);
void ir_print_block_name(GString *out, const IrModule *module, const IrFunction *function, IrBlockId block);
// An instruction that no edit touched is its loaded text. One with several lines, such as a switch, keeps them.
void ir_print_instruction(GString *out, const IrModule *module, const IrFunction *function, IrValueId instruction);
