// Reads an LLVM module into the model.
#pragma once

#include "core/ir/module.h"

#include <llvm-c/Types.h>

typedef struct {
    bool with_text;      // names and instruction text, which the optimizer alone does not need
    bool with_locations; // only for debug info that passes the verifier
    bool consumes;       // frees each function's blocks once they are read, so there is no way back
    GBytes *printed;     // from llvm_module_print(), to save printing the module again; or NULL
    GHashTable *invalid; // from each function (LLVMValueRef) that fails the verifier to its message; or NULL
} LlvmReadOptions;

// A model, and the way back from it to the LLVM module, which it does not own.
typedef struct {
    IrModule *module;
    LLVMModuleRef source;
    GPtrArray *functions; // LLVMValueRef, by IrFunctionId
    GPtrArray *values;    // by IrFunctionId, a GPtrArray of LLVMValueRef by IrValueId
    GPtrArray *nodes;     // LLVMValueRef, by IrNodeId
} LlvmReading;

// Leaves `source` as it was, unless told to consume it. It need not pass the verifier.
LlvmReading *llvm_read(LLVMModuleRef source, const LlvmReadOptions *options);
void llvm_reading_free(LlvmReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlvmReading, llvm_reading_free)
