// The plug-in's other task: making the dumps of -print-before-all quick, when clang has -mllvm -arcscope-dumps.
#pragma once

#include <llvm/IR/PassInstrumentation.h>

// False, and does nothing, without that option.
bool shorten_dumps(llvm::PassInstrumentationCallbacks &callbacks);
