// Follows one value through a function.
#include "core/result/life.h"

#include "core/arc/analysis/effects.h"
#include "core/arc/analysis/identity.h"

IrValueId result_life_root(const Result *result, IrValueId value)
{
    const IrFunction *function = result->union_cfg;
    if ((guint)value >= function->values->len || ir_value(function, value)->type == IR_TYPE_VOID)
        return IR_NO_VALUE;
    IrValueId root = arc_root(function, value);
    IrValueKind kind = ir_value(function, root)->kind;
    return kind == IR_INSTRUCTION || kind == IR_PARAMETER ? root : IR_NO_VALUE;
}

IrValueId result_life_subject(const Result *result, IrValueId instruction)
{
    const IrFunction *function = result->union_cfg;
    if ((guint)instruction >= function->values->len)
        return IR_NO_VALUE;
    const IrValue *value = ir_value(function, instruction);
    IrValueId root = result_life_root(result, instruction);
    for (guint i = 0; root == IR_NO_VALUE && i < value->n_operands; i++) {
        if (arc_is_potential_retainable(ir_value(function, ir_operand(function, instruction, i))))
            root = result_life_root(result, ir_operand(function, instruction, i));
    }
    return root;
}

static void add(ResultLife *life, IrValueId instruction, ResultLifeEvent event)
{
    life->events[instruction] |= 1U << event;
}

static void add_user(ResultLife *life, const IrFunction *function, IrValueId user, guint operand)
{
    switch (ir_value(function, user)->runtime) {
    case IR_RUNTIME_RETAIN:
    case IR_RUNTIME_RETAIN_RV:
    case IR_RUNTIME_CLAIM_RV:
    case IR_RUNTIME_RETAIN_BLOCK:
        add(life, user, RESULT_LIFE_RETAIN);
        break;
    case IR_RUNTIME_RETAIN_AUTORELEASE:
    case IR_RUNTIME_RETAIN_DOT_AUTORELEASE:
    case IR_RUNTIME_RETAIN_AUTORELEASE_RV:
        add(life, user, RESULT_LIFE_RETAIN);
        add(life, user, RESULT_LIFE_RELEASE);
        break;
    case IR_RUNTIME_RELEASE:
    case IR_RUNTIME_AUTORELEASE:
    case IR_RUNTIME_AUTORELEASE_RV:
        add(life, user, RESULT_LIFE_RELEASE);
        break;
    case IR_RUNTIME_STORE_STRONG:
        add(life, user, operand == 1 ? RESULT_LIFE_RETAIN : RESULT_LIFE_USE);
        break;
    case IR_RUNTIME_NOOP_USE:
        break;
    default:
        if (!arc_is_noop(ir_value(function, user)))
            add(life, user, RESULT_LIFE_USE);
    }
}

