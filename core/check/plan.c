// Weaves the effects of both versions into one program of steps.
#include "core/check/plan.h"

// How far apart the same release may stand in two gaps and still count as one moment.
enum { LOOK_AHEAD = 64 };

typedef struct {
    CheckPlan *plan;
    const CheckAlignment *alignment;
    GArray *gaps[CHECK_N_SIDES]; // CheckStep: what each version did since the last instruction that they share
} Weaver;

typedef struct {
    const CheckAlignment *alignment;
    GArray *steps;
    CheckSide side;
    IrValueId instruction;
} Target;

static CheckStep *add_step(const Target *target, CheckAction action, CheckName name)
{
    CheckStep step = {
        .action = action,
        .side = target->side,
        .name = name,
        .sources = {CHECK_NO_NAME, CHECK_NO_NAME},
        .instruction = target->instruction,
    };
    g_array_append_val(target->steps, step);
    return &g_array_index(target->steps, CheckStep, target->steps->len - 1);
}

static void add_effect(CheckAction action, IrValueId object, gpointer data)
{
    const Target *target = data;
    const IrValue *value = ir_value(target->alignment->objects[target->side].function, target->instruction);
    CheckName name = object == IR_NO_VALUE ? CHECK_NO_NAME : target->alignment->names[target->side][object];
    if (object == IR_NO_VALUE || name != CHECK_NO_NAME)
        add_step(target, action, name)->precise = action == CHECK_RELEASE && value->imprecise == IR_NO_NODE;
}

static void add_part(const Weaver *weaver, GArray *steps, CheckSide side, IrValueId id, CheckPart part)
{
    Target target = {weaver->alignment, steps, side, id};
    const CheckObjects *objects = &weaver->alignment->objects[side];
    check_effects(objects, id, part, add_effect, &target);
    if (part == CHECK_TRAILING && ir_value(objects->function, id)->runtime == IR_RUNTIME_STORE_STRONG) {
        CheckName old = check_overwritten(weaver->alignment, side, id);
        add_step(&target, old == CHECK_NO_NAME ? CHECK_DISTURB : CHECK_RELEASE, old);
    }
}

static void add_definition(const Weaver *weaver, GArray *steps, CheckSide side, IrValueId id)
{
    const CheckAlignment *alignment = weaver->alignment;
    const IrFunction *function = alignment->objects[side].function;
    const IrValue *value = ir_value(function, id);
    CheckName own = side == CHECK_BEFORE ? (CheckName)id : alignment->names[side][id];
    if (value->opcode == IR_OP_PHI || check_name(alignment, side, id) != own)
        return;
    Target target = {alignment, steps, side, id};
    CheckStep *step = add_step(&target, value->opcode == IR_OP_SELECT ? CHECK_SELECT : CHECK_DEFINE, own);
    for (guint arm = 0; step->action == CHECK_SELECT && arm < G_N_ELEMENTS(step->sources); arm++)
        step->sources[arm] = check_name(alignment, side, ir_operand(function, id, arm + 1));
}

// What follows an invoke happens on its normal edge: see add_trace().
static void add_to_gap(const Weaver *weaver, CheckSide side, IrValueId id, CheckPart part)
{
    if (part != CHECK_TRAILING || !ir_is_terminator(ir_value(weaver->alignment->objects[side].function, id)))
        add_part(weaver, weaver->gaps[side], side, id, part);
}

static bool same_effect(const Weaver *weaver, const CheckStep *before, const CheckStep *after)
{
    return before->action == after->action && check_names_correspond(weaver->alignment, before->name, after->name);
}

// An optimizer may turn an autorelease or a claim into a release.
static bool may_become(const Weaver *weaver, const CheckStep *before, const CheckStep *after)
{
    bool gives_up = before->action >= CHECK_RELEASE && before->action <= CHECK_CLAIM;
    return (before->action == after->action || (gives_up && after->action == CHECK_RELEASE)) &&
           check_names_correspond(weaver->alignment, before->name, after->name);
}

