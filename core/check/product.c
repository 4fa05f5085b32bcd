// Builds the product program. Matched instructions keep the versions in step. What each version does between two of
// those is its gap, and the two gaps are merged.
#include "core/check/product.h"

// How many steps apart a release may stand in the two gaps and still be taken for the same release.
enum { LOOK_AHEAD = 64 };

typedef struct {
    CheckProduct *product;
    const CheckAlignment *alignment;
    GArray *gaps[CHECK_N_SIDES]; // CheckStep: each version's since the last matched instruction
} Builder;

typedef struct {
    const CheckAlignment *alignment;
    GArray *steps;
    CheckSide side;
    IrValueId instruction;
} Target;

static CheckStep *add_step(const Target *target, CheckEffect effect, CheckValueNumber number)
{
    CheckStep step = {
        .effect = effect,
        .side = target->side,
        .number = number,
        .sources = {CHECK_NO_NUMBER, CHECK_NO_NUMBER},
        .instruction = target->instruction,
    };
    g_array_append_val(target->steps, step);
    return &g_array_index(target->steps, CheckStep, target->steps->len - 1);
}

static void add_effect(CheckEffect effect, IrValueId object, gpointer data)
{
    const Target *target = data;
    const IrValue *value = ir_value(target->alignment->objects[target->side].function, target->instruction);
    CheckValueNumber number =
        object == IR_NO_VALUE ? CHECK_NO_NUMBER : target->alignment->numbers[target->side][object];
    if (object == IR_NO_VALUE || number != CHECK_NO_NUMBER)
        add_step(target, effect, number)->precise = effect == CHECK_RELEASE && value->imprecise == IR_NO_NODE;
}

static void add_part(const Builder *builder, GArray *steps, CheckSide side, IrValueId id, CheckPart part)
{
    Target target = {builder->alignment, steps, side, id};
    const CheckObjects *objects = &builder->alignment->objects[side];
    check_effects(objects, id, part, add_effect, &target);
    if (part == CHECK_TRAILING && ir_value(objects->function, id)->runtime == IR_RUNTIME_STORE_STRONG) {
        CheckValueNumber old = check_overwritten(builder->alignment, side, id);
        add_step(&target, old == CHECK_NO_NUMBER ? CHECK_MAY_RELEASE : CHECK_RELEASE, old);
    }
}

static void add_definition(const Builder *builder, GArray *steps, CheckSide side, IrValueId id)
{
    const CheckAlignment *alignment = builder->alignment;
    const IrFunction *function = alignment->objects[side].function;
    const IrValue *value = ir_value(function, id);
    CheckValueNumber own = side == CHECK_BEFORE ? (CheckValueNumber)id : alignment->numbers[side][id];
    if (value->opcode == IR_OP_PHI || check_value_number(alignment, side, id) != own)
        return;
    Target target = {alignment, steps, side, id};
    CheckStep *step = add_step(&target, value->opcode == IR_OP_SELECT ? CHECK_SELECT : CHECK_DEFINE, own);
    for (guint arm = 0; step->effect == CHECK_SELECT && arm < G_N_ELEMENTS(step->sources); arm++)
        step->sources[arm] = check_value_number(alignment, side, ir_operand(function, id, arm + 1));
}

// An invoke's trailing effects happen on its normal edge: see add_segment().
static void add_to_gap(const Builder *builder, CheckSide side, IrValueId id, CheckPart part)
{
    if (part != CHECK_TRAILING || !ir_is_terminator(ir_value(builder->alignment->objects[side].function, id)))
        add_part(builder, builder->gaps[side], side, id, part);
}

static bool same_effect(const Builder *builder, const CheckStep *before, const CheckStep *after)
{
    return before->effect == after->effect &&
           check_numbers_correspond(builder->alignment, before->number, after->number);
}

// An optimizer may turn an autorelease or a claim into a release.
static bool may_become(const Builder *builder, const CheckStep *before, const CheckStep *after)
{
    bool gives_up = before->effect >= CHECK_RELEASE && before->effect <= CHECK_UNSAFE_CLAIM_RV;
    return (before->effect == after->effect || (gives_up && after->effect == CHECK_RELEASE)) &&
           check_numbers_correspond(builder->alignment, before->number, after->number);
}

