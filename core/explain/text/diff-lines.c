// The rows of a diff as lines of IR.
#include "core/explain/text/diff-lines.h"

#include "core/explain/text/pretty-print.h"
#include "core/ir/print.h"

static char *spell(const IrModule *module, const IrFunction *function, IrBlockId block, IrValueId instruction)
{
    if (instruction != IR_NO_VALUE) {
        g_autofree char *exact = explain_exact(module, function, instruction);
        return g_strconcat("  ", exact, NULL);
    }
    g_autoptr(GString) label = g_string_new(NULL);
    ir_print_block_name(label, module, function, block);
    return g_utf8_make_valid(g_string_append_c(label, ':')->str, -1);
}

char *explain_diff_before(const ResultDiff *diff, const ResultDiffRow *row)
{
    return row->kind == RESULT_DIFF_ADDED ? NULL : spell(diff->module, diff->before, row->block, row->before);
}

char *explain_diff_after(const ResultDiff *diff, const ResultDiffRow *row)
{
    return row->kind == RESULT_DIFF_REMOVED ? NULL : spell(diff->module, diff->after, row->block, row->after);
}
