// Chooses between the source's names and the IR's.
#include "core/explain/text/labels.h"

#include "core/explain/text/pretty-private.h"
#include "core/explain/text/quote.h"

char *explain_value_label(const Result *result, IrValueId value)
{
    return explain_value_name(result->module, result->union_cfg, value);
}

char *explain_block_label(const Result *result, IrBlockId block)
{
    return explain_block_name(result->module, result->union_cfg, block);
}

char *explain_edge_label(const Result *result, IrEdgeId id)
{
    static const char *const kinds[] = {
        [IR_EDGE_TRUE] = "true", [IR_EDGE_FALSE] = "false", [IR_EDGE_DEFAULT] = "default", [IR_EDGE_UNWIND] = "unwind"};
    const IrEdge *edge = ir_edge(result->union_cfg, id);
    if (edge->kind == IR_EDGE_CASE)
        return g_strconcat("case ", ir_text(result->module, edge->case_value), NULL);
    return g_strdup(kinds[edge->kind]);
}

char *explain_line_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    return explain_instruction(result->module, function, instruction);
}

char *explain_mention_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    return explain_mention(result->module, function, instruction);
}

char *explain_quote_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    return explain_quote(result->module, function, instruction);
}
