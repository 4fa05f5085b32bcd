// Lines up two versions of a function, block by block.
#include "core/result/diff.h"

#include "core/journal/journal.h"

static bool has_instruction(const IrFunction *function, IrValueId id)
{
    return id < (IrValueId)function->values->len && !(ir_value(function, id)->flags & IR_ERASED);
}

// For each instruction of either side, the one of the other side that shares its row, or IR_NO_VALUE.
static IrValueId *find_matches(const Result *result, const ResultDiff *diff)
{
    IrValueId count = (IrValueId)result->union_cfg->values->len;
    IrValueId *matches = g_new(IrValueId, count);
    for (IrValueId id = 0; id < count; id++)
        matches[id] = has_instruction(diff->before, id) && has_instruction(diff->after, id) ? id : IR_NO_VALUE;

    for (guint i = 0; i < result_n_verdicts(result); i++) {
        IrValueId call = result_nth_verdict(result, i)->call;
        IrValueId recreated = result_recreated(result, call);
        if (recreated == IR_NO_VALUE || matches[call] != IR_NO_VALUE || matches[recreated] != IR_NO_VALUE)
            continue;
        if ((has_instruction(diff->before, call) && has_instruction(diff->after, recreated)) ||
            (has_instruction(diff->after, call) && has_instruction(diff->before, recreated))) {
            matches[call] = recreated;
            matches[recreated] = call;
        }
    }
    return matches;
}

static bool have_same_operands(const ResultDiff *diff, IrValueId id)
{
    const IrValue *value = ir_value(diff->before, id);
    for (guint i = 0; i < value->n_operands; i++) {
        const IrUse *before = ir_use(diff->before, ir_operand_use(diff->before, id, i));
        const IrUse *after = ir_use(diff->after, ir_operand_use(diff->after, id, i));
        if (before->value != after->value || (value->opcode == IR_OP_PHI && before->incoming != after->incoming))
            return false;
    }
    return ir_normal_destination(diff->before, id) == ir_normal_destination(diff->after, id);
}

static ResultDiffKind compare(const ResultDiff *diff, IrValueId before, IrValueId after)
{
    if (before == IR_NO_VALUE || after == IR_NO_VALUE)
        return before == IR_NO_VALUE ? RESULT_DIFF_ADDED : RESULT_DIFF_REMOVED;
    if (before != after)
        return RESULT_DIFF_TOUCHED;

    const IrValue *a = ir_value(diff->before, before);
    const IrValue *b = ir_value(diff->after, after);
    IrFlags flipped = a->flags ^ b->flags;
    if (a->runtime != b->runtime || a->attached_runtime != b->attached_runtime || a->imprecise != b->imprecise ||
        a->memory != b->memory || (flipped & IR_ATTACHED_CALL) || !have_same_operands(diff, before))
        return RESULT_DIFF_CHANGED;
    return a->tail != b->tail || (flipped & IR_NOUNWIND_HERE) ? RESULT_DIFF_TOUCHED : RESULT_DIFF_SAME;
}

// An implied call is no line of IR: the bundle that it stands for is.
static IrValueId skip_implied(const IrFunction *function, IrValueId id)
{
    while (id != IR_NO_VALUE && (ir_value(function, id)->flags & IR_IMPLIED))
        id = ir_next(function, id);
    return id;
}

static IrValueId first_line(const IrFunction *function, IrBlockId block)
{
    if (block >= (IrBlockId)function->blocks->len)
        return IR_NO_VALUE;
    return skip_implied(function, ir_block(function, block)->first);
}

static void add_row(ResultDiff *diff, IrBlockId block, IrValueId before, IrValueId after)
{
    ResultDiffRow row = {compare(diff, before, after), block, before, after};
    g_array_append_val(diff->rows, row);
    diff->counts[row.kind]++;
}

static void add_block(ResultDiff *diff, IrBlockId block, IrValueId *matches)
{
    IrValueId before = first_line(diff->before, block);
    IrValueId after = first_line(diff->after, block);
    if (before == IR_NO_VALUE && after == IR_NO_VALUE)
        return;
    ResultDiffRow header = {RESULT_DIFF_SAME, block, IR_NO_VALUE, IR_NO_VALUE};
    if (before == IR_NO_VALUE || after == IR_NO_VALUE)
        header.kind = compare(diff, before, after);
    g_array_append_val(diff->rows, header);

    while (before != IR_NO_VALUE || after != IR_NO_VALUE) {
        bool takes_before = before != IR_NO_VALUE && (matches[before] == IR_NO_VALUE || matches[before] == after);
        bool takes_after = after != IR_NO_VALUE && matches[after] == (takes_before ? before : IR_NO_VALUE);
        if (!takes_before && !takes_after) {
            // A re-created call has changed places with a neighbour, so one row would misstate a side's order.
            IrValueId crossing = before != IR_NO_VALUE && matches[before] != before ? before : after;
            matches[matches[crossing]] = IR_NO_VALUE;
            matches[crossing] = IR_NO_VALUE;
            continue;
        }
        add_row(diff, block, takes_before ? before : IR_NO_VALUE, takes_after ? after : IR_NO_VALUE);
        if (takes_before)
            before = skip_implied(diff->before, ir_next(diff->before, before));
        if (takes_after)
            after = skip_implied(diff->after, ir_next(diff->after, after));
    }
}

ResultDiff *result_diff_new(const Result *result, JournalStep from, JournalStep to)
{
    ResultDiff *diff = g_new0(ResultDiff, 1);
    diff->module = result->module;
    diff->replayed[0] = from == result->start ? NULL : journal_replay(result->journal, result->input, from);
    diff->replayed[1] = to == result->end ? NULL : journal_replay(result->journal, result->input, to);
    diff->before = diff->replayed[0] ? diff->replayed[0] : result->before;
    diff->after = diff->replayed[1] ? diff->replayed[1] : result->after;
    diff->rows = g_array_new(FALSE, FALSE, sizeof(ResultDiffRow));
    g_autofree IrValueId *matches = find_matches(result, diff);
    IR_FOR_BLOCKS (result->union_cfg, block)
        add_block(diff, block, matches);
    return diff;
}

void result_diff_free(ResultDiff *diff)
{
    for (guint i = 0; i < G_N_ELEMENTS(diff->replayed); i++)
        g_clear_pointer(&diff->replayed[i], ir_function_free);
    g_array_unref(diff->rows);
    g_free(diff);
}