static void move_steps(const Weaver *weaver, CheckSide side, guint *from, guint to, bool changed)
{
    for (; *from < to; (*from)++) {
        CheckStep step = g_array_index(weaver->gaps[side], CheckStep, *from);
        step.changed = step.action == CHECK_POP ? side == CHECK_AFTER : changed && check_action_counts(step.action);
        g_array_append_val(weaver->plan->steps, step);
    }
}

// A release of one object may free another, so what counts within a gap is the order relative to its releases.
// Between those the earlier version goes first: it shows what is alive there.
static void close_gaps(const Weaver *weaver)
{
    const GArray *before = weaver->gaps[CHECK_BEFORE];
    const GArray *after = weaver->gaps[CHECK_AFTER];
    guint i = 0;
    guint j = 0;
    while (i < before->len && j < after->len) {
        const CheckStep *earlier = &g_array_index(before, CheckStep, i);
        const CheckStep *later = &g_array_index(after, CheckStep, j);
        // The same call may name another phi of the same values.
        if (!same_effect(weaver, earlier, later) && (earlier->action != later->action || before->len != after->len))
            break;
        move_steps(weaver, CHECK_BEFORE, &i, i + 1, earlier->name != later->name);
        move_steps(weaver, CHECK_AFTER, &j, j + 1, earlier->name != later->name);
    }
    for (guint release = j; release < after->len; release++) {
        const CheckStep *step = &g_array_index(after, CheckStep, release);
        bool frees = step->action == CHECK_RELEASE || step->action == CHECK_CLAIM || step->action == CHECK_DISTURB;
        for (guint k = i; frees && k < MIN(before->len, i + LOOK_AHEAD); k++) {
            if (may_become(weaver, &g_array_index(before, CheckStep, k), step)) {
                move_steps(weaver, CHECK_BEFORE, &i, k + 1, true);
                move_steps(weaver, CHECK_AFTER, &j, release + 1, true);
                break;
            }
        }
    }
    move_steps(weaver, CHECK_BEFORE, &i, before->len, true);
    move_steps(weaver, CHECK_AFTER, &j, after->len, true);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        g_array_set_size(weaver->gaps[side], 0);
}

// Takes instructions up to the next that the versions share, and gives that one, or IR_NO_VALUE.
static IrValueId fill_gap(const Weaver *weaver, CheckSide side, const GArray *instructions, guint *next)
{
    while (*next < instructions->len) {
        IrValueId id = g_array_index(instructions, IrValueId, (*next)++);
        add_to_gap(weaver, side, id, CHECK_LEADING);
        if (weaver->alignment->partners[side][id] != IR_NO_VALUE)
            return id;
        add_to_gap(weaver, side, id, CHECK_OWN);
        if (weaver->alignment->objects[side].roots[id] == id)
            add_definition(weaver, weaver->gaps[side], side, id);
        add_to_gap(weaver, side, id, CHECK_TRAILING);
    }
    return IR_NO_VALUE;
}

static void add_shared(const Weaver *weaver, const IrValueId ids[CHECK_N_SIDES])
{
    if (check_observes(&weaver->alignment->objects[CHECK_AFTER], ids[CHECK_AFTER]))
        add_step(&(Target){weaver->alignment, weaver->plan->steps, CHECK_AFTER, ids[CHECK_AFTER]}, CHECK_OBSERVE,
                 CHECK_NO_NAME);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        add_part(weaver, weaver->plan->steps, side, ids[side], CHECK_OWN);
        add_to_gap(weaver, side, ids[side], CHECK_TRAILING);
    }
    add_definition(weaver, weaver->plan->steps, CHECK_BEFORE, ids[CHECK_BEFORE]);
    // A storeStrong releases here, whatever follows it.
    if (ir_value(weaver->alignment->objects[CHECK_AFTER].function, ids[CHECK_AFTER])->runtime ==
        IR_RUNTIME_STORE_STRONG)
        close_gaps(weaver);
}

