// The RC identity root and underlying object of each pointer in one version.
#include "core/check/objects.h"

#include "core/ir/dfs.h"

static IrValueId runtime_result(const CheckObjects *objects, IrValueId call)
{
    const IrFunction *function = objects->function;
    switch (ir_value(function, call)->runtime) {
    case IR_RUNTIME_STORE_WEAK:
    case IR_RUNTIME_INIT_WEAK:
        return ir_operand(function, call, 1);
    case IR_RUNTIME_RETAIN_BLOCK: // gives a copy of a block that is on the stack
    case IR_RUNTIME_POOL_PUSH:
    case IR_RUNTIME_LOAD_WEAK:
    case IR_RUNTIME_LOAD_WEAK_RETAINED:
        return call;
    default:
        return ir_operand(function, call, 0);
    }
}

static IrValueId returned_argument(const IrFunction *function, IrValueId call)
{
    for (guint i = 0; i < ir_value(function, call)->n_arguments; i++) {
        if (ir_use(function, ir_operand_use(function, call, i))->attributes & IR_ARGUMENT_RETURNED)
            return ir_operand(function, call, i);
    }
    return call;
}

static IrValueId only_incoming(const CheckObjects *objects, IrValueId phi)
{
    const IrFunction *function = objects->function;
    if (objects->n_incoming[ir_value(function, phi)->block] != 1)
        return phi;
    for (guint i = 0; i < ir_value(function, phi)->n_operands; i++) {
        const IrUse *use = ir_use(function, ir_operand_use(function, phi, i));
        if (use->incoming == IR_ENTRY_BLOCK || objects->n_incoming[use->incoming] > 0)
            return use->value;
    }
    return phi;
}

// The operand that a pointer is a copy of, or the pointer itself.
static IrValueId copied_from(const CheckObjects *objects, IrValueId id)
{
    const IrValue *value = ir_value(objects->function, id);
    switch (value->opcode) {
    case IR_OP_GEP:
        return value->flags & IR_ZERO_INDICES ? ir_operand(objects->function, id, 0) : id;
    case IR_OP_BITCAST:
    case IR_OP_ADDRSPACECAST:
        return ir_operand(objects->function, id, 0);
    case IR_OP_SELECT:
        if (check_operand_root(objects, id, 1) != check_operand_root(objects, id, 2))
            return id;
        return ir_operand(objects->function, id, 1);
    case IR_OP_PHI:
        return only_incoming(objects, id);
    case IR_OP_CALL:
    case IR_OP_INVOKE:
        return value->runtime ? runtime_result(objects, id) : returned_argument(objects->function, id);
    default:
        return id;
    }
}

static void resolve_constant(CheckObjects *objects, IrValueId id)
{
    const IrFunction *function = objects->function;
    IrValueId root = id;
    while (ir_value(function, root)->kind == IR_EXPRESSION && copied_from(objects, root) != root)
        root = copied_from(objects, root);
    IrValueId base = root;
    while (ir_value(function, base)->kind == IR_EXPRESSION && ir_value(function, base)->opcode == IR_OP_GEP)
        base = ir_operand(function, base, 0);
    objects->roots[id] = root;
    objects->bases[id] = base;
}

static void resolve_instruction(CheckObjects *objects, IrValueId id)
{
    const IrValue *value = ir_value(objects->function, id);
    if (value->type != IR_TYPE_POINTER)
        return;
    IrValueId original = copied_from(objects, id);
    objects->roots[id] = objects->roots[original];
    objects->bases[id] = objects->bases[value->opcode == IR_OP_GEP ? ir_operand(objects->function, id, 0) : original];
}

static void order_blocks(CheckObjects *objects)
{
    g_auto(IrDfs) search = ir_dfs(objects->function);
    for (guint i = search.postorder->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        g_array_append_val(objects->order, block);
        IR_FOR_SUCCESSORS (objects->function, block, edge)
            objects->n_incoming[ir_edge(objects->function, edge)->to]++;
    }
}

void check_objects_init(CheckObjects *objects, CheckVersion version)
{
    const IrFunction *function = version.function;
    *objects = (CheckObjects){
        .module = version.module,
        .function = function,
        .order = g_array_new(false, false, sizeof(IrBlockId)),
        .n_incoming = g_new0(guint, function->blocks->len),
        .roots = g_new(IrValueId, function->values->len),
        .bases = g_new(IrValueId, function->values->len),
    };
    order_blocks(objects);
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++)
        resolve_constant(objects, id);
    for (guint i = 0; i < objects->order->len; i++) {
        IR_FOR_INSTRUCTIONS (function, g_array_index(objects->order, IrBlockId, i), id)
            resolve_instruction(objects, id);
    }
}

void check_objects_clear(CheckObjects *objects)
{
    g_array_unref(objects->order);
    g_free(objects->n_incoming);
    g_free(objects->roots);
    g_free(objects->bases);
}

static bool has_symbol_flag(const CheckObjects *objects, const IrValue *value, IrSymbolFlags flag)
{
    return value->kind == IR_VARIABLE && (ir_symbol(objects->module, value->symbol)->flags & flag);
}

bool check_is_counted(const CheckObjects *objects, IrValueId root)
{
    const IrValue *value = ir_value(objects->function, root);
    return value->type == IR_TYPE_POINTER && !ir_is_constant_data(value) && value->runtime != IR_RUNTIME_POOL_PUSH &&
           !has_symbol_flag(objects, value, IR_SYMBOL_INERT);
}

bool check_is_never_freed(const CheckObjects *objects, IrValueId root)
{
    enum { MAX_VALUES = 64 };
    IrValueId values[MAX_VALUES] = {root};
    for (guint next = 0, count = 1; next < count; next++) {
        const IrValue *value = ir_value(objects->function, values[next]);
        if (ir_is_constant(value))
            continue;
        if (value->opcode != IR_OP_PHI && value->runtime != IR_RUNTIME_RETAIN_BLOCK)
            return false;
        for (guint i = 0; i < (value->runtime ? 1 : value->n_operands); i++) {
            IrValueId operand = check_operand_root(objects, values[next], i);
            guint known = 0;
            while (known < count && values[known] != operand)
                known++;
            if (known == MAX_VALUES)
                return false;
            values[known] = operand;
            count += known == count;
        }
    }
    return true;
}

bool check_is_immortal(const CheckObjects *objects, IrValueId root)
{
    const IrFunction *function = objects->function;
    const IrValue *base = ir_value(function, objects->bases[root]);
    if (base->opcode == IR_OP_LOAD) {
        IrValueId address = objects->bases[ir_operand(function, objects->bases[root], 0)];
        return has_symbol_flag(objects, ir_value(function, address), IR_SYMBOL_CONSTANT);
    }
    return ir_is_constant(base) || base->opcode == IR_OP_ALLOCA || (base->flags & IR_SPECIAL_STORAGE);
}
