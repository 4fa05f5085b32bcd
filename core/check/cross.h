// Whether the user's compiler, or LLVM's own passes in a child `arcscope check`, give our result for one function.
#pragma once

#include "core/input/document.h"

#define CHECK_CROSS_LLVM "LLVM 22"

typedef enum IR_SMALL {
    CHECK_CROSS_SAME,
    CHECK_CROSS_DIFFERENT,
    CHECK_CROSS_NOT_COMPARED,
    CHECK_CROSS_LLVM_FAILED
} CheckCrossOutcome;

typedef struct {
    CheckCrossOutcome outcome;
    char *producer; // of the other result: CHECK_CROSS_LLVM, or a compiler's name
    char *headline; // "Same result as LLVM 22" and so on
    char *detail;   // UTF-8: empty, a unified diff from the other result to ours, or why there is no other
} CheckCross;

typedef struct {
    const char *program;       // the path of `arcscope`
    GBytes *ir;                // the module as text or bitcode, already prepared
    const char *function;      // as --function takes it
    const char *passes;        // as --passes takes them
    const char *const *assume; // each as --assume takes it, ending in NULL; or NULL
} CheckCrossRequest;

CheckCross *check_cross_new(CheckCrossOutcome outcome, const char *producer, const char *detail);
// What the load found; see input_document_was_compared(). NULL when it is for LLVM's passes to answer.
CheckCross *check_cross_of_document(const InputDocument *document, IrFunctionId function, bool compared);
// Only the LLVM that arcscope is built with can be asked. NULL for that version.
CheckCross *check_cross_of_version(ArcVersion version);
// Blocks. Cancelling kills the child and gives G_IO_ERROR_CANCELLED.
CheckCross *check_cross_run(const CheckCrossRequest *request, GCancellable *cancellable, GError **error);
void check_cross_free(CheckCross *cross);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckCross, check_cross_free)

// "same", "different", "not-compared", "llvm-failed".
const char *check_cross_name(CheckCrossOutcome outcome);