static void move_steps(const Builder *builder, CheckSide side, guint *from, guint to, bool changed)
{
    for (; *from < to; (*from)++) {
        CheckStep step = g_array_index(builder->gaps[side], CheckStep, *from);
        step.changed =
            step.effect == CHECK_POOL_POP ? side == CHECK_AFTER : changed && check_effect_counts(step.effect);
        g_array_append_val(builder->product->steps, step);
    }
}

// Merges the two gaps into the product. A release of one object may free another, so releases that both versions make
// stay side by side. Between those the earlier version's steps go first, since they show what is alive there.
static void close_gaps(const Builder *builder)
{
    const GArray *before = builder->gaps[CHECK_BEFORE];
    const GArray *after = builder->gaps[CHECK_AFTER];
    guint i = 0;
    guint j = 0;
    while (i < before->len && j < after->len) {
        const CheckStep *earlier = &g_array_index(before, CheckStep, i);
        const CheckStep *later = &g_array_index(after, CheckStep, j);
        // The same call may name another phi of the same values.
        if (!same_effect(builder, earlier, later) && (earlier->effect != later->effect || before->len != after->len))
            break;
        move_steps(builder, CHECK_BEFORE, &i, i + 1, earlier->number != later->number);
        move_steps(builder, CHECK_AFTER, &j, j + 1, earlier->number != later->number);
    }
    for (guint release = j; release < after->len; release++) {
        const CheckStep *step = &g_array_index(after, CheckStep, release);
        bool frees =
            step->effect == CHECK_RELEASE || step->effect == CHECK_UNSAFE_CLAIM_RV || step->effect == CHECK_MAY_RELEASE;
        for (guint k = i; frees && k < MIN(before->len, i + LOOK_AHEAD); k++) {
            if (may_become(builder, &g_array_index(before, CheckStep, k), step)) {
                move_steps(builder, CHECK_BEFORE, &i, k + 1, true);
                move_steps(builder, CHECK_AFTER, &j, release + 1, true);
                break;
            }
        }
    }
    move_steps(builder, CHECK_BEFORE, &i, before->len, true);
    move_steps(builder, CHECK_AFTER, &j, after->len, true);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        g_array_set_size(builder->gaps[side], 0);
}

// Adds instructions to the gap up to the next matched one, and returns that, or IR_NO_VALUE at the segment's end.
static IrValueId fill_gap(const Builder *builder, CheckSide side, const GArray *instructions, guint *next)
{
    while (*next < instructions->len) {
        IrValueId id = g_array_index(instructions, IrValueId, (*next)++);
        add_to_gap(builder, side, id, CHECK_LEADING);
        if (builder->alignment->matches[side][id] != IR_NO_VALUE)
            return id;
        add_to_gap(builder, side, id, CHECK_OWN);
        if (builder->alignment->objects[side].roots[id] == id)
            add_definition(builder, builder->gaps[side], side, id);
        add_to_gap(builder, side, id, CHECK_TRAILING);
    }
    return IR_NO_VALUE;
}

static void add_shared(const Builder *builder, const IrValueId ids[CHECK_N_SIDES])
{
    if (check_accesses_memory(&builder->alignment->objects[CHECK_AFTER], ids[CHECK_AFTER]))
        add_step(&(Target){builder->alignment, builder->product->steps, CHECK_AFTER, ids[CHECK_AFTER]},
                 CHECK_MEMORY_ACCESS, CHECK_NO_NUMBER);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        add_part(builder, builder->product->steps, side, ids[side], CHECK_OWN);
        add_to_gap(builder, side, ids[side], CHECK_TRAILING);
    }
    add_definition(builder, builder->product->steps, CHECK_BEFORE, ids[CHECK_BEFORE]);
    // A storeStrong releases the old value at once, so later steps may not be merged ahead of it.
    if (ir_value(builder->alignment->objects[CHECK_AFTER].function, ids[CHECK_AFTER])->runtime ==
        IR_RUNTIME_STORE_STRONG)
        close_gaps(builder);
}

