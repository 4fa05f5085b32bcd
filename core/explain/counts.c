// Counts references along a path.
#include "core/explain/counts.h"

#include "core/arc/analysis/identity.h"
#include "core/explain/classes.h"

typedef struct {
    const Explanation *explanation;
    IrValueId root;
    ExplainClasses *objects; // values that are one object on this path
    guint *evidence;         // for each value: its number, or 0
    bool *stands_in;         // for each value: whether it is plotted in the column of the call that it replaced
    ExplainCount held;
} Counter;

static IrBlockId nth_block(const IrFunction *function, const GArray *path, guint index)
{
    return index == 0 ? IR_ENTRY_BLOCK : ir_edge(function, g_array_index(path, IrEdgeId, index - 1))->to;
}

// A phi is what it receives when the path first reaches it.
static void join_phis(Counter *counter, const GArray *path)
{
    const IrFunction *overlay = counter->explanation->overlay;
    g_autofree bool *entered = g_new0(bool, overlay->blocks->len);
    for (guint i = 0; i < path->len; i++) {
        const IrEdge *edge = ir_edge(overlay, g_array_index(path, IrEdgeId, i));
        IR_FOR_INSTRUCTIONS (overlay, edge->to, id) {
            if (entered[edge->to] || ir_value(overlay, id)->opcode != IR_OP_PHI)
                break;
            explain_classes_join(counter->objects, id, arc_root(overlay, ir_incoming_value(overlay, id, edge->from)));
        }
        entered[edge->to] = true;
    }
}

// A forwarded weak load is the value that replaced it.
static void join_replaced(Counter *counter)
{
    const Explanation *explanation = counter->explanation;
    for (JournalStep step = explanation->start; step < journal_end(explanation->journal); step++) {
        const JournalEvent *event = journal_event(explanation->journal, step);
        if (event->kind == JOURNAL_EDIT && event->edit.edit.kind == IR_EDIT_REPLACE_USES)
            explain_classes_join(counter->objects, arc_root(explanation->overlay, event->edit.edit.target),
                                 arc_root(explanation->overlay, event->edit.edit.value));
    }
}

// Undef is taken for nil, and a weak store returns the object that it is given.
static void join_equals(Counter *counter)
{
    const IrFunction *overlay = counter->explanation->overlay;
    for (IrValueId id = 0; id < (IrValueId)overlay->values->len; id++) {
        const IrValue *value = ir_value(overlay, id);
        if (ir_is_null_or_undef(value))
            explain_classes_join(counter->objects, id, overlay->info.null_pointer);
        if (value->kind == IR_INSTRUCTION &&
            (value->runtime == IR_RUNTIME_STORE_WEAK || value->runtime == IR_RUNTIME_INIT_WEAK))
            explain_classes_join(counter->objects, id, arc_root(overlay, ir_operand(overlay, id, 1)));
    }
}

static bool is_counted(const Counter *counter, IrValueId value)
{
    const IrFunction *overlay = counter->explanation->overlay;
    IrValueId object = explain_classes_find(counter->objects, counter->root);
    return explain_classes_find(counter->objects, arc_root(overlay, value)) == object &&
           explain_classes_find(counter->objects, overlay->info.null_pointer) != object;
}

// storeStrong retains the new value and releases the one that was loaded from its slot.
static int store_strong_effect(const Counter *counter, IrValueId call)
{
    const IrFunction *overlay = counter->explanation->overlay;
    bool is_old = ir_value(overlay, counter->root)->opcode == IR_OP_LOAD &&
                  arc_strip_casts(overlay, ir_operand(overlay, counter->root, 0)) ==
                      arc_strip_casts(overlay, ir_operand(overlay, call, 0));
    return is_counted(counter, ir_operand(overlay, call, 1)) - is_old;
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

static void count_instruction(Counter *counter, IrValueId id, ExplainCounts *counts)
{
    const Explanation *explanation = counter->explanation;
    if (counter->stands_in[id])
        return;
    IrValueId stand_in = explain_verdict(explanation, id) ? explain_stand_in(explanation, id) : IR_NO_VALUE;
    int before = effect(counter, explanation->before, id);
    int after = effect(counter, explanation->after, stand_in == IR_NO_VALUE ? id : stand_in);
    if (before == 0 && after == 0 && counter->evidence[id] == 0)
        return;

    ExplainCount *held = &counter->held;
    *held = (ExplainCount){id, held->before + before, held->after + after, counter->evidence[id]};
    g_array_append_vals(counts->columns, held, 1);
    counts->lowest = MIN(counts->lowest, MIN(held->before, held->after));
    counts->highest = MAX(counts->highest, MAX(held->before, held->after));
}

ExplainCounts *explain_counts_new(const Explanation *explanation, IrValueId root, const GArray *path,
                                  const GArray *evidence)
{
    ExplainCounts *counts = g_new0(ExplainCounts, 1);
    counts->root = root;
    counts->columns = g_array_new(FALSE, FALSE, sizeof(ExplainCount));
    if (root == IR_NO_VALUE)
        return counts;

    const IrFunction *overlay = explanation->overlay;
    g_autoptr(ExplainClasses) objects = explain_classes_new(overlay->values->len);
    g_autofree guint *numbers = g_new0(guint, overlay->values->len);
    g_autofree bool *stands_in = g_new0(bool, overlay->values->len);
    for (guint i = evidence ? evidence->len : 0; i > 0; i--)
        numbers[g_array_index(evidence, ExplainEvidence, i - 1).instruction] = i;
    for (guint i = 0; i < explain_n_verdicts(explanation); i++) {
        IrValueId stand_in = explain_stand_in(explanation, explain_nth_verdict(explanation, i)->call);
        if (stand_in != IR_NO_VALUE)
            stands_in[stand_in] = true;
    }

    Counter counter = {explanation, root, objects, numbers, stands_in, {0}};
    join_phis(&counter, path);
    join_replaced(&counter);
    join_equals(&counter);
    for (guint i = 0; i <= path->len; i++)
        IR_FOR_INSTRUCTIONS (overlay, nth_block(overlay, path, i), id)
            count_instruction(&counter, id, counts);
    return counts;
}

void explain_counts_free(ExplainCounts *counts)
{
    g_array_unref(counts->columns);
    g_free(counts);
}
