// LLVM's stripPointerCasts, GetRCIdentityRoot and getUnderlyingObject: three ways to look through a value.
#include "core/arc/analysis/identity.h"

#include "core/arc/analysis/inst-kind.h"

#include <string.h>

enum { MAX_BASE_STEPS = 10, MAX_BASE_STEPS_FORMERLY = 6 };

// The argument that a call is declared to return, or IR_NO_VALUE.
static IrValueId returned_argument(const IrFunction *function, IrValueId value)
{
    const IrValue *call = ir_value(function, value);
    if (!ir_has_callee(call))
        return IR_NO_VALUE;
    if (arc_kind_has(arc_basic_kind(call), ARC_RETURNED) && !(function->info.flags & IR_FUNCTION_NO_RETURNED))
        return ir_operand(function, value, 0);
    for (guint i = 0; i < call->n_arguments; i++) {
        const IrUse *use = ir_use(function, ir_operand_use(function, value, i));
        if (use->attributes & IR_ARGUMENT_RETURNED)
            return use->value;
    }
    return IR_NO_VALUE;
}

bool arc_uses_returned_argument(const IrFunction *function)
{
    for (IrValueId id = 0; id < (IrValueId)function->values->len; id++)
        if (ir_is_used(function, id) && arc_kind_has(arc_basic_kind(ir_value(function, id)), ARC_RETURNED))
            return true;
    return false;
}

static bool is_pointer_cast(const IrValue *value)
{
    return value->type == IR_TYPE_POINTER && (value->opcode == IR_OP_BITCAST || value->opcode == IR_OP_ADDRSPACECAST);
}

static bool is_forwarding(const IrValue *value)
{
    return arc_kind_has(arc_basic_kind(value), ARC_FORWARDS);
}

static IrValueId step_through_cast(const IrFunction *function, IrValueId id)
{
    const IrValue *value = ir_value(function, id);
    if (value->type != IR_TYPE_POINTER)
        return IR_NO_VALUE;
    if (!is_pointer_cast(value) && !(value->flags & IR_ZERO_INDICES))
        return returned_argument(function, id);
    IrValueId operand = ir_operand(function, id, 0);
    return ir_value(function, operand)->type == IR_TYPE_POINTER ? operand : IR_NO_VALUE;
}

// Unreachable code can feed itself, so each walk is bounded by the number of values.
static IrValueId look_through(const IrFunction *function, IrValueId value, bool forwarding_too)
{
    for (guint steps = 0; steps < function->values->len; steps++) {
        IrValueId inner = forwarding_too && is_forwarding(ir_value(function, value))
                              ? ir_operand(function, value, 0)
                              : step_through_cast(function, value);
        if (inner == IR_NO_VALUE)
            break;
        value = inner;
    }
    return value;
}

IrValueId arc_strip_casts(const IrFunction *function, IrValueId value)
{
    return look_through(function, value, false);
}

IrValueId arc_root(const IrFunction *function, IrValueId value)
{
    return look_through(function, value, true);
}

IrValueId arc_argument_root(const IrFunction *function, IrValueId call)
{
    return arc_root(function, ir_operand(function, call, 0));
}

bool arc_keeps_base(const ArcRun *run, const IrValue *value)
{
    return value->kind == IR_INSTRUCTION && value->intrinsic >= IR_INTRINSIC_LAUNDER &&
           value->intrinsic <= IR_INTRINSIC_SAME_BASE &&
           (value->intrinsic != IR_INTRINSIC_THREAD_LOCAL || arc_follows(run, ARC_RULE_THREAD_LOCAL_BASE));
}

IrValueId arc_step_to_base(const ArcRun *run, IrValueId id)
{
    const IrFunction *function = run->function;
    const IrValue *value = ir_value(function, id);
    bool is_transparent_alias =
        value->kind == IR_ALIAS && !(ir_symbol(run->module, value->symbol)->flags & IR_SYMBOL_INTERPOSABLE);
    if (is_transparent_alias || arc_keeps_base(run, value) ||
        (value->opcode == IR_OP_GEP && value->type == IR_TYPE_POINTER) ||
        (value->opcode == IR_OP_PHI && value->n_operands == 1))
        return ir_operand(function, id, 0);
    return step_through_cast(function, id);
}

