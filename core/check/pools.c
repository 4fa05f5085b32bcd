// Finds the deleted autorelease pools that had nothing to drain.
#include "core/check/pools.h"

#include "core/check/effects.h"

typedef struct {
    IrValueId push;
    bool is_filled;
} Pool;

typedef struct {
    const CheckAlignment *alignment;
    GHashTable *clean;     // IrFunction: neither it nor its callees autorelease
    guint *n_autoreleases; // by value number: how many more the earlier version has
    bool *empty;
} Finder;

// Whether the instruction itself may autorelease. If that depends on a callee's body, adds the callee to `callees`.
static bool autoreleases(const IrModule *module, const IrFunction *function, IrValueId id, GPtrArray *callees)
{
    const IrValue *value = ir_value(function, id);
    if (value->runtime || !ir_has_callee(value))
        return check_autoreleases(value);
    if (value->intrinsic || !(value->memory & IR_MEMORY_WRITE) || !check_has_side_effects(function, id))
        return false;
    const IrValue *callee = ir_value(function, ir_callee(function, id));
    IrFunctionId body = callee->kind == IR_FUNCTION ? ir_symbol(module, callee->symbol)->body : IR_NO_FUNCTION;
    if (body == IR_NO_FUNCTION || (ir_module_function(module, body)->info.flags & IR_FUNCTION_INEXACT))
        return true;
    g_ptr_array_add(callees, module->functions->pdata[body]);
    return false;
}

static bool call_may_autorelease(const Finder *finder, IrValueId call)
{
    const CheckObjects *later = &finder->alignment->objects[CHECK_AFTER];
    g_autoptr(GPtrArray) callees = g_ptr_array_new();
    bool may = autoreleases(later->module, later->function, call, callees);
    for (guint next = 0; !may && next < callees->len; next++) {
        const IrFunction *callee = callees->pdata[next];
        if (!g_hash_table_add(finder->clean, (gpointer)callee))
            continue;
        IR_FOR_BLOCKS (callee, block) {
            IR_FOR_INSTRUCTIONS (callee, block, id)
                may = may || autoreleases(later->module, callee, id, callees);
        }
    }
    for (guint i = 0; may && i < callees->len; i++)
        g_hash_table_remove(finder->clean, callees->pdata[i]);
    return may;
}

static CheckValueNumber autoreleased_number(const CheckAlignment *alignment, CheckSide side, IrValueId id)
{
    const IrFunction *function = alignment->objects[side].function;
    const IrValue *value = ir_value(function, id);
    if (!check_autoreleases(value))
        return CHECK_NO_NUMBER;
    return check_value_number(alignment, side,
                              value->runtime == IR_RUNTIME_LOAD_WEAK ? id : ir_operand(function, id, 0));
}

static guint *count_lost_autoreleases(const CheckAlignment *alignment)
{
    guint *counts = g_new0(guint, alignment->n_numbers);
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        const CheckObjects *objects = &alignment->objects[side];
        for (guint i = 0; i < objects->order->len; i++) {
            IR_FOR_INSTRUCTIONS (objects->function, g_array_index(objects->order, IrBlockId, i), id) {
                CheckValueNumber number = autoreleased_number(alignment, side, id);
                if (number != CHECK_NO_NUMBER && side == CHECK_BEFORE)
                    counts[number]++;
                else if (number != CHECK_NO_NUMBER && counts[number] > 0)
                    counts[number]--;
            }
        }
    }
    return counts;
}

// Whether an instruction of the earlier version may still autorelease in the later one.
static bool fills_pool(const Finder *finder, IrValueId id)
{
    IrValueId match = finder->alignment->matches[CHECK_BEFORE][id];
    if (match != IR_NO_VALUE)
        return call_may_autorelease(finder, match);
    CheckValueNumber number = autoreleased_number(finder->alignment, CHECK_BEFORE, id);
    if (number == CHECK_NO_NUMBER || finder->n_autoreleases[number] == 0)
        return number != CHECK_NO_NUMBER;
    finder->n_autoreleases[number]--;
    return false;
}

static void search_chain(const Finder *finder, const GArray *instructions)
{
    const CheckObjects *earlier = &finder->alignment->objects[CHECK_BEFORE];
    const IrValueId *matches = finder->alignment->matches[CHECK_BEFORE];
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(Pool));
    for (guint i = 0; i < instructions->len; i++) {
        IrValueId id = g_array_index(instructions, IrValueId, i);
        IrRuntime runtime = ir_value(earlier->function, id)->runtime;
        Pool *pool = open->len > 0 ? &g_array_index(open, Pool, open->len - 1) : NULL;
        if (runtime == IR_RUNTIME_POOL_PUSH) {
            g_array_append_val(open, ((Pool){id, false}));
        } else if (pool && runtime == IR_RUNTIME_POOL_POP) {
            if (!pool->is_filled && matches[id] == IR_NO_VALUE && matches[pool->push] == IR_NO_VALUE &&
                check_operand_root(earlier, id, 0) == pool->push)
                finder->empty[id] = finder->empty[pool->push] = true;
            g_array_set_size(open, open->len - 1);
        } else if (pool && matches[pool->push] == IR_NO_VALUE && !pool->is_filled) {
            pool->is_filled = fills_pool(finder, id);
        }
    }
}

bool *check_find_empty_pools(const CheckAlignment *alignment)
{
    const IrFunction *function = alignment->objects[CHECK_BEFORE].function;
    g_autoptr(GHashTable) clean = g_hash_table_new(NULL, NULL);
    g_autofree guint *n_autoreleases = count_lost_autoreleases(alignment);
    const Finder finder = {alignment, clean, n_autoreleases, g_new0(bool, function->values->len)};
    g_autoptr(GArray) instructions = g_array_new(false, false, sizeof(IrValueId));
    for (guint i = 0; i < alignment->segments->len; i++) {
        g_array_set_size(instructions, 0);
        check_chain_instructions(function, &g_array_index(alignment->segments, CheckSegment, i).chains[CHECK_BEFORE],
                                 instructions);
        search_chain(&finder, instructions);
    }
    return finder.empty;
}
