// The rows of a diff as lines of IR.
#pragma once

#include "core/result/diff.h"

// A row as one line of exact IR, indented as LLVM does, in valid UTF-8. NULL on a side that lacks it.
char *explain_diff_before(const ResultDiff *diff, const ResultDiffRow *row);
char *explain_diff_after(const ResultDiff *diff, const ResultDiffRow *row);
