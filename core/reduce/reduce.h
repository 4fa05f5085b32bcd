// Shrinks a function to a small test in which one of its calls is still treated the same.
#pragma once

#include "core/reduce/property.h"

typedef struct {
    char *text;     // IR with RUN and CHECK lines
    guint size;     // in instructions
    bool cut_short; // the search reached its bound, so a smaller test may exist
} ReduceTest;

// `function` is a definition of `module`, which is left as it is. The caller frees the test's text.
bool reduce(LlvmModule *module, LLVMValueRef function, IrValueId instruction, const ReduceProperty *property,
            ReduceTest *test, GError **error);
