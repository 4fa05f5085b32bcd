// Calls of the runtime by its plain names, such as @objc_retain, which LLVM's passes no longer know.
#pragma once

#include "core/llvm/module.h"

// Makes them calls of the intrinsics, with a notice. False when there were none.
bool input_adopt_plain_names(LlvmModule *module, GPtrArray *notices);
