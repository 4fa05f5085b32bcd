// Replays a journal's edits on the LLVM module that the model was read from.
#pragma once

#include "core/journal/journal.h"
#include "core/llvm/reader.h"

typedef struct LlvmWriter LlvmWriter;

// The reading must outlive the writer. The module is ready to print once the writer is freed.
LlvmWriter *llvm_writer_new(LlvmReading *reading);
void llvm_writer_free(LlvmWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlvmWriter, llvm_writer_free)

// At most once for each function, and in module order for new declarations to come out in LLVM's order.
void llvm_write(LlvmWriter *writer, IrFunctionId function, const Journal *journal);