static IrValueId pop(GArray *stack)
{
    IrValueId top = g_array_index(stack, IrValueId, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return top;
}

static bool merges(const IrValue *value)
{
    return value->kind == IR_INSTRUCTION && (value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT);
}

static void add_origin(ResultLife *life, const IrFunction *function, IrValueId id)
{
    const IrValue *origin = ir_value(function, id);
    add(life, id, RESULT_LIFE_ORIGIN);
    life->n_origins++;
    if (origin->kind == IR_PARAMETER)
        life->parameter = id;
    if (origin->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED || origin->runtime == IR_RUNTIME_RETAIN_BLOCK ||
        origin->attached_runtime == IR_RUNTIME_RETAIN_RV || origin->attached_runtime == IR_RUNTIME_CLAIM_RV)
        add(life, id, RESULT_LIFE_RETAIN);
}

// A merge comes from whatever it merges. Gives the root and all that it may be.
static GArray *find_origins(ResultLife *life, const Result *result)
{
    const IrFunction *function = result->union_cfg;
    GArray *found = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(found, life->root);
    life->aliases[life->root] = true;
    for (guint next = 0; next < found->len; next++) {
        IrValueId id = g_array_index(found, IrValueId, next);
        const IrValue *value = ir_value(function, id);
        if (!merges(value)) {
            add_origin(life, function, id);
            continue;
        }
        for (guint i = value->opcode == IR_OP_SELECT; i < value->n_operands; i++) {
            IrValueId source = result_life_root(result, ir_operand(function, id, i));
            if (source != IR_NO_VALUE && !life->aliases[source]) {
                life->aliases[source] = true;
                g_array_append_val(found, source);
            }
        }
    }
    if (life->n_origins == 0)
        add_origin(life, function, life->root);
    return found;
}

static void follow_uses(ResultLife *life, const IrFunction *function, GArray *stack)
{
    while (stack->len > 0) {
        IrValueId alias = pop(stack);
        IR_FOR_USES (function, alias, use) {
            IrValueId id = ir_use(function, use)->user;
            const IrValue *user = ir_value(function, id);
            if (user->kind != IR_INSTRUCTION || user->form == IR_FORM_IMPLIED_CALL)
                continue;
            bool merged = merges(user) && (user->opcode == IR_OP_PHI || use != user->operands);
            if (!merged || user->type != IR_TYPE_POINTER)
                add_user(life, function, id, (guint)(use - user->operands));
            if (!life->aliases[id] && user->type == IR_TYPE_POINTER &&
                (merged || life->aliases[arc_root(function, id)])) {
                life->aliases[id] = true;
                g_array_append_val(stack, id);
            }
        }
    }
}

// Liveness in SSA form, with a bit for each origin and each merge. Past 64 of them, some share a bit.
typedef struct {
    const ResultLife *life;
    const IrFunction *function;
    guint64 *bits;     // by value; zero for all others
    guint64 *live_out; // by block
} Liveness;

static guint64 bit_of(const Liveness *liveness, IrValueId value)
{
    return liveness->life->aliases[value] ? liveness->bits[arc_root(liveness->function, value)] : 0;
}

// A phi's operands are live at the bottoms of the blocks that they come from, and not above the phi.
static guint64 live_above(const Liveness *liveness, IrValueId id, guint64 live)
{
    const IrValue *value = ir_value(liveness->function, id);
    live &= ~liveness->bits[id];
    if (value->opcode == IR_OP_PHI || !(liveness->life->events[id] || liveness->bits[id]))
        return live;
    for (guint i = 0; i < value->n_operands; i++)
        live |= bit_of(liveness, ir_operand(liveness->function, id, i));
    return live;
}

static void seed_liveness(const Liveness *liveness)
{
    const IrFunction *function = liveness->function;
    guint count = 0;
    for (IrValueId id = 0; id < (int)function->values->len; id++) {
        if (liveness->life->aliases[id] && arc_root(function, id) == id)
            liveness->bits[id] = G_GUINT64_CONSTANT(1) << (count++ % 64);
    }
    for (IrValueId id = 0; id < (int)function->values->len; id++) {
        const IrValue *value = ir_value(function, id);
        for (guint i = 0; liveness->bits[id] && merges(value) && value->opcode == IR_OP_PHI && i < value->n_operands;
             i++) {
            const IrUse *use = ir_use(function, ir_operand_use(function, id, i));
            liveness->live_out[use->incoming] |= bit_of(liveness, use->value);
        }
    }
}

static void propagate_liveness(const Liveness *liveness)
{
    const IrFunction *function = liveness->function;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrValueId)); // the terminators of the blocks to look at
    IR_FOR_BLOCKS (function, block)
        g_array_append_vals(stack, &ir_block(function, block)->last, 1);
    while (stack->len > 0) {
        IrValueId last = pop(stack);
        IrBlockId block = ir_value(function, last)->block;
        guint64 live = liveness->live_out[block];
        for (IrValueId id = last; id != IR_NO_VALUE; id = ir_value(function, id)->previous)
            live = live_above(liveness, id, live);
        IR_FOR_PREDECESSORS (function, block, edge) {
            IrBlockId from = ir_edge(function, edge)->from;
            if (live & ~liveness->live_out[from])
                g_array_append_vals(stack, &ir_block(function, from)->last, 1);
            liveness->live_out[from] |= live;
        }
    }
}

// A call that writes only through its arguments counts when it is given the value.
static bool may_release(const Result *result, IrValueId id, ResultLifeEvents events)
{
    const IrFunction *function = id < (int)result->input->info.n_loaded ? result->before : result->union_cfg;
    const IrValue *call = ir_value(function, id);
    if (!ir_has_callee(call) || (call->flags & (IR_ERASED | IR_IMMUTABLE_TBAA | IR_IMPLIED)) ||
        arc_is_read_only(call) || (events & ~(1U << RESULT_LIFE_USE)))
        return false;
    ArcInstKind kind = arc_inst_kind(function, id);
    return arc_kind_has(kind, ARC_DECREMENTS) && !arc_kind_has(kind, ARC_ALTERS_NO_COUNT) &&
           (events || !arc_alters_only_arguments(call));
}

static void find_possible_releases(ResultLife *life, const Result *result)
{
    const IrFunction *function = result->union_cfg;
    g_autofree guint64 *bits = g_new0(guint64, function->values->len);
    g_autofree guint64 *live_out = g_new0(guint64, function->blocks->len);
    Liveness liveness = {life, function, bits, live_out};
    seed_liveness(&liveness);
    propagate_liveness(&liveness);
    IR_FOR_BLOCKS (function, block) {
        guint64 live = live_out[block];
        for (IrValueId id = ir_block(function, block)->last; id != IR_NO_VALUE; id = ir_value(function, id)->previous) {
            live = live_above(&liveness, id, live);
            if (live && may_release(result, id, life->events[id]))
                add(life, id, RESULT_LIFE_MAY_RELEASE);
        }
    }
}

ResultLife *result_life_new(const Result *result, IrValueId root)
{
    const IrFunction *function = result->union_cfg;
    ResultLife *life = g_new(ResultLife, 1);
    *life = (ResultLife){
        .root = root,
        .parameter = IR_NO_VALUE,
        .aliases = g_new0(bool, function->values->len),
        .events = g_new0(ResultLifeEvents, function->values->len),
        .instructions = g_array_new(FALSE, FALSE, sizeof(IrValueId)),
    };
    g_autoptr(GArray) sources = find_origins(life, result);
    follow_uses(life, function, sources);
    if (arc_is_potential_retainable(ir_value(function, root)))
        find_possible_releases(life, result);
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            if (life->events[id])
                g_array_append_val(life->instructions, id);
        }
    }
    return life;
}

void result_life_free(ResultLife *life)
{
    g_free(life->aliases);
    g_free(life->events);
    g_array_unref(life->instructions);
    g_free(life);
}
