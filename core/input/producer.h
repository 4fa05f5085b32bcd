// The notice for IR that another version of LLVM made.
#pragma once

#include "core/input/request.h"

#include <llvm-c/Types.h>

// Adds it if the module names a compiler whose rules are not those of `followed`, the default.
void input_notice_producer(LLVMModuleRef module, ArcVersion followed, GPtrArray *notices);
