// The calls in the text of one function, of any LLVM's syntax.
#pragma once

#include "core/ir/runtime.h"

typedef struct {
    guint runtime[IR_RUNTIME_COUNT]; // with attached calls, and by intrinsic or plain name alike; without markers
    GHashTable *callees;             // from the name of each other function to how often it is called
} InputCalls;

InputCalls input_calls_read(const char *function);
void input_calls_clear(InputCalls *calls);

// Of every kind.
guint input_calls_retains(const InputCalls *calls);
// "removed 2 retains, 1 release; added 1 storeStrong". NULL when there are as many of each kind.
char *input_calls_describe_change(const InputCalls *before, const InputCalls *after);
// Adds the name of each function that is called less often afterwards, in alphabetical order.
void input_calls_find_gone(const InputCalls *before, const InputCalls *after, GPtrArray *names);
