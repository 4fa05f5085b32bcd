// Values as the source has them: by their variable, or else by the expression that gives them.
#include "core/explain/text/pretty-private.h"

#include <string.h>

enum {
    DEEPEST_EXPRESSION = 4,
    LONGEST_EXPRESSION = 48, // in bytes, as is the next
    LONGEST_OPERAND = 30,
    MOST_ARGUMENTS = 6, // of a call within an expression, which bounds the work for one name
};

void pretty_append_operand(const PrettyPrinter *printer, const char *before, IrValueId user, guint index)
{
    pretty_append_value(printer, before, ir_operand(printer->function, user, index));
}

void pretty_append_text(const PrettyPrinter *printer, const char *text)
{
    pretty_append_bytes(printer->out, text, strlen(text));
}

bool pretty_has_ir_name(const PrettyPrinter *printer, IrValueId id, const char *prefix)
{
    return g_str_has_prefix(ir_text(printer->module, ir_value(printer->function, id)->name), prefix);
}

// Clang adds endings such as .addr.
bool pretty_append_ir_stem(const PrettyPrinter *printer, const IrValue *value)
{
    static const char *const temporaries[] = {"tmp", "ref",    "agg",      "temp", "retval",
                                              "exn", "coerce", "indirect", "icr",  NULL};
    const char *name = ir_text(printer->module, value->name);
    if (name[0] != '%' || !(g_ascii_isalpha(name[1]) || name[1] == '_'))
        return false;
    g_autofree char *stem = g_strndup(name + 1, strcspn(name + 1, ".-"));
    g_autofree char *word = g_strndup(stem, strcspn(stem, G_CSET_DIGITS));
    if (value->kind != IR_PARAMETER && g_strv_contains(temporaries, word))
        return false;
    pretty_append_text(printer, stem);
    return true;
}

static const char *collection_literal(const PrettyPrinter *printer, IrValueId call)
{
    const IrFunction *function = printer->function;
    for (guint i = 0; i < MIN(ir_value(function, call)->n_arguments, MOST_ARGUMENTS); i++) {
        if (!pretty_is_literal_buffer(printer, ir_operand(function, call, i)))
            continue;
        if (explain_calls(printer->module, printer->function, call, "* arrayWithObjects:count:]"))
            return "@[…]";
        if (explain_calls(printer->module, printer->function, call, "* dictionaryWithObjects:forKeys:count:]"))
            return "@{…}";
    }
    return NULL;
}

// Leaves out first the arguments and then the receiver, until the call is short enough.
static void append_call(const PrettyPrinter *printer, IrValueId call)
{
    gsize start = printer->out->len, longest = printer->depth > 1 ? LONGEST_OPERAND : LONGEST_EXPRESSION;
    bool is_small = ir_value(printer->function, call)->n_arguments <= MOST_ARGUMENTS;
    pretty_append_call(printer, call, is_small ? PRETTY_ARGUMENTS_SHOWN : PRETTY_ARGUMENTS_ELIDED);
    if (printer->out->len - start <= longest)
        return;
    g_string_truncate(printer->out, start);
    pretty_append_call(printer, call, PRETTY_ARGUMENTS_ELIDED);
    if (printer->out->len - start <= longest || printer->out->str[start] != '[')
        return;
    g_autofree char *callee = explain_callee(printer->module, printer->function, call);
    const char *receiver_end = printer->out->str + printer->out->len - (strlen(callee) - strlen("[…"));
    if (receiver_end - (printer->out->str + start) > LONGEST_OPERAND / 2 && receiver_end[-1] == ']')
        g_string_append(g_string_truncate(printer->out, start), callee);
}

// A cleanup that runs only on some paths gets its address through a phi, which is undefined on the others.
static IrValueId defined_input(const IrFunction *function, IrValueId id)
{
    if (ir_value(function, id)->opcode != IR_OP_PHI || ir_value(function, id)->n_operands != 2)
        return id;
    IrValueId first = ir_operand(function, id, 0), second = ir_operand(function, id, 1);
    return ir_value(function, first)->kind == IR_UNDEF    ? second
           : ir_value(function, second)->kind == IR_UNDEF ? first
                                                          : id;
}

static void append_load(const PrettyPrinter *printer, IrValueId address)
{
    address = defined_input(printer->function, address);
    bool is_capture = explain_is_capture(printer->module, printer->function, address);
    IrValueId captured = is_capture ? explain_stored_value(printer->function, address) : IR_NO_VALUE;
    if (captured != IR_NO_VALUE)
        pretty_append_value(printer, "", captured);
    else
        pretty_append_source_place(printer, address);
}

