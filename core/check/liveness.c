// Liveness of values and branch conditions in the product program.
#include "core/check/liveness.h"

#define NO_LOOP G_MAXUINT

// By segment: the last segment of the loops around it, or NO_LOOP. Loops that overlap in the order count as one.
static guint *find_loop_ends(const CheckProduct *product)
{
    guint n_segments = product->alignment->segments->len;
    guint *ends = g_new(guint, n_segments);
    guint start = n_segments;
    guint end = NO_LOOP;
    for (guint i = n_segments; i-- > 0;) {
        IrRange successors = check_segment(product, i)->successors;
        if (i < start)
            end = NO_LOOP;
        if (successors.count > 0 && successors.first <= i) {
            end = end == NO_LOOP ? i : end;
            start = MIN(start, successors.first);
        }
        ends[i] = end;
    }
    return ends;
}

static void note_step(CheckValueLiveness *values, const CheckStep *step, guint end)
{
    bool defines = step->effect >= CHECK_DEFINE;
    const CheckValueNumber read[] = {defines ? CHECK_NO_NUMBER : step->number, step->sources[0], step->sources[1]};
    for (guint i = 0; i < G_N_ELEMENTS(read); i++) {
        if (read[i] != CHECK_NO_NUMBER)
            values[read[i]].uses_end = end;
    }
    if (step->changed && step->number != CHECK_NO_NUMBER)
        values[step->number].changes_end = end;
}

static void note_values(CheckLiveness *liveness, const CheckProduct *product, const guint *loop_ends)
{
    guint pops_end = 0;
    for (guint segment = 0; segment < product->alignment->segments->len; segment++) {
        for (guint i = product->offsets[segment]; i < product->offsets[segment + 1]; i++) {
            const CheckStep *step = check_step(product, i);
            // A step inside a loop can be reached again until the loop's last step and its back edge.
            guint end = (loop_ends[segment] == NO_LOOP ? i : product->offsets[loop_ends[segment] + 1]) + 1;
            note_step(liveness->values, step, end);
            if (step->effect == CHECK_POOL_POP && step->changed)
                pops_end = end;
            if (step->effect == CHECK_DEFINE) {
                liveness->values[step->number].segment = segment;
                liveness->values[step->number].step = i + 1;
            } else if (step->effect == CHECK_SELECT || step->effect == CHECK_PHI) {
                liveness->values[step->number].is_phi_or_select = true;
            }
        }
    }
    // A pool pop that is new or has moved may free any object, so it counts as a change to all of them.
    for (guint i = 0; pops_end > 0 && i < product->alignment->n_numbers; i++) {
        if (liveness->values[i].uses_end > 0)
            liveness->values[i].changes_end = MAX(liveness->values[i].changes_end, pops_end);
    }
}

// Propagates `changes_end` from phis and selects back to their operands. Only loops need a further pass.
static void propagate_changes(CheckValueLiveness *values, const CheckProduct *product)
{
    enum { MAX_PASSES = 8 };
    bool grew = true;
    for (guint pass = 0; grew && pass <= MAX_PASSES; pass++) {
        grew = false;
        for (guint i = product->steps->len; i-- > 0;) {
            const CheckStep *step = check_step(product, i);
            for (guint k = 0; k < G_N_ELEMENTS(step->sources); k++) {
                if (step->sources[k] == CHECK_NO_NUMBER)
                    continue;
                guint end = pass < MAX_PASSES ? values[step->number].changes_end : G_MAXUINT;
                grew = grew || end > values[step->sources[k]].changes_end;
                values[step->sources[k]].changes_end = MAX(values[step->sources[k]].changes_end, end);
            }
        }
    }
}

// The condition of the two-way branch that enters a segment, or IR_NO_VALUE.
static IrValueId condition_of(const CheckProduct *product, guint segment, bool *holds)
{
    const IrFunction *function = product->alignment->objects[CHECK_BEFORE].function;
    IrEdgeId entry = check_segment(product, segment)->chains[CHECK_BEFORE].entry;
    const IrEdge *edge = entry == IR_NO_EDGE ? NULL : ir_edge(function, entry);
    if (!edge || (edge->kind != IR_EDGE_TRUE && edge->kind != IR_EDGE_FALSE))
        return IR_NO_VALUE;
    *holds = edge->kind == IR_EDGE_TRUE;
    return ir_operand(function, ir_block(function, edge->from)->last, 0);
}

