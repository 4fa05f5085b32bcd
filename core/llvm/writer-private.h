// What the parts of the writer share.
#pragma once

#include "core/llvm/writer.h"

#include <llvm-c/Core.h>

struct LlvmWriter {
    LlvmReading *reading;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMValueRef declarations[IR_RUNTIME_COUNT];
    unsigned imprecise_kind;
    LLVMValueRef scratch; // a function in a module of its own, made on first need

    // The function being written.
    LLVMValueRef function;
    GPtrArray *values; // LLVMValueRef, by IrValueId
    GPtrArray *casts;  // address-space casts that the model does not have
    bool has_debug_records;
};

#define WRITER_ATTACHED_CALL "clang.arc.attachedcall"

// writer-calls.c
// Makes the builder insert after the debug records in front of `anchor`, and give no location.
void writer_position(LlvmWriter *writer, LLVMValueRef anchor);
// Inserts a call. `funclet` may be NULL.
LLVMValueRef writer_build_call(LlvmWriter *writer, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                               guint count, LLVMValueRef funclet);
// Inserts a call like `call` but without metadata, and with `funclet` (or nothing) for its bundle named `tag`.
LLVMValueRef writer_rebuild_call(LlvmWriter *writer, LLVMValueRef call, const char *tag, LLVMValueRef funclet);
void writer_copy_metadata(const LlvmWriter *writer, LLVMValueRef from, LLVMValueRef to);
// Which operand is the function of the attached-call bundle, or G_MAXUINT.
guint writer_attached_index(LLVMValueRef call);

// writer-indirect.c
// Returns the branch of the new block.
LLVMValueRef writer_split_normal_edge(LlvmWriter *writer, LLVMValueRef invoke);
// Erases a dead instruction, and rewrites the debug records that name it in terms of its operands.
void writer_erase_and_salvage(LlvmWriter *writer, LLVMValueRef instruction);
