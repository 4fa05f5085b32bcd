// How alike two instructions of different versions are.
#include "core/check/likeness.h"

#include "core/check/effects.h"

static guint mix(guint hash, guint more)
{
    return ((hash << 5 | hash >> 27) ^ more) * 0x9e3779b1U;
}

static guint shape(const CheckObjects *objects, IrValueId id)
{
    const IrFunction *function = objects->function;
    const IrValue *value = ir_value(function, id);
    if (check_is_store(value) && !check_is_trap(function, id))
        return IR_OP_STORE;
    guint hash = mix(mix(mix(value->opcode, value->type), value->runtime), value->n_arguments);
    IrValueId callee = ir_has_callee(value) ? ir_callee(function, id) : IR_NO_VALUE;
    if (callee == IR_NO_VALUE || ir_value(function, callee)->kind != IR_FUNCTION)
        return hash;
    const IrSymbol *symbol = ir_symbol(objects->module, ir_value(function, callee)->symbol);
    return mix(hash, g_str_hash(ir_text(objects->module, symbol->name)));
}

static guint name(const CheckObjects *objects, IrValueId id)
{
    const char *spelling = ir_text(objects->module, ir_value(objects->function, id)->name);
    return !spelling[0] || (spelling[0] == '%' && g_ascii_isdigit(spelling[1])) ? 0 : g_str_hash(spelling);
}

static void add_to_balance(CheckAction action, IrValueId object, gpointer data)
{
    CheckLook *looks = data;
    if (check_action_counts(action) && action != CHECK_CLAIM)
        looks[object].balance += action <= CHECK_TAKE ? 1 : -1;
}

// `epoch` counts the indispensable instructions so far, which tells two loads from one address apart.
static void describe(const CheckObjects *objects, CheckLook *looks, IrValueId id, guint *epoch)
{
    CheckLook *look = &looks[id];
    look->shape = shape(objects, id);
    look->name = name(objects, id);
    look->indispensable = check_is_indispensable(objects->function, id);
    look->is_runtime_call = ir_value(objects->function, id)->runtime != IR_RUNTIME_NONE;
    *epoch += look->indispensable;
    // Nothing but their names tells two allocas apart.
    guint hash = mix(look->shape, ir_value(objects->function, id)->opcode == IR_OP_ALLOCA ? look->name : *epoch);
    for (guint i = 0; i < ir_value(objects->function, id)->n_operands; i++)
        hash = mix(hash, looks[check_operand_root(objects, id, i)].computation);
    look->computation = hash;
    const IrValue *value = ir_value(objects->function, id);
    // The three kinds of store are told apart by their slot. Only an initWeak of nil can become a plain one.
    if (check_is_store(value)) {
        guint slot = value->opcode == IR_OP_STORE;
        look->computation = mix(look->shape, looks[check_operand_root(objects, id, slot)].computation);
        look->balance = check_is_counted(objects, check_operand_root(objects, id, 1 - slot));
    }
    for (CheckPart part = CHECK_LEADING; part <= CHECK_TRAILING; part++)
        check_effects(objects, id, part, add_to_balance, looks);
}

// Pools differ in what they hold directly. Both ends of one get the same look, so that they are matched together.
static void describe_pools(const CheckObjects *objects, CheckLook *looks, IrBlockId block, GArray *open)
{
    g_array_set_size(open, 0);
    IR_FOR_INSTRUCTIONS (objects->function, block, id) {
        const IrValue *value = ir_value(objects->function, id);
        CheckLook *push = open->len > 0 ? &looks[g_array_index(open, IrValueId, open->len - 1)] : NULL;
        if (value->runtime == IR_RUNTIME_POOL_PUSH) {
            g_array_append_val(open, id);
        } else if (push && value->runtime == IR_RUNTIME_POOL_POP) {
            looks[id].name = push->name;
            looks[id].needed = push->needed;
            looks[id].balance = push->balance;
            push->computation = looks[id].computation;
            g_array_set_size(open, open->len - 1);
        } else if (push) {
            push->needed |= check_autoreleases(value);
            push->balance |= looks[id].indispensable;
        }
    }
}

static void spread_need(const CheckObjects *objects, CheckLook *looks)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(IrValueId));
    for (IrValueId id = 0; id < (IrValueId)objects->function->values->len; id++) {
        const IrValue *value = ir_value(objects->function, id);
        bool is_procedure = value->opcode == IR_OP_CALL && !value->runtime && value->type == IR_TYPE_VOID;
        if (looks[id].indispensable || is_procedure)
            g_array_append_val(pending, id);
    }
    for (guint next = 0; next < pending->len; next++) {
        IrValueId user = g_array_index(pending, IrValueId, next);
        for (guint i = 0; i < ir_value(objects->function, user)->n_operands; i++) {
            IrValueId root = check_operand_root(objects, user, i);
            if (!looks[root].needed && !looks[root].indispensable)
                g_array_append_val(pending, root);
            looks[root].needed = true;
        }
    }
}

CheckLook *check_looks(const CheckObjects *objects)
{
    const IrFunction *function = objects->function;
    CheckLook *looks = g_new0(CheckLook, function->values->len);
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++) {
        IrValueKind kind = ir_value(function, id)->kind;
        if (kind != IR_INSTRUCTION)
            looks[id].computation = kind == IR_PARAMETER ? id - function->info.n_loaded + 1 : name(objects, id);
    }
    for (guint i = 0; i < objects->order->len; i++) {
        guint epoch = 0;
        IR_FOR_INSTRUCTIONS (function, g_array_index(objects->order, IrBlockId, i), id)
            describe(objects, looks, id, &epoch);
    }
    spread_need(objects, looks);
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(IrValueId));
    for (guint i = 0; i < objects->order->len; i++)
        describe_pools(objects, looks, g_array_index(objects->order, IrBlockId, i), open);
    return looks;
}

guint check_likeness(const CheckLook *a, const CheckLook *b)
{
    if (a->shape != b->shape)
        return 0;
    // When a runtime call and a load change places, it is the call that has moved.
    guint weight = a->is_runtime_call && b->is_runtime_call ? 16 : 32 + 64 * (a->indispensable + b->indispensable);
    return weight + 8 * (a->name && a->name == b->name) + 4 * (a->computation == b->computation) +
           2 * (a->needed == b->needed) + (a->balance == b->balance);
}
