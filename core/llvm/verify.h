// LLVM's verifier, with its complaints sorted by what they are about.
#pragma once

#include "core/llvm/module.h"

typedef struct {
    char *broken_debug_info; // the verifier's message, or NULL
    GHashTable *invalid;     // from the LLVMValueRef of each definition that fails to its message; NULL when none does
} LlvmFaults;

// False when the module is wrong outside its functions' bodies and its debug info.
bool llvm_verify(LlvmModule *module, LlvmFaults *faults, GError **error);
void llvm_faults_clear(LlvmFaults *faults);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LlvmFaults, llvm_faults_clear)
