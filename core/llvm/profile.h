// How often each block ran, by a function's profile data. LLVM's C API does not offer its block frequency analysis.
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

bool llvm_has_profile(LLVMValueRef function);
// Fills in a count for each block, in layout order. The function must pass the verifier.
void llvm_block_counts(LLVMValueRef function, uint64_t *counts);

LLVM_C_EXTERN_C_END
