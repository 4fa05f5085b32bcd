// What an address points to, as the source has it: a variable, an ivar, a capture or a part of one.
#include "core/explain/text/pretty-private.h"

#include <string.h>

enum {
    POINTER_SIZE = 8,
    // The fields of a __block variable's box.
    BYREF_FORWARDING = 8,
    BYREF_HELPERS = 24,
    BYREF_OBJECT = 40,
};

static bool is_field(const IrFunction *function, IrValueId id, gint64 offset)
{
    return ir_value(function, id)->opcode == IR_OP_GEP && ir_value(function, id)->number == offset;
}

// The box of the __block variable that `address` is in, or IR_NO_VALUE.
static IrValueId byref_box(const PrettyPrinter *printer, IrValueId address)
{
    const IrFunction *function = printer->function;
    // A variable that is no object needs no helpers, and stands where they would.
    if (!is_field(function, address, BYREF_OBJECT) &&
        (!is_field(function, address, BYREF_HELPERS) || pretty_has_ir_name(printer, address, "%byref")))
        return IR_NO_VALUE;
    IrValueId base = ir_operand(function, address, 0);
    if (ir_value(function, base)->opcode == IR_OP_ALLOCA)
        return strstr(ir_text(printer->module, ir_value(function, base)->text), "__block_byref") ? base : IR_NO_VALUE;
    if (ir_value(function, base)->opcode != IR_OP_LOAD ||
        !is_field(function, ir_operand(function, base, 0), BYREF_FORWARDING))
        return IR_NO_VALUE;
    IrValueId box = ir_operand(function, ir_operand(function, base, 0), 0);
    const IrValue *value = ir_value(function, box);
    if (value->opcode == IR_OP_LOAD && ir_value(function, ir_operand(function, box, 0))->role == IR_ROLE_ADDRESS)
        return ir_operand(function, box, 0);
    return value->opcode == IR_OP_ALLOCA ? box : IR_NO_VALUE;
}

bool explain_is_block_variable(const IrModule *module, const IrFunction *function, IrValueId address)
{
    return byref_box(&(PrettyPrinter){.module = module, .function = function}, address) != IR_NO_VALUE;
}

IrValueId explain_stored_value(const IrFunction *function, IrValueId address)
{
    guint seen = 0;
    IR_FOR_USES (function, address, use) {
        IrValueId user = ir_use(function, use)->user;
        if (ir_value(function, user)->opcode == IR_OP_STORE && ir_operand(function, user, 1) == address)
            return ir_operand(function, user, 0);
        if (++seen == PRETTY_MOST_USES)
            break;
    }
    return IR_NO_VALUE;
}

static void append_field(const PrettyPrinter *printer, IrValueId address, const char *field)
{
    IrValueId base = ir_operand(printer->function, address, 0);
    if (!pretty_is_self(printer, base)) {
        pretty_append_value(printer, "", base);
        g_string_append(printer->out, "->");
    } else if (pretty_is_block_body(printer->module, printer->function->info.symbol)) {
        g_string_append(printer->out, "block->");
    }
    g_string_append(printer->out, field);
}

// A call that takes the address first and matches a pattern, or IR_NO_VALUE.
static IrValueId call_on(const PrettyPrinter *printer, IrValueId address, const char *pattern)
{
    guint seen = 0;
    IR_FOR_USES (printer->function, address, use) {
        IrValueId user = ir_use(printer->function, use)->user;
        if (ir_operand(printer->function, user, 0) == address &&
            explain_calls(printer->module, printer->function, user, pattern))
            return user;
        if (++seen == PRETTY_MOST_USES)
            break;
    }
    return IR_NO_VALUE;
}

static bool append_place(const PrettyPrinter *printer, IrValueId address);

// A block's weak capture is copied from the variable, and has its name.
static bool append_weak_capture(const PrettyPrinter *printer, IrValueId address)
{
    const IrFunction *function = printer->function;
    IrValueId copy =
        explain_is_capture(printer->module, function, address) ? call_on(printer, address, "copyWeak") : IR_NO_VALUE;
    if (copy == IR_NO_VALUE || ir_value(function, copy)->n_arguments != 2)
        return false;
    IrValueId variable = ir_operand(function, copy, 1);
    gsize start = printer->out->len;
    append_field(printer, address, "");
    if ((ir_value(function, variable)->opcode == IR_OP_ALLOCA ||
         ir_value(function, variable)->role == IR_ROLE_ADDRESS) &&
        append_place(printer, variable))
        return true;
    g_string_truncate(printer->out, start);
    return false;
}