static void add_phis(const Builder *builder, CheckSide side, IrEdgeId exit)
{
    const CheckAlignment *alignment = builder->alignment;
    const IrFunction *function = alignment->objects[side].function;
    const IrEdge *edge = ir_edge(function, exit);
    IR_FOR_INSTRUCTIONS (function, edge->to, phi) {
        if (ir_value(function, phi)->opcode != IR_OP_PHI)
            return;
        CheckValueNumber number = check_value_number(alignment, side, phi);
        if (number == CHECK_NO_NUMBER)
            continue;
        Target target = {alignment, builder->product->steps, side, phi};
        add_step(&target, CHECK_PHI, number)->sources[0] =
            check_value_number(alignment, side, ir_incoming_value(function, phi, edge->from));
    }
}

static void add_segment(const Builder *builder, const CheckSegment *segment, GArray *instructions[CHECK_N_SIDES])
{
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        const IrFunction *function = builder->alignment->objects[side].function;
        const CheckChain *chain = &segment->chains[side];
        g_array_set_size(instructions[side], 0);
        check_chain_instructions(function, chain, instructions[side]);
        if (chain->entry != IR_NO_EDGE && ir_edge(function, chain->entry)->kind == IR_EDGE_NORMAL)
            add_part(builder, builder->gaps[side], side,
                     ir_block(function, ir_edge(function, chain->entry)->from)->last, CHECK_TRAILING);
    }
    guint next[CHECK_N_SIDES] = {0};
    for (;;) {
        IrValueId shared[CHECK_N_SIDES];
        for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
            shared[side] = fill_gap(builder, side, instructions[side], &next[side]);
        close_gaps(builder);
        if (shared[CHECK_BEFORE] == IR_NO_VALUE)
            break;
        add_shared(builder, shared);
    }
    if (segment->chains[CHECK_BEFORE].exit == IR_NO_EDGE)
        return;
    add_step(&(Target){builder->alignment, builder->product->steps, CHECK_BEFORE, IR_NO_VALUE}, CHECK_JOIN,
             CHECK_NO_NUMBER);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++)
        add_phis(builder, side, segment->chains[side].exit);
}

// A release cannot free its object if it undoes a retain and nothing between the two may release anything.
static void mark_releases_that_cannot_free(GArray *steps, guint first)
{
    CheckValueNumber fresh[LOOK_AHEAD];
    guint n_fresh = 0;
    for (guint i = first; i < steps->len; i++) {
        CheckStep *step = &g_array_index(steps, CheckStep, i);
        if (step->side == CHECK_BEFORE || step->effect == CHECK_USE || step->effect == CHECK_STORE ||
            step->effect == CHECK_MEMORY_ACCESS)
            continue;
        for (guint k = 0; step->effect == CHECK_RELEASE && !step->cannot_free && k < n_fresh; k++) {
            step->cannot_free = fresh[k] == step->number;
            if (step->cannot_free)
                fresh[k] = fresh[--n_fresh];
        }
        if (step->effect == CHECK_RETAIN && n_fresh < LOOK_AHEAD)
            fresh[n_fresh++] = step->number;
        else if (!step->cannot_free)
            n_fresh = 0;
    }
}

CheckProduct *check_product_new(const CheckAlignment *alignment)
{
    guint n_segments = alignment->segments->len;
    CheckProduct *product = g_new(CheckProduct, 1);
    *product = (CheckProduct){alignment, g_array_new(false, false, sizeof(CheckStep)), g_new0(guint, n_segments + 1)};
    Builder builder = {.product = product, .alignment = alignment};
    GArray *instructions[CHECK_N_SIDES];
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        builder.gaps[side] = g_array_new(false, false, sizeof(CheckStep));
        instructions[side] = g_array_new(false, false, sizeof(IrValueId));
    }
    for (guint i = 0; i < n_segments; i++) {
        add_segment(&builder, check_segment(product, i), instructions);
        mark_releases_that_cannot_free(product->steps, product->offsets[i]);
        product->offsets[i + 1] = product->steps->len;
    }
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        g_array_unref(builder.gaps[side]);
        g_array_unref(instructions[side]);
    }
    return product;
}

void check_product_free(CheckProduct *product)
{
    g_array_unref(product->steps);
    g_free(product->offsets);
    g_free(product);
}