IrValueId arc_base_object(const ArcRun *run, IrValueId value)
{
    for (guint steps = 0; steps < MAX_BASE_STEPS; steps++) {
        IrValueId inner = arc_step_to_base(run, value);
        if (inner == IR_NO_VALUE ||
            (steps == MAX_BASE_STEPS_FORMERLY && !arc_follows(run, ARC_RULE_LONG_OBJECT_SEARCH)))
            break;
        value = inner;
    }
    return value;
}

IrValueId arc_underlying_object(const ArcRun *run, IrValueId value)
{
    const IrFunction *function = run->function;
    for (guint steps = 0; steps < function->values->len; steps++) {
        value = arc_base_object(run, value);
        if (!is_forwarding(ir_value(function, value)))
            break;
        value = ir_operand(function, value, 0);
    }
    return value;
}

bool arc_is_noop(const IrValue *value)
{
    return value->kind == IR_INSTRUCTION && (value->opcode == IR_OP_BITCAST || (value->flags & IR_ZERO_INDICES));
}

IrValueId arc_previous_non_noop(const IrFunction *function, IrValueId instruction)
{
    do {
        instruction = ir_value(function, instruction)->previous;
    } while (instruction != IR_NO_VALUE && arc_is_noop(ir_value(function, instruction)));
    return instruction;
}

bool arc_follows_debug_call(const ArcRun *run, IrValueId instruction)
{
    return (arc_value(run, instruction)->flags & IR_AFTER_DEBUG_RECORD) && !arc_follows(run, ARC_RULE_DEBUG_RECORDS);
}

bool arc_debug_call_precedes(const ArcRun *run, IrValueId instruction)
{
    while (!arc_follows_debug_call(run, instruction)) {
        instruction = arc_value(run, instruction)->previous;
        if (instruction == IR_NO_VALUE || !arc_is_noop(arc_value(run, instruction)))
            return false;
    }
    return true;
}

bool arc_are_equivalent_phis(const IrFunction *function, IrValueId a, IrValueId b)
{
    const IrValue *first = ir_value(function, a);
    const IrValue *second = ir_value(function, b);
    if (first->opcode != IR_OP_PHI || second->opcode != IR_OP_PHI || first->block != second->block)
        return false;
    for (guint i = 0; i < first->n_operands; i++) {
        const IrUse *entry = ir_use(function, ir_operand_use(function, a, i));
        IrValueId other = ir_incoming_value(function, b, entry->incoming);
        if (arc_strip_casts(function, entry->value) != arc_strip_casts(function, other))
            return false;
    }
    return true;
}

void arc_find_equivalent_phis(const IrFunction *function, IrValueId value, GArray *found)
{
    if (ir_value(function, value)->opcode != IR_OP_PHI)
        return;
    IR_FOR_INSTRUCTIONS (function, ir_value(function, value)->block, other) {
        if (ir_value(function, other)->opcode != IR_OP_PHI)
            break;
        if (other != value && arc_are_equivalent_phis(function, value, other))
            g_array_append_val(found, other);
    }
}

bool arc_is_constant_variable(const IrModule *module, const IrValue *value)
{
    return value->kind == IR_VARIABLE && (ir_symbol(module, value->symbol)->flags & IR_SYMBOL_CONSTANT);
}

// The runtime's own tables hold no reference-counted pointers. Selector references are not among them.
static bool is_runtime_table(const IrModule *module, const IrSymbol *variable)
{
    static const char *const sections[] = {"__message_refs", "__objc_classrefs", "__objc_superrefs", "__objc_methname",
                                           "__cstring"};
    const char *section = ir_text(module, variable->section);
    for (guint i = 0; *section && i < G_N_ELEMENTS(sections); i++)
        if (strstr(section, sections[i]))
            return true;
    return g_str_has_prefix(ir_text(module, variable->name), "\01l_objc_msgSend_fixup_");
}

bool arc_is_identified(const IrModule *module, const IrFunction *function, IrValueId value)
{
    const IrValue *object = ir_value(function, value);
    if (object->opcode != IR_OP_LOAD)
        return ir_is_call_or_invoke(object) || object->kind == IR_PARAMETER || ir_is_constant(object) ||
               object->opcode == IR_OP_ALLOCA;
    const IrValue *address = ir_value(function, arc_argument_root(function, value));
    return arc_is_constant_variable(module, address) ||
           (address->kind == IR_VARIABLE && is_runtime_table(module, ir_symbol(module, address->symbol)));
}
