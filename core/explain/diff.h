// The difference between a function at two steps of its run, by instruction identity.
#pragma once

#include "core/explain/explanation.h"

typedef enum {
    EXPLAIN_DIFF_SAME,
    EXPLAIN_DIFF_TOUCHED, // its exact text differs, but not what it does: tail, nounwind, re-created in place
    EXPLAIN_DIFF_CHANGED, // another callee, operand, bundle or tag
    EXPLAIN_DIFF_REMOVED,
    EXPLAIN_DIFF_ADDED,
    EXPLAIN_N_DIFF_KINDS,
} ExplainDiffKind;

// A block's header has neither instruction. The two differ where a call was re-created in place.
typedef struct {
    ExplainDiffKind kind;
    IrBlockId block;
    IrValueId before; // IR_NO_VALUE when added
    IrValueId after;  // IR_NO_VALUE when removed
} ExplainDiffRow;

typedef struct {
    const IrModule *module;
    IrFunction *before; // in which to spell a row's `before`
    IrFunction *after;
    GArray *rows;                       // ExplainDiffRow, in layout order, each block's header first
    guint counts[EXPLAIN_N_DIFF_KINDS]; // of instruction rows
} ExplainDiff;

// The steps may come in either order. The whole run is from explanation->start to journal_end().
ExplainDiff *explain_diff_new(const Explanation *explanation, JournalStep from, JournalStep to);
void explain_diff_free(ExplainDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainDiff, explain_diff_free)

static inline bool explain_diff_is_header(const ExplainDiffRow *row)
{
    return row->before == IR_NO_VALUE && row->after == IR_NO_VALUE;
}

// A row as one line of exact IR, indented as LLVM does, in valid UTF-8. NULL on a side that lacks it.
char *explain_diff_before(const ExplainDiff *diff, const ExplainDiffRow *row);
char *explain_diff_after(const ExplainDiff *diff, const ExplainDiffRow *row);
