// Running clang on Objective-C source, to see what its own objc-arc receives and returns.
#pragma once

#include "core/input/request.h"
#include "core/llvm/module.h"

typedef struct {
    char *compiler;     // its name and version, such as "clang 22.1.8"
    LlvmModule *input;  // each function as the pass received it
    LlvmModule *output; // each function as the pass returned it
} InputCompilation;

// Clang's warnings become a notice. `source` is the text of a file that was read from standard input, or NULL.
InputCompilation *input_clang_compile(const InputRequest *request, GBytes *source, GPtrArray *notices, GError **error);
void input_compilation_free(InputCompilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputCompilation, input_compilation_free)
