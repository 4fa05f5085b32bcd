// Modules in which each function stands as it did when objc-arc reached it. The C interface of snapshots.hpp.
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/TargetMachine.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct LlvmSnapshots LlvmSnapshots;

LlvmSnapshots *llvm_snapshots_new(void);
// Takes one function from a valid dump of the whole module. The dump is left without its other functions' bodies.
void llvm_snapshots_add(LlvmSnapshots *self, LLVMModuleRef dump, const char *name);
// Frees `self`. The module has a context of its own, and is NULL when nothing was added.
LLVMModuleRef llvm_snapshots_finish(LlvmSnapshots *self);

// Makes a definition a declaration.
void llvm_delete_body(LLVMValueRef function);

// Runs clang's -O2 pipeline, and gives what objc-arc received in the same context. Disposes of `module`.
LLVMModuleRef llvm_snapshots_at_o2(LLVMModuleRef module, LLVMTargetMachineRef target);

LLVM_C_EXTERN_C_END
