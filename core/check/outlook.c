// What lies ahead of each step.
#include "core/check/outlook.h"

#define NO_LOOP G_MAXUINT

// By trace: the last trace of the loops around it, or NO_LOOP. Loops that overlap in the order count as one.
static guint *find_loop_ends(const CheckPlan *plan)
{
    guint n_traces = plan->alignment->traces->len;
    guint *ends = g_new(guint, n_traces);
    guint start = n_traces;
    guint end = NO_LOOP;
    for (guint i = n_traces; i-- > 0;) {
        IrRange successors = check_trace(plan, i)->successors;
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

static void note_step(CheckNameOutlook *names, const CheckStep *step, guint horizon)
{
    bool defines = step->action >= CHECK_DEFINE;
    const CheckName read[] = {defines ? CHECK_NO_NAME : step->name, step->sources[0], step->sources[1]};
    for (guint i = 0; i < G_N_ELEMENTS(read); i++) {
        if (read[i] != CHECK_NO_NAME)
            names[read[i]].mention_horizon = horizon;
    }
    if (step->changed && step->name != CHECK_NO_NAME)
        names[step->name].change_horizon = horizon;
}

static void note_names(CheckOutlook *outlook, const CheckPlan *plan, const guint *loop_ends)
{
    guint pop_horizon = 0;
    for (guint trace = 0; trace < plan->alignment->traces->len; trace++) {
        for (guint i = plan->offsets[trace]; i < plan->offsets[trace + 1]; i++) {
            const CheckStep *step = check_step(plan, i);
            // A step at the very end of a loop is followed by its back edge, so the horizon lies one further.
            guint horizon = (loop_ends[trace] == NO_LOOP ? i : plan->offsets[loop_ends[trace] + 1]) + 1;
            note_step(outlook->names, step, horizon);
            if (step->action == CHECK_POP && step->changed)
                pop_horizon = horizon;
            if (step->action == CHECK_DEFINE) {
                outlook->names[step->name].trace = trace;
                outlook->names[step->name].step = i + 1;
            } else if (step->action == CHECK_SELECT || step->action == CHECK_PHI) {
                outlook->names[step->name].is_choice = true;
            }
        }
    }
    // A pop that only the later version has here may concern any object.
    for (guint i = 0; pop_horizon > 0 && i < plan->alignment->n_names; i++) {
        if (outlook->names[i].mention_horizon > 0)
            outlook->names[i].change_horizon = MAX(outlook->names[i].change_horizon, pop_horizon);
    }
}

// Carries horizons from phis and selects back to their operands. Only loops need a further pass.
static void spread_changes(CheckNameOutlook *names, const CheckPlan *plan)
{
    enum { MAX_PASSES = 8 };
    bool grew = true;
    for (guint pass = 0; grew && pass <= MAX_PASSES; pass++) {
        grew = false;
        for (guint i = plan->steps->len; i-- > 0;) {
            const CheckStep *step = check_step(plan, i);
            for (guint k = 0; k < G_N_ELEMENTS(step->sources); k++) {
                if (step->sources[k] == CHECK_NO_NAME)
                    continue;
                guint horizon = pass < MAX_PASSES ? names[step->name].change_horizon : G_MAXUINT;
                grew = grew || horizon > names[step->sources[k]].change_horizon;
                names[step->sources[k]].change_horizon = MAX(names[step->sources[k]].change_horizon, horizon);
            }
        }
    }
}

// The condition of the two-way branch that leads to a trace, or IR_NO_VALUE.
static IrValueId condition_of(const CheckPlan *plan, guint trace, bool *holds)
{
    const IrFunction *function = plan->alignment->objects[CHECK_BEFORE].function;
    IrEdgeId lead = check_trace(plan, trace)->runs[CHECK_BEFORE].lead;
    const IrEdge *edge = lead == IR_NO_EDGE ? NULL : ir_edge(function, lead);
    if (!edge || (edge->kind != IR_EDGE_TRUE && edge->kind != IR_EDGE_FALSE))
        return IR_NO_VALUE;
    *holds = edge->kind == IR_EDGE_TRUE;
    return ir_operand(function, ir_block(function, edge->from)->last, 0);
}

// The pointer that is nil when a condition has this value.
static CheckName null_when(const CheckAlignment *alignment, IrValueId condition, bool holds)
{
    const IrFunction *function = alignment->objects[CHECK_BEFORE].function;
    const IrValue *value = ir_value(function, condition);
    if (value->opcode != IR_OP_ICMP || !(value->flags & (holds ? IR_EQUAL : IR_UNEQUAL)))
        return CHECK_NO_NAME;
    for (guint i = 0; i < 2; i++) {
        if (ir_value(function, ir_operand(function, condition, i))->kind == IR_NULL)
            return check_name(alignment, CHECK_BEFORE, ir_operand(function, condition, 1 - i));
    }
    return CHECK_NO_NAME;
}

typedef struct {
    guint tests;
    guint last_trace; // that may lead to a test
    guint32 bit;
} Condition;

static void note_branches(CheckOutlook *outlook, const CheckPlan *plan, const guint *loop_ends, Condition *conditions)
{
    const IrFunction *function = plan->alignment->objects[CHECK_BEFORE].function;
    for (guint i = 0; i < plan->alignment->traces->len; i++) {
        bool holds = false;
        IrValueId id = condition_of(plan, i, &holds);
        outlook->traces[i].null = id == IR_NO_VALUE ? CHECK_NO_NAME : null_when(plan->alignment, id, holds);
        if (id == IR_NO_VALUE)
            continue;
        const IrValue *value = ir_value(function, id);
        outlook->traces[i].impossible = value->kind == IR_INTEGER && (value->number != 0) != holds;
        conditions[id].last_trace = loop_ends[i] == NO_LOOP ? i : loop_ends[i];
        if (holds && !ir_is_constant(value) && ++conditions[id].tests == 2 &&
            outlook->n_conditions < CHECK_MAX_CONDITIONS)
            conditions[id].bit = 1U << outlook->n_conditions++;
    }
}

static void note_conditions(CheckOutlook *outlook, const CheckPlan *plan, const Condition *conditions)
{
    const IrFunction *function = plan->alignment->objects[CHECK_BEFORE].function;
    g_autoptr(GArray) instructions = g_array_new(false, false, sizeof(IrValueId));
    guint32 ahead = 0;
    g_autofree guint32 *last_tested = g_new0(guint32, plan->alignment->traces->len);
    for (guint id = 0; id < function->values->len; id++)
        last_tested[conditions[id].last_trace] |= conditions[id].bit;
    for (guint i = plan->alignment->traces->len; i-- > 0;) {
        CheckTraceOutlook *trace = &outlook->traces[i];
        bool holds = false;
        IrValueId tested = condition_of(plan, i, &holds);
        if (tested != IR_NO_VALUE)
            *(holds ? &trace->if_true : &trace->if_false) = conditions[tested].bit;
        trace->remembered = ahead |= last_tested[i];
        g_array_set_size(instructions, 0);
        check_run_instructions(function, &check_trace(plan, i)->runs[CHECK_BEFORE], instructions);
        for (guint k = 0; k < instructions->len; k++)
            trace->remembered &= ~conditions[g_array_index(instructions, IrValueId, k)].bit;
    }
}

CheckOutlook *check_outlook_new(const CheckPlan *plan)
{
    const CheckAlignment *alignment = plan->alignment;
    CheckOutlook *outlook = g_new0(CheckOutlook, 1);
    outlook->names = g_new0(CheckNameOutlook, alignment->n_names);
    outlook->traces = g_new0(CheckTraceOutlook, alignment->traces->len);
    g_autofree guint *loop_ends = find_loop_ends(plan);
    g_autofree Condition *conditions = g_new0(Condition, alignment->objects[CHECK_BEFORE].function->values->len);
    note_names(outlook, plan, loop_ends);
    spread_changes(outlook->names, plan);
    note_branches(outlook, plan, loop_ends, conditions);
    note_conditions(outlook, plan, conditions);
    return outlook;
}

void check_outlook_free(CheckOutlook *outlook)
{
    g_free(outlook->names);
    g_free(outlook->traces);
    g_free(outlook);
}
