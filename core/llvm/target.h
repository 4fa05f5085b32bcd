// The targets that are linked in: those that Objective-C runs on.
#pragma once

#include <glib.h>
#include <llvm-c/TargetMachine.h>

typedef struct LLVMOpaqueTargetMachine LlvmTarget;

// NULL for a triple that is empty or names another target.
LlvmTarget *llvm_target_new(const char *triple);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlvmTarget, LLVMDisposeTargetMachine)

// The data layout that `opt` would give a module without one. NULL when it has one or the target is unknown.
char *llvm_target_missing_layout(LLVMModuleRef module);
