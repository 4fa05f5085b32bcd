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

static void follow_uses(ResultLife *life, const IrFunction *function)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_array_append_val(stack, life->root);
    life->aliases[life->root] = true;
    while (stack->len > 0) {
        IrValueId alias = pop(stack);
        IR_FOR_USES (function, alias, use) {
            IrValueId id = ir_use(function, use)->user;
            const IrValue *user = ir_value(function, id);
            if (user->kind != IR_INSTRUCTION || user->form == IR_FORM_IMPLIED_CALL)
                continue;
            add_user(life, function, id, (guint)(use - user->operands));
            bool merges = user->opcode == IR_OP_PHI || (user->opcode == IR_OP_SELECT && use != user->operands);
            if (!life->aliases[id] && user->type == IR_TYPE_POINTER &&
                (merges || life->aliases[arc_root(function, id)])) {
                life->aliases[id] = true;
                g_array_append_val(stack, id);
            }
        }
    }
}

// For each block, whether a way leads from its bottom to a use without passing the origin again.
static bool *find_live_out(const ResultLife *life, const IrFunction *function)
{
    bool *live_out = g_new0(bool, function->blocks->len);
    const IrValue *origin = ir_value(function, life->root);
    IrBlockId home = origin->kind == IR_INSTRUCTION ? origin->block : IR_NO_BLOCK;
    g_autoptr(GArray) stack =
        g_array_new(FALSE, FALSE, sizeof(IrValueId)); // an instruction of each block to leave upward
    for (IrValueId id = 0; id < (int)function->values->len; id++) {
        if (life->events[id] && ir_value(function, id)->kind == IR_INSTRUCTION &&
            ir_value(function, id)->opcode != IR_OP_PHI)
            g_array_append_val(stack, id);
    }
    g_autofree bool *left = g_new0(bool, function->blocks->len);
    while (stack->len > 0) {
        IrBlockId block = ir_value(function, pop(stack))->block;
        if (block == home || left[block])
            continue;
        left[block] = true;
        IR_FOR_PREDECESSORS (function, block, edge) {
            live_out[ir_edge(function, edge)->from] = true;
            g_array_append_vals(stack, &ir_block(function, ir_edge(function, edge)->from)->last, 1);
        }
    }
    return live_out;
}

// For each block, whether the origin leads to its top. A phi may bring in blocks that the value never passes.
static bool *find_reached(const ResultLife *life, const IrFunction *function)
{
    bool *reached = g_new0(bool, function->blocks->len);
    const IrValue *origin = ir_value(function, life->root);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    reached[IR_ENTRY_BLOCK] = origin->kind != IR_INSTRUCTION;
    g_array_append_vals(stack, reached[IR_ENTRY_BLOCK] ? &ir_block(function, IR_ENTRY_BLOCK)->last : &life->root, 1);
    while (stack->len > 0) {
        IrBlockId block = ir_value(function, pop(stack))->block;
        IR_FOR_SUCCESSORS (function, block, edge) {
            IrBlockId next = ir_edge(function, edge)->to;
            if (!reached[next])
                g_array_append_vals(stack, &ir_block(function, next)->last, 1);
            reached[next] = true;
        }
    }
    return reached;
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
    g_autofree bool *live_out = find_live_out(life, function);
    g_autofree bool *reached = find_reached(life, function);
    const IrValue *origin = ir_value(function, life->root);
    IR_FOR_BLOCKS (function, block) {
        if (!reached[block] && (origin->kind != IR_INSTRUCTION || origin->block != block))
            continue;
        bool live = live_out[block];
        for (IrValueId id = ir_block(function, block)->last; id != IR_NO_VALUE && id != life->root;
             id = ir_value(function, id)->previous) {
            live |= life->events[id] != 0;
            if (live && may_release(result, id, life->events[id]))
                add(life, id, RESULT_LIFE_MAY_RELEASE);
        }
    }
}

ResultLife *result_life_new(const Result *result, IrValueId root)
{
    const IrFunction *function = result->union_cfg;
    const IrValue *origin = ir_value(function, root);
    ResultLife *life = g_new(ResultLife, 1);
    *life = (ResultLife){root, g_new0(bool, function->values->len), g_new0(ResultLifeEvents, function->values->len),
                         g_array_new(FALSE, FALSE, sizeof(IrValueId))};
    follow_uses(life, function);
    add(life, root, RESULT_LIFE_ORIGIN);
    if (origin->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED || origin->runtime == IR_RUNTIME_RETAIN_BLOCK ||
        origin->attached_runtime == IR_RUNTIME_RETAIN_RV || origin->attached_runtime == IR_RUNTIME_CLAIM_RV)
        add(life, root, RESULT_LIFE_RETAIN);
    if (arc_is_potential_retainable(origin))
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
