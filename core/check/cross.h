// Asks a child `arcscope check` whether LLVM's own passes give our result for one function. Needs no LLVM here.
#pragma once

#include "core/ir/ids.h"

#include <gio/gio.h>

typedef enum IR_SMALL { CHECK_CROSS_SAME, CHECK_CROSS_DIFFERENT, CHECK_CROSS_LLVM_FAILED } CheckCrossOutcome;

typedef struct {
    CheckCrossOutcome outcome;
    char *detail; // UTF-8: empty, a unified diff from LLVM's result to ours, or how LLVM failed
} CheckCross;

typedef struct {
    const char *program;       // the path of `arcscope`
    GBytes *ir;                // the module as text or bitcode, already prepared
    const char *function;      // as --function takes it
    const char *passes;        // as --passes takes them
    const char *const *assume; // each as --assume takes it, ending in NULL; or NULL
} CheckCrossRequest;

// Blocks. Cancelling kills the child and gives G_IO_ERROR_CANCELLED.
CheckCross *check_cross_run(const CheckCrossRequest *request, GCancellable *cancellable, GError **error);
void check_cross_free(CheckCross *cross);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckCross, check_cross_free)

// "same", "different", "llvm-failed".
const char *check_cross_name(CheckCrossOutcome outcome);
// "Same result as LLVM 22" and so on.
const char *check_cross_headline(CheckCrossOutcome outcome);
