// A module as LLVM holds it: parsing, running LLVM's passes on it, and printing it.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

#define LLVM_ERROR (llvm_error_quark())
typedef enum { LLVM_ERROR_SYNTAX, LLVM_ERROR_BITCODE, LLVM_ERROR_INVALID, LLVM_ERROR_PIPELINE } LlvmError;
GQuark llvm_error_quark(void);

// The only module of its context, so that separate modules may be used on separate threads.
typedef struct LLVMOpaqueModule LlvmModule;

bool llvm_is_bitcode(GBytes *contents);

// Reads text or bitcode, without verifying it, and fills in a missing data layout as `opt` does.
// Text must be followed by a NUL byte that its size leaves out, as that of g_string_free_to_bytes() is.
// An error reads `name:line:column: message`, or `name: message`. Damaged input can crash LLVM.
LlvmModule *llvm_module_parse(GBytes *contents, const char *name, GError **error);
// Frees its context too.
void llvm_module_free(LlvmModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlvmModule, llvm_module_free)

// Whether a function or variable has IR_ASSUMED_METADATA.
bool llvm_is_assumed(LLVMValueRef global);

// As `opt -passes=PIPELINE` does, for the module's own target. The module must be valid.
bool llvm_module_run_passes(LlvmModule *module, const char *pipeline, GError **error);

// The text is followed by a NUL byte.
GBytes *llvm_module_print(LlvmModule *module);
// Quicker, and holds no text in memory. False when the file does not open; a failed write is a fatal error of LLVM's.
bool llvm_module_print_to_file(LlvmModule *module, const char *path);
GBytes *llvm_module_bitcode(LlvmModule *module);
