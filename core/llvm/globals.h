// What LLVM's C API lacks for reading a module's globals.
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

bool llvm_is_dso_local(LLVMValueRef global);
bool llvm_variable_has_attribute(LLVMValueRef variable, const char *name);
// Frees a function's blocks, unless a constant has the address of one. The module is then fit only for reading.
void llvm_free_blocks(LLVMValueRef function);

LLVM_C_EXTERN_C_END