// The pointer that is nil when a condition has this value.
static CheckValueNumber null_when(const CheckAlignment *alignment, IrValueId condition, bool holds)
{
    const IrFunction *function = alignment->objects[CHECK_BEFORE].function;
    const IrValue *value = ir_value(function, condition);
    if (value->opcode != IR_OP_ICMP || !(value->flags & (holds ? IR_EQUAL : IR_UNEQUAL)))
        return CHECK_NO_NUMBER;
    for (guint i = 0; i < 2; i++) {
        if (ir_value(function, ir_operand(function, condition, i))->kind == IR_NULL)
            return check_value_number(alignment, CHECK_BEFORE, ir_operand(function, condition, 1 - i));
    }
    return CHECK_NO_NUMBER;
}

typedef struct {
    guint tests;
    guint last_segment; // that may lead to a test
    guint32 bit;
} Condition;

static void note_branches(CheckLiveness *liveness, const CheckProduct *product, const guint *loop_ends,
                          Condition *conditions)
{
    const IrFunction *function = product->alignment->objects[CHECK_BEFORE].function;
    for (guint i = 0; i < product->alignment->segments->len; i++) {
        bool holds = false;
        IrValueId id = condition_of(product, i, &holds);
        liveness->guards[i].null = id == IR_NO_VALUE ? CHECK_NO_NUMBER : null_when(product->alignment, id, holds);
        if (id == IR_NO_VALUE)
            continue;
        const IrValue *value = ir_value(function, id);
        liveness->guards[i].infeasible = value->kind == IR_INTEGER && (value->number != 0) != holds;
        conditions[id].last_segment = loop_ends[i] == NO_LOOP ? i : loop_ends[i];
        if (holds && !ir_is_constant(value) && ++conditions[id].tests == 2 &&
            liveness->n_conditions < CHECK_MAX_CONDITIONS)
            conditions[id].bit = 1U << liveness->n_conditions++;
    }
}

static void note_conditions(CheckLiveness *liveness, const CheckProduct *product, const Condition *conditions)
{
    const IrFunction *function = product->alignment->objects[CHECK_BEFORE].function;
    g_autoptr(GArray) instructions = g_array_new(false, false, sizeof(IrValueId));
    guint32 ahead = 0;
    g_autofree guint32 *last_tested = g_new0(guint32, product->alignment->segments->len);
    for (guint id = 0; id < function->values->len; id++)
        last_tested[conditions[id].last_segment] |= conditions[id].bit;
    for (guint i = product->alignment->segments->len; i-- > 0;) {
        CheckSegmentGuard *guard = &liveness->guards[i];
        bool holds = false;
        IrValueId tested = condition_of(product, i, &holds);
        if (tested != IR_NO_VALUE)
            *(holds ? &guard->if_true : &guard->if_false) = conditions[tested].bit;
        guard->live_conditions = ahead |= last_tested[i];
        g_array_set_size(instructions, 0);
        check_chain_instructions(function, &check_segment(product, i)->chains[CHECK_BEFORE], instructions);
        for (guint k = 0; k < instructions->len; k++)
            guard->live_conditions &= ~conditions[g_array_index(instructions, IrValueId, k)].bit;
    }
}

CheckLiveness *check_liveness_new(const CheckProduct *product)
{
    const CheckAlignment *alignment = product->alignment;
    CheckLiveness *liveness = g_new0(CheckLiveness, 1);
    liveness->values = g_new0(CheckValueLiveness, alignment->n_numbers);
    liveness->guards = g_new0(CheckSegmentGuard, alignment->segments->len);
    g_autofree guint *loop_ends = find_loop_ends(product);
    g_autofree Condition *conditions = g_new0(Condition, alignment->objects[CHECK_BEFORE].function->values->len);
    note_values(liveness, product, loop_ends);
    propagate_changes(liveness->values, product);
    note_branches(liveness, product, loop_ends, conditions);
    note_conditions(liveness, product, conditions);
    return liveness;
}

void check_liveness_free(CheckLiveness *liveness)
{
    g_free(liveness->values);
    g_free(liveness->guards);
    g_free(liveness);
}
