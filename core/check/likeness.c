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
    if (check_is_store(objects, id))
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
    *epoch += look->indispensable;
    // Nothing but their names tells two allocas apart.
    guint hash = mix(look->shape, ir_value(objects->function, id)->opcode == IR_OP_ALLOCA ? look->name : *epoch);
    for (guint i = 0; i < ir_value(objects->function, id)->n_operands; i++)
        hash = mix(hash, looks[check_operand_root(objects, id, i)].computation);
    look->computation = hash;
    for (CheckPart part = CHECK_LEADING; part <= CHECK_TRAILING; part++)
        check_effects(objects, id, part, add_to_balance, looks);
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
    return looks;
}

guint check_likeness(const CheckLook *a, const CheckLook *b)
{
    if (a->shape != b->shape)
        return 0;
    return 32 + 64 * (a->indispensable + b->indispensable) + 8 * (a->name && a->name == b->name) +
           4 * (a->computation == b->computation) + 2 * (a->needed == b->needed) + (a->balance == b->balance);
}
