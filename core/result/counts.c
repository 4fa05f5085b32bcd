// Counts references along a path.
#include "core/result/counts.h"

#include "core/arc/analysis/identity.h"
#include "core/journal/journal.h"
#include "core/result/union-find.h"

typedef struct {
    const Result *result;
    IrValueId root;
    ResultUnionFind *objects; // values that are one object on this path
    guint *evidence;          // for each value: its number, or 0
    bool *recreates;          // for each value: whether it is plotted in the column of the call that it replaced
    ResultCount held;
} Counter;

static IrBlockId nth_block(const IrFunction *function, const GArray *path, guint index)
{
    return index == 0 ? IR_ENTRY_BLOCK : ir_edge(function, g_array_index(path, IrEdgeId, index - 1))->to;
}

// A phi is what it receives when the path first reaches it.
static void join_phis(Counter *counter, const GArray *path)
{
    const IrFunction *union_cfg = counter->result->union_cfg;
    g_autofree bool *entered = g_new0(bool, union_cfg->blocks->len);
    for (guint i = 0; i < path->len; i++) {
        const IrEdge *edge = ir_edge(union_cfg, g_array_index(path, IrEdgeId, i));
        IR_FOR_INSTRUCTIONS (union_cfg, edge->to, id) {
            if (entered[edge->to] || ir_value(union_cfg, id)->opcode != IR_OP_PHI)
                break;
            result_union_find_join(counter->objects, id,
                                   arc_root(union_cfg, ir_incoming_value(union_cfg, id, edge->from)));
        }
        entered[edge->to] = true;
    }
}

// A forwarded weak load is the value that replaced it.
static void join_replaced(Counter *counter)
{
    const Result *result = counter->result;
    for (JournalStep step = result->start; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_EDIT && event->edit.edit.kind == IR_EDIT_REPLACE_USES)
            result_union_find_join(counter->objects, arc_root(result->union_cfg, event->edit.edit.target),
                                   arc_root(result->union_cfg, event->edit.edit.value));
    }
}

// Undef is taken for nil, and a weak store returns the object that it is given.
static void join_equals(Counter *counter)
{
    const IrFunction *union_cfg = counter->result->union_cfg;
    for (IrValueId id = 0; id < (IrValueId)union_cfg->values->len; id++) {
        const IrValue *value = ir_value(union_cfg, id);
        if (ir_is_null_or_undef(value))
            result_union_find_join(counter->objects, id, union_cfg->info.null_pointer);
        if (value->kind == IR_INSTRUCTION &&
            (value->runtime == IR_RUNTIME_STORE_WEAK || value->runtime == IR_RUNTIME_INIT_WEAK))
            result_union_find_join(counter->objects, id, arc_root(union_cfg, ir_operand(union_cfg, id, 1)));
    }
}

static bool is_counted(const Counter *counter, IrValueId value)
{
    const IrFunction *union_cfg = counter->result->union_cfg;
    IrValueId object = result_union_find_find(counter->objects, counter->root);
    return result_union_find_find(counter->objects, arc_root(union_cfg, value)) == object &&
           result_union_find_find(counter->objects, union_cfg->info.null_pointer) != object;
}

// storeStrong retains the new value and releases the one that was loaded from its slot.
static int store_strong_effect(const Counter *counter, IrValueId call)
{
    const IrFunction *union_cfg = counter->result->union_cfg;
    bool is_old = ir_value(union_cfg, counter->root)->opcode == IR_OP_LOAD &&
                  arc_strip_casts(union_cfg, ir_operand(union_cfg, counter->root, 0)) ==
                      arc_strip_casts(union_cfg, ir_operand(union_cfg, call, 0));
    return is_counted(counter, ir_operand(union_cfg, call, 1)) - is_old;
}

static int effect(const Counter *counter, const IrFunction *function, IrValueId id)
{
    if (id >= (IrValueId)function->values->len || (ir_value(function, id)->flags & IR_ERASED))
        return 0;
    const IrValue *value = ir_value(function, id);
    if (value->flags & IR_ATTACHED_CALL)
        return (value->attached_runtime == IR_RUNTIME_RETAIN_RV || value->attached_runtime == IR_RUNTIME_CLAIM_RV) &&
               is_counted(counter, id);

    switch (value->runtime) {
    case IR_RUNTIME_RETAIN:
    case IR_RUNTIME_RETAIN_RV:
    case IR_RUNTIME_CLAIM_RV:
        return is_counted(counter, ir_operand(function, id, 0));
    case IR_RUNTIME_RETAIN_BLOCK:
    case IR_RUNTIME_LOAD_WEAK_RETAINED:
        return is_counted(counter, id);
    case IR_RUNTIME_RELEASE:
    case IR_RUNTIME_AUTORELEASE:
    case IR_RUNTIME_AUTORELEASE_RV:
        return -is_counted(counter, ir_operand(function, id, 0));
    case IR_RUNTIME_STORE_STRONG:
        return store_strong_effect(counter, id);
    default:
        return 0;
    }
}

static void count_instruction(Counter *counter, IrValueId id, ResultCounts *counts)
{
    const Result *result = counter->result;
    if (counter->recreates[id])
        return;
    IrValueId recreated = result_verdict(result, id) ? result_recreated(result, id) : IR_NO_VALUE;
    int before = effect(counter, result->before, id);
    int after = effect(counter, result->after, recreated == IR_NO_VALUE ? id : recreated);
    if (before == 0 && after == 0 && counter->evidence[id] == 0)
        return;

    ResultCount *held = &counter->held;
    *held = (ResultCount){id, held->before + before, held->after + after, counter->evidence[id]};
    g_array_append_vals(counts->columns, held, 1);
    counts->lowest = MIN(counts->lowest, MIN(held->before, held->after));
    counts->highest = MAX(counts->highest, MAX(held->before, held->after));
}

ResultCounts *result_counts_new(const Result *result, IrValueId root, const GArray *path, const GArray *evidence)
{
    ResultCounts *counts = g_new0(ResultCounts, 1);
    counts->root = root;
    counts->columns = g_array_new(FALSE, FALSE, sizeof(ResultCount));
    if (root == IR_NO_VALUE)
        return counts;

    const IrFunction *union_cfg = result->union_cfg;
    g_autoptr(ResultUnionFind) objects = result_union_find_new(union_cfg->values->len);
    g_autofree guint *numbers = g_new0(guint, union_cfg->values->len);
    g_autofree bool *recreates = g_new0(bool, union_cfg->values->len);
    for (guint i = evidence ? evidence->len : 0; i > 0; i--)
        numbers[g_array_index(evidence, ResultEvidence, i - 1).instruction] = i;
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        IrValueId recreated = result_recreated(result, result_nth_verdict(result, i)->call);
        if (recreated != IR_NO_VALUE)
            recreates[recreated] = true;
    }

    Counter counter = {result, root, objects, numbers, recreates, {0}};
    join_phis(&counter, path);
    join_replaced(&counter);
    join_equals(&counter);
    for (guint i = 0; i <= path->len; i++)
        IR_FOR_INSTRUCTIONS (union_cfg, nth_block(union_cfg, path, i), id)
            count_instruction(&counter, id, counts);
    return counts;
}

void result_counts_free(ResultCounts *counts)
{
    g_array_unref(counts->columns);
    g_free(counts);
}