static void add_phis(const Weaver *weaver, CheckSide side, IrEdgeId exit)
{
    const CheckAlignment *alignment = weaver->alignment;
    const IrFunction *function = alignment->objects[side].function;
    const IrEdge *edge = ir_edge(function, exit);
    IR_FOR_INSTRUCTIONS (function, edge->to, phi) {
        if (ir_value(function, phi)->opcode != IR_OP_PHI)
            return;
        CheckName name = check_name(alignment, side, phi);
        if (name == CHECK_NO_NAME)
            continue;
        Target target = {alignment, weaver->plan->steps, side, phi};
        add_step(&target, CHECK_PHI, name)->sources[0] =
            check_name(alignment, side, ir_incoming_value(function, phi, edge->from));
    }
}

static void add_trace(const Weaver *weaver, const CheckTrace *trace, GArray *instructions[CHECK_N_SIDES])
{
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        const IrFunction *function = weaver->alignment->objects[side].function;
        const CheckRun *run = &trace->runs[side];
        g_array_set_size(instructions[side], 0);
        check_run_instructions(function, run, instructions[side]);
        if (run->lead != IR_NO_EDGE && ir_edge(function, run->lead)->kind == IR_EDGE_NORMAL)
            add_part(weaver, weaver->gaps[side], side, ir_block(function, ir_edge(function, run->lead)->from)->last,
                     CHECK_TRAILING);
    }
    guint next[CHECK_N_SIDES] = {0};
    for (;;) {
        IrValueId shared[CHECK_N_SIDES];
        for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
            shared[side] = fill_gap(weaver, side, instructions[side], &next[side]);
        close_gaps(weaver);
        if (shared[CHECK_BEFORE] == IR_NO_VALUE)
            break;
        add_shared(weaver, shared);
    }
    if (trace->runs[CHECK_BEFORE].exit == IR_NO_EDGE)
        return;
    add_step(&(Target){weaver->alignment, weaver->plan->steps, CHECK_BEFORE, IR_NO_VALUE}, CHECK_JOIN, CHECK_NO_NAME);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        add_phis(weaver, side, trace->runs[side].exit);
}

// Nothing between the retain and the release may take a reference from anyone.
static void mark_harmless(GArray *steps, guint first)
{
    CheckName fresh[LOOK_AHEAD];
    guint n_fresh = 0;
    for (guint i = first; i < steps->len; i++) {
        CheckStep *step = &g_array_index(steps, CheckStep, i);
        if (step->side == CHECK_BEFORE || step->action == CHECK_USE || step->action == CHECK_STORE ||
            step->action == CHECK_OBSERVE)
            continue;
        for (guint k = 0; step->action == CHECK_RELEASE && !step->harmless && k < n_fresh; k++) {
            step->harmless = fresh[k] == step->name;
            if (step->harmless)
                fresh[k] = fresh[--n_fresh];
        }
        if (step->action == CHECK_RETAIN && n_fresh < LOOK_AHEAD)
            fresh[n_fresh++] = step->name;
        else if (!step->harmless)
            n_fresh = 0;
    }
}

CheckPlan *check_plan_new(const CheckAlignment *alignment)
{
    guint n_traces = alignment->traces->len;
    CheckPlan *plan = g_new(CheckPlan, 1);
    *plan = (CheckPlan){alignment, g_array_new(false, false, sizeof(CheckStep)), g_new0(guint, n_traces + 1)};
    Weaver weaver = {.plan = plan, .alignment = alignment};
    GArray *instructions[CHECK_N_SIDES];
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        weaver.gaps[side] = g_array_new(false, false, sizeof(CheckStep));
        instructions[side] = g_array_new(false, false, sizeof(IrValueId));
    }
    for (guint i = 0; i < n_traces; i++) {
        add_trace(&weaver, check_trace(plan, i), instructions);
        mark_harmless(plan->steps, plan->offsets[i]);
        plan->offsets[i + 1] = plan->steps->len;
    }
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        g_array_unref(weaver.gaps[side]);
        g_array_unref(instructions[side]);
    }
    return plan;
}

void check_plan_free(CheckPlan *plan)
{
    g_array_unref(plan->steps);
    g_free(plan->offsets);
    g_free(plan);
}
