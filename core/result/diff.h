// The difference between a function at two steps of its run, by instruction identity.
#pragma once

#include "core/result/result.h"

typedef enum {
    RESULT_DIFF_SAME,
    RESULT_DIFF_TOUCHED, // its exact text differs, but not what it does: tail, nounwind, re-created in place
    RESULT_DIFF_CHANGED, // another callee, operand, bundle or tag
    RESULT_DIFF_REMOVED,
    RESULT_DIFF_ADDED,
    RESULT_N_DIFF_KINDS,
} ResultDiffKind;

// A block's header has neither instruction. The two differ where a call was re-created in place.
typedef struct {
    ResultDiffKind kind;
    IrBlockId block;
    IrValueId before; // IR_NO_VALUE when added
    IrValueId after;  // IR_NO_VALUE when removed
} ResultDiffRow;

typedef struct {
    const IrModule *module;
    const IrFunction *before; // in which to spell a row's `before`
    const IrFunction *after;
    IrFunction *replayed[2];           // each of those, unless it is the result's own
    GArray *rows;                      // ResultDiffRow, in layout order, each block's header first
    guint counts[RESULT_N_DIFF_KINDS]; // of instruction rows
} ResultDiff;

// The steps may come in either order. The whole run is from result->start to journal_end().
// `result` must outlive it.
ResultDiff *result_diff_new(const Result *result, JournalStep from, JournalStep to);
void result_diff_free(ResultDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultDiff, result_diff_free)

static inline bool result_diff_is_header(const ResultDiffRow *row)
{
    return row->before == IR_NO_VALUE && row->after == IR_NO_VALUE;
}
