// Gives every instruction a line, and every block the range of its own.
#include "core/result/lines.h"

#include "core/input/locations.h"

// A new release belongs to the line before it, and any other new call to the line after.
static void place_created(const IrFunction *function, IrBlockId block, guint32 *lines)
{
    guint32 line = 0;
    for (IrValueId id = ir_block(function, block)->last; id != IR_NO_VALUE; id = ir_value(function, id)->previous) {
        const IrValue *value = ir_value(function, id);
        if (lines[id] == 0 && value->runtime != IR_RUNTIME_RELEASE)
            lines[id] = value->flags & IR_IMPLIED ? lines[value->source] : line;
        line = lines[id] ? lines[id] : line;
    }
    IR_FOR_INSTRUCTIONS (function, block, id)
        line = lines[id] = lines[id] ? lines[id] : line;
}

// A jump has the place of the brace that it leaves, so it counts only in a block with nothing else.
static void span_block(const IrFunction *function, IrBlockId block, const guint32 *lines, ResultBlockLines *span)
{
    IR_FOR_INSTRUCTIONS (function, block, id) {
        const IrValue *value = ir_value(function, id);
        bool is_jump = value->opcode == IR_OP_BR && value->n_operands == 0;
        if (value->location.line == 0 || value->location.file != function->info.location.file || is_jump ||
            value->opcode == IR_OP_PHI)
            continue;
        span->first = span->first ? MIN(span->first, value->location.line) : value->location.line;
        span->last = MAX(span->last, value->location.line);
    }
    if (span->first == 0 && ir_block(function, block)->last != IR_NO_VALUE)
        span->first = span->last = lines[ir_block(function, block)->last];
}

static void clear_unwinding(const IrFunction *function, ResultBlockLines *blocks)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_array_append_val(queue, ((IrBlockId){IR_ENTRY_BLOCK}));
    blocks[IR_ENTRY_BLOCK].unwinds = false;
    for (guint i = 0; i < queue->len; i++) {
        IR_FOR_SUCCESSORS (function, g_array_index(queue, IrBlockId, i), id) {
            const IrEdge *edge = ir_edge(function, id);
            if (edge->kind != IR_EDGE_UNWIND && blocks[edge->to].unwinds) {
                blocks[edge->to].unwinds = false;
                g_array_append_val(queue, edge->to);
            }
        }
    }
}

ResultLines result_lines(const IrFunction *input, const IrFunction *union_cfg)
{
    ResultLines lines = {g_new0(guint32, union_cfg->values->len), g_new0(ResultBlockLines, union_cfg->blocks->len)};
    if (input->info.location.file == IR_NO_TEXT)
        return lines;
    g_autoptr(GArray) locations = input_locate(input);
    for (guint id = 0; id < locations->len; id++)
        lines.of_value[id] = g_array_index(locations, InputLocation, id).location.line;
    IR_FOR_BLOCKS (union_cfg, block) {
        place_created(union_cfg, block, lines.of_value);
        span_block(union_cfg, block, lines.of_value, &lines.of_block[block]);
        lines.of_block[block].unwinds = ir_block(union_cfg, block)->n_incoming > 0;
    }
    clear_unwinding(union_cfg, lines.of_block);
    return lines;
}

void result_lines_clear(ResultLines *lines)
{
    g_free(lines->of_value);
    g_free(lines->of_block);
}
