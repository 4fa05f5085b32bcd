// Telling bitcode from text, which needs nothing of LLVM's.
#pragma once

#include <stdbool.h>
#include <string.h>

// Bare, or in the wrapper that Apple's targets use.
static inline bool llvm_has_bitcode_magic(const char *data, size_t size)
{
    return size >= 4 && (memcmp(data, "BC\xc0\xde", 4) == 0 || memcmp(data, "\xde\xc0\x17\x0b", 4) == 0);
}