// A message to super takes its receiver and a class in a stack slot.
static bool append_super_field(const PrettyPrinter *printer, IrValueId address)
{
    bool is_class = is_field(printer->function, address, POINTER_SIZE);
    IrValueId slot = is_class ? ir_operand(printer->function, address, 0) : address;
    bool is_super = ir_value(printer->function, slot)->opcode == IR_OP_ALLOCA &&
                    (pretty_has_ir_name(printer, slot, "%objc_super") ||
                     call_on(printer, slot, "objc_msg_lookup_super()") != IR_NO_VALUE);
    if (is_super)
        g_string_append(printer->out, is_class ? "super.class" : "super.receiver");
    return is_super;
}

// Appends the variable, ivar or field at an address, if it has a name.
static bool append_place(const PrettyPrinter *printer, IrValueId address)
{
    const IrFunction *function = printer->function;
    if (byref_box(printer, address) != IR_NO_VALUE)
        address = byref_box(printer, address);
    const IrValue *value = ir_value(function, address);
    g_autofree char *ivar = pretty_ivar_at_address(printer, address);
    const char *global = value->kind == IR_VARIABLE ? pretty_symbol_name(printer->module, value->symbol) : "";
    if (value->role == IR_ROLE_ADDRESS)
        pretty_append_text(printer, ir_text(printer->module, value->variable));
    else if (append_weak_capture(printer, address) || append_super_field(printer, address))
        return true;
    else if (ivar)
        append_field(printer, address, ivar);
    else if (*global) // a static local is function.name
        pretty_append_text(printer, strchr(global, '.') && g_ascii_isalpha(strrchr(global, '.')[1])
                                        ? strrchr(global, '.') + 1
                                        : global);
    else
        return value->opcode == IR_OP_ALLOCA && !pretty_is_stack_block(printer, address) &&
               pretty_append_ir_stem(printer, value);
    return true;
}

// Clang builds an array or a dictionary literal from buffers that it calls `objects` and `keys`.
bool pretty_is_literal_buffer(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *slot = ir_value(printer->function, id);
    return slot->opcode == IR_OP_ALLOCA && slot->role == IR_ROLE_NONE &&
           (pretty_has_ir_name(printer, id, "%objects") || pretty_has_ir_name(printer, id, "%keys"));
}

// The IR keeps a distance in bytes, and does not say whether that leads to a field or to an element.
static void append_part(const PrettyPrinter *printer, IrValueId address)
{
    const IrFunction *function = printer->function;
    const IrValue *gep = ir_value(function, address);
    IrValueId base = ir_operand(function, address, 0);
    gsize start = printer->out->len;
    if (!append_place(printer, base))
        pretty_append_value(printer, "", base);
    if (printer->out->str[start] == '&')
        g_string_erase(printer->out, (gssize)start, 1);
    bool is_fixed = ir_is_constant(ir_value(function, ir_operand(function, address, gep->n_operands - 1)));
    if (is_fixed && pretty_is_literal_buffer(printer, base))
        g_string_append_printf(printer->out, "[%" G_GINT64_FORMAT "]", gep->number / POINTER_SIZE);
    else if (is_fixed)
        g_string_insert(printer->out, (gssize)start, "a part of ");
    else if (explain_is_description(printer->out->str + start))
        g_string_insert(printer->out, (gssize)start, "an element of ");
    else
        g_string_append(printer->out, "[…]");
}

void pretty_append_source_place(const PrettyPrinter *printer, IrValueId address)
{
    const IrValue *value = ir_value(printer->function, address);
    if (append_place(printer, address)) {
        g_string_append(printer->out, pretty_is_literal_buffer(printer, address) ? "[0]" : "");
    } else if (value->opcode == IR_OP_ALLOCA) {
        g_string_append(printer->out, "a temporary");
    } else if (value->opcode == IR_OP_GEP && value->n_operands > 0) {
        append_part(printer, address);
    } else {
        gsize start = printer->out->len;
        pretty_append_value(printer, "", address);
        if (printer->out->str[start] == '&')
            g_string_erase(printer->out, (gssize)start, 1);
        else
            g_string_insert(printer->out, (gssize)start,
                            explain_is_description(printer->out->str + start) ? "the target of " : "*");
    }
}
