// Recognises the fields of a block: a header that nobody wrote, its code, and then what it captures.
#include "core/explain/text/pretty-private.h"

#include <string.h>

enum {
    FLAGS_OFFSET = 8,
    RESERVED_OFFSET = 12,
    CODE_OFFSET = 16,
    DESCRIPTOR_OFFSET = 24,
    CAPTURES_OFFSET = 32,
    CAPTURE_SIZE = 8,
    MOST_USES = 128, // an alloca with more is not searched
};

bool pretty_is_stack_block(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    if (ir_value(function, id)->opcode != IR_OP_ALLOCA)
        return false;
    guint seen = 0;
    IR_FOR_USES (function, id, use) {
        IrValueId user = ir_use(function, use)->user;
        if (++seen > MOST_USES)
            break;
        if (ir_value(function, user)->opcode != IR_OP_STORE)
            continue;
        IrSymbolId stored = ir_value(function, ir_operand(function, user, 0))->symbol;
        // One that does not escape has the class of a global block, so that it is never copied.
        const char *class = pretty_symbol_name(printer->module, stored);
        if (g_str_equal(class, "_NSConcreteStackBlock") || g_str_equal(class, "_NSConcreteGlobalBlock"))
            return true;
    }
    return false;
}

void pretty_append_stack_block(const PrettyPrinter *printer, IrValueId slot)
{
    const IrFunction *function = printer->function;
    IR_FOR_USES (function, slot, use) {
        IrValueId field = ir_use(function, use)->user;
        if (ir_value(function, field)->opcode != IR_OP_GEP || ir_value(function, field)->number != CODE_OFFSET)
            continue;
        IrValueId code = explain_stored_value(function, field);
        if (code != IR_NO_VALUE && pretty_append_literal(printer, code))
            return;
    }
    g_string_append(printer->out, "^{block}");
}

bool explain_is_capture(const IrModule *module, const IrFunction *function, IrValueId address)
{
    const IrValue *field = ir_value(function, address);
    return field->opcode == IR_OP_GEP && field->number >= CAPTURES_OFFSET &&
           pretty_is_stack_block(&(PrettyPrinter){.module = module, .function = function},
                                 ir_operand(function, address, 0));
}

// A block's code takes the block first.
bool pretty_calls_block(const IrFunction *function, IrValueId call)
{
    if (call == IR_NO_VALUE || !ir_has_callee(ir_value(function, call)) || ir_value(function, call)->n_arguments == 0)
        return false;
    IrValueId code = ir_callee(function, call);
    if (code == IR_NO_VALUE || ir_value(function, code)->opcode != IR_OP_LOAD)
        return false;
    IrValueId field = ir_operand(function, code, 0);
    return ir_value(function, field)->opcode == IR_OP_GEP && ir_value(function, field)->number == CODE_OFFSET &&
           ir_operand(function, field, 0) == ir_operand(function, call, 0);
}

static IrValueId newest_user(const IrFunction *function, IrValueId id)
{
    if (id == IR_NO_VALUE || !ir_is_used(function, id))
        return IR_NO_VALUE;
    return ir_use(function, ir_value(function, id)->first_use)->user;
}

static bool is_called_code(const IrFunction *function, IrValueId load)
{
    IrValueId call = newest_user(function, load);
    return pretty_calls_block(function, call) && ir_callee(function, call) == load;
}

char *pretty_block_field(const PrettyPrinter *printer, IrValueId address)
{
    static const char *const header[CAPTURES_OFFSET] = {
        [FLAGS_OFFSET] = "flags",
        [RESERVED_OFFSET] = "reserved",
        [CODE_OFFSET] = "code",
        [DESCRIPTOR_OFFSET] = "descriptor",
    };
    const IrFunction *function = printer->function;
    IrValueId base = ir_operand(function, address, 0);
    gint64 offset = ir_value(function, address)->number;
    bool is_own =
        pretty_is_first_parameter(function, base) && pretty_is_block_body(printer->module, function->info.symbol);
    if (offset <= 0 ||
        !(is_own || pretty_is_stack_block(printer, base) || is_called_code(function, newest_user(function, address))))
        return NULL;
    if (offset < CAPTURES_OFFSET)
        return g_strdup(header[offset]);
    if (offset % CAPTURE_SIZE != 0)
        return NULL;
    return g_strdup_printf("capture%" G_GINT64_FORMAT, (offset - CAPTURES_OFFSET) / CAPTURE_SIZE + 1);
}

bool pretty_is_block_plumbing(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    if (ir_value(function, id)->opcode != IR_OP_STORE)
        return is_called_code(function, id);
    IrValueId address = ir_operand(function, id, 1);
    const IrValue *field = ir_value(function, address);
    if (!ir_is_constant(ir_value(function, ir_operand(function, id, 0))))
        return false;
    if (field->opcode != IR_OP_GEP)
        return pretty_is_stack_block(printer, address);
    return field->number < CAPTURES_OFFSET && field->number != CODE_OFFSET &&
           pretty_is_stack_block(printer, ir_operand(function, address, 0));
}