static void append_address(const PrettyPrinter *printer, IrValueId address)
{
    gsize start = printer->out->len;
    pretty_append_source_place(printer, address);
    if (!explain_is_description(printer->out->str + start))
        g_string_insert_c(printer->out, (gssize)start, '&');
}

static void append_constant(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    bool is_named = *pretty_symbol_name(printer->module, value->symbol);
    if (value->kind == IR_FUNCTION && is_named)
        pretty_append_callee(printer->out, printer->module, value->symbol);
    else if ((value->kind == IR_VARIABLE && is_named) || value->opcode == IR_OP_GEP)
        append_address(printer, id);
    else if (value->opcode == IR_OP_INTTOPTR)
        pretty_append_operand(printer, "(void *)", id, 0);
    else if (value->kind == IR_INTEGER && value->number == G_MAXINT64)
        g_string_append(printer->out, PRETTY_NOT_FOUND);
    else
        pretty_append_constant(printer, id);
}

void pretty_append_expression(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    bool copies_block = value->runtime == IR_RUNTIME_RETAIN_BLOCK && value->n_arguments > 0;
    bool is_call = ir_has_callee(value) && !copies_block;
    if (value->opcode == IR_OP_LOAD ||
        ((value->runtime == IR_RUNTIME_LOAD_WEAK || value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED) &&
         value->n_arguments > 0)) {
        append_load(printer, ir_operand(printer->function, id, 0));
    } else if (value->runtime == IR_RUNTIME_POOL_PUSH) {
        g_string_append(printer->out, "the pool");
    } else if (is_call && collection_literal(printer, id)) {
        g_string_append(printer->out, collection_literal(printer, id));
    } else if (is_call) {
        append_call(printer, id);
    } else if (value->opcode == IR_OP_PHI || value->opcode == IR_OP_SELECT) {
        pretty_append_merge(printer, id);
    } else if (pretty_is_stack_block(printer, id)) {
        pretty_append_stack_block(printer, id);
    } else if (value->opcode == IR_OP_ALLOCA || value->opcode == IR_OP_GEP) {
        append_address(printer, id);
    } else if (ir_is_pad(value)) {
        g_string_append(printer->out, "the exception");
    } else if (pretty_has_operator(printer, value)) {
        g_string_append_c(printer->out, '(');
        pretty_append_condition(printer, id, true);
        g_string_append_c(printer->out, ')');
    } else if (value->n_operands == 1 || copies_block) {
        pretty_append_operand(printer, "", id, 0);
    } else {
        g_string_append(printer->out, "a value");
    }
}

static void append_parameter(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const char *name = pretty_symbol_name(printer->module, function->info.symbol);
    if ((pretty_is_first_parameter(function, id) && pretty_is_block_body(printer->module, function->info.symbol)) ||
        g_str_has_prefix(name, "__copy_helper_block_") || g_str_has_prefix(name, "__destroy_helper_block_"))
        g_string_append(printer->out, "the block");
    else if (g_str_has_prefix(name, "__Block_byref_object_"))
        g_string_append(printer->out, "the variable's storage");
    else if (!pretty_append_ir_stem(printer, ir_value(function, id)))
        g_string_append_printf(printer->out, "argument %u", id - function->info.n_loaded + 1);
}

void pretty_append_source_value(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    for (guint i = 0; i < PRETTY_MOST_USES && ir_forwards_object(ir_value(function, id)); i++)
        id = ir_operand(function, id, 0);
    const IrValue *value = ir_value(function, id);
    PrettyPrinter inner = *printer;
    inner.depth++;
    if (value->role == IR_ROLE_VALUE)
        pretty_append_text(printer, ir_text(printer->module, value->variable));
    else if (value->kind == IR_PARAMETER)
        append_parameter(printer, id);
    else if (pretty_append_literal(printer, id))
        return;
    else if (value->kind != IR_INSTRUCTION)
        append_constant(printer, id);
    else if (inner.depth > DEEPEST_EXPRESSION)
        g_string_append(printer->out, "…");
    else
        pretty_append_expression(&inner, id);
}

bool explain_is_description(const char *name)
{
    return g_str_has_prefix(name, "the ") || g_str_has_prefix(name, "a ") || g_str_has_prefix(name, "an ") ||
           g_str_has_prefix(name, "argument ") || g_str_has_prefix(name, "one of ");
}
