// LLVM numbers unnamed values afresh for each dump, so one that is deleted changes every later line.
#pragma once

// The function `after`, in which each unnamed value and block has the number that it has in `before`, or else the
// name new.N. Where the two are matched wrongly their diff is longer, but still true.
char *input_keep_numbers(const char *before, const char *after);
