// Whole instructions, without types and attributes.
#include "core/explain/text/pretty-private.h"

#include "core/ir/print.h"

#include <string.h>

enum { LONGEST_MENTION = 64 };

// The loaded text from the opcode on.
static const char *operation_text(const PrettyPrinter *printer, const IrValue *value)
{
    const char *text = ir_text(printer->module, value->text);
    return value->name == IR_NO_TEXT ? text : text + strlen(ir_text(printer->module, value->name)) + strlen(" = ");
}

static bool is_modifier(const char *word)
{
    static const char *const modifiers[] = {"samesign ", "volatile ", "fast ",     "nnan ", "ninf ",
                                            "nsz ",      "arcp ",     "contract ", "afn ",  "reassoc "};
    for (guint i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (g_str_has_prefix(word, modifiers[i]))
            return true;
    return false;
}

// The word that says which comparison or atomic operation it is.
static const char *variant_word(const char *text)
{
    do {
        text = strchr(text, ' ') + 1;
    } while (is_modifier(text));
    return text;
}

const char *pretty_operator_word(const PrettyPrinter *printer, const IrValue *value)
{
    const char *text = operation_text(printer, value);
    return value->opcode == IR_OP_ICMP || g_str_has_prefix(text, "fcmp ") ? variant_word(text) : text;
}

static void append_word(GString *out, const char *text)
{
    g_string_append_len(out, text, (gssize)strcspn(text, " ,\n"));
}

static void append_operands(const PrettyPrinter *printer, IrValueId id)
{
    for (guint i = 0; i < ir_value(printer->function, id)->n_operands; i++)
        pretty_append_value(printer, i ? ", " : " ", ir_operand(printer->function, id, i));
}

// The numbers that end an extractvalue or insertvalue, which are not operands.
static void append_field_indices(GString *out, const char *text)
{
    const char *end = strstr(text, ", !");
    end = end ? end : text + strlen(text);
    const char *start = end;
    for (const char *at = end; at > text && strchr(", " G_CSET_DIGITS, at[-1]); at--)
        if (at[-1] == ',')
            start = at - 1;
    g_string_append_len(out, start, end - start);
}

void pretty_append_generic(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    const char *text = operation_text(printer, value);
    append_word(printer->out, value->form == IR_FORM_BRANCH ? "br" : text);
    if (value->opcode == IR_OP_ICMP || value->opcode == IR_OP_ATOMICRMW || g_str_has_prefix(text, "fcmp ")) {
        g_string_append_c(printer->out, ' ');
        append_word(printer->out, variant_word(text));
    }
    if (value->opcode != IR_OP_ALLOCA || (value->flags & IR_UNKNOWN_SIZE))
        append_operands(printer, id);
    if (value->opcode == IR_OP_EXTRACTVALUE || value->opcode == IR_OP_INSERTVALUE)
        append_field_indices(printer->out, text);
}

static void append_comparison(const PrettyPrinter *printer, IrValueId id)
{
    static const char *const signs[][2] = {{"eq ", " == "},  {"ne ", " != "}, {"slt ", " < "},
                                           {"sle ", " <= "}, {"sgt ", " > "}, {"sge ", " >= "}};
    const char *predicate = variant_word(operation_text(printer, ir_value(printer->function, id)));
    for (guint i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (g_str_has_prefix(predicate, signs[i][0])) {
            pretty_append_value(printer, "", ir_operand(printer->function, id, 0));
            pretty_append_value(printer, signs[i][1], ir_operand(printer->function, id, 1));
            return;
        }
    }
    pretty_append_generic(printer, id);
}

static void append_address(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const IrValue *gep = ir_value(function, id);
    if (gep->flags & IR_UNKNOWN_SIZE) {
        pretty_append_generic(printer, id);
        return;
    }
    pretty_append_value(printer, "", ir_operand(function, id, 0));
    gsize bare = printer->out->len;
    for (guint i = 1; i < gep->n_operands; i++) {
        const IrUse *index = ir_use(function, ir_operand_use(function, id, i));
        if (index->stride != 0)
            pretty_append_value(printer, " + ", index->value);
        if (index->stride > 1)
            g_string_append_printf(printer->out, " * %d", index->stride);
    }
    if (gep->number != 0 || printer->out->len == bare)
        g_string_append_printf(printer->out, " %c %" G_GUINT64_FORMAT, gep->number < 0 ? '-' : '+',
                               gep->number < 0 ? -(guint64)gep->number : (guint64)gep->number);
}

static void append_access(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const IrValue *access = ir_value(function, id);
    g_string_append(printer->out, access->flags & IR_VOLATILE ? "volatile " : "");
    g_string_append(printer->out, access->flags & IR_ATOMIC ? "atomic " : "");
    if (access->form == IR_FORM_TRAP_STORE) {
        pretty_append_value(printer, "store true to ", ir_operand(function, id, 1));
    } else if (access->opcode == IR_OP_LOAD) {
        if (!pretty_append_ivar(printer, ir_operand(function, id, 0)))
            pretty_append_value(printer, "load ", ir_operand(function, id, 0));
    } else if (pretty_append_ivar(printer, ir_operand(function, id, 1))) {
        pretty_append_value(printer, " = ", ir_operand(function, id, 0));
    } else {
        pretty_append_value(printer, "store ", ir_operand(function, id, 0));
        pretty_append_value(printer, " to ", ir_operand(function, id, 1));
    }
}

static void append_phi(const PrettyPrinter *printer, IrValueId id)
{
    // A phi after a large switch is evidence for a call in each case.
    enum { MAX_INCOMING = 16 };
    guint count = ir_value(printer->function, id)->n_operands;
    g_string_append(printer->out, "phi");
    for (guint i = 0; i < MIN(count, MAX_INCOMING); i++) {
        const IrUse *use = ir_use(printer->function, ir_operand_use(printer->function, id, i));
        g_autofree char *block = explain_block_name(printer->module, printer->function, use->incoming);
        bool repeats = i > 0 && use->value == ir_operand(printer->function, id, i - 1);
        if (!repeats)
            pretty_append_value(printer, i ? ", " : " ", use->value);
        g_string_append_printf(printer->out, repeats ? " or %s" : " from %s", block);
    }
    if (count > MAX_INCOMING)
        g_string_append_printf(printer->out, ", and %u more", count - MAX_INCOMING);
}

// Its uses show what it stands for instead of its name.
static bool stands_for_something(const PrettyPrinter *printer, IrValueId id)
{
    if (ir_value(printer->function, id)->type == IR_TYPE_VOID)
        return false;
    g_autofree char *name = explain_value_name(printer->module, printer->function, id);
    return name[0] != '%';
}

static void append_operation(const PrettyPrinter *printer, IrValueId id, PrettyArguments arguments)
{
    const IrValue *value = ir_value(printer->function, id);
    if (value->form == IR_FORM_TEXT) {
        const char *text = ir_text(printer->module, value->text);
        pretty_append_bytes(printer->out, text, strcspn(text, "\n"));
    } else if (ir_has_callee(value)) {
        pretty_append_call(printer, id, arguments);
    } else if (stands_for_something(printer, id)) {
        pretty_append_value(printer, "", id);
    } else if (value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE) {
        append_access(printer, id);
    } else if (value->opcode == IR_OP_GEP) {
        append_address(printer, id);
    } else if (value->opcode == IR_OP_ICMP) {
        append_comparison(printer, id);
    } else if (value->opcode == IR_OP_PHI) {
        append_phi(printer, id);
    } else {
        pretty_append_generic(printer, id);
    }
}

// Judged on the function as loaded too, so that a line does not change when its users go.
static bool shows_result(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    if (value->type == IR_TYPE_VOID)
        return false;
    if (!ir_has_callee(value) || (value->flags & IR_ATTACHED_CALL) || ir_is_used(printer->function, id))
        return true;
    IrFunctionId loaded = ir_symbol(printer->module, printer->function->info.symbol)->body;
    return value->form == IR_FORM_LOADED && ir_is_used(ir_module_function(printer->module, loaded), id);
}

void pretty_append_attached(const PrettyPrinter *printer, const IrValue *call)
{
    if (!(call->flags & IR_ATTACHED_CALL))
        return;
    if (call->attached_runtime != IR_RUNTIME_NONE)
        g_string_append(printer->out, pretty_runtime_name(call->attached_runtime));
    else
        pretty_append_callee(printer->out, printer->module, ir_value(printer->function, call->attached)->symbol);
    g_string_append_c(printer->out, ' ');
}

void pretty_append_qualifiers(const PrettyPrinter *printer, const IrValue *call)
{
    if (call->flags & IR_IMPLIED)
        g_string_append(printer->out, " (implied)");
    if (call->runtime == IR_RUNTIME_RELEASE && call->imprecise == IR_NO_NODE)
        g_string_append(printer->out, " (precise)");
}

char *explain_instruction(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    PrettyPrinter printer = {.module = module, .function = function, .out = g_string_new(NULL)};
    const IrValue *value = ir_value(function, instruction);
    if (shows_result(&printer, instruction)) {
        pretty_append_ir_name(&printer, instruction);
        g_string_append(printer.out, " = ");
    }
    pretty_append_attached(&printer, value);
    if (value->opcode == IR_OP_INVOKE)
        g_string_append(printer.out, "invoke ");
    append_operation(&printer, instruction, PRETTY_ARGUMENTS_SHOWN);
    pretty_append_qualifiers(&printer, value);
    return g_string_free(printer.out, FALSE);
}

char *explain_mention(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    PrettyPrinter printer = {.module = module, .function = function, .out = g_string_new(NULL)};
    GString *out = printer.out;
    append_operation(&printer, instruction, PRETTY_ARGUMENTS_SHOWN);
    if (g_utf8_strlen(out->str, -1) > LONGEST_MENTION) {
        g_string_truncate(out, 0);
        append_operation(&printer, instruction, PRETTY_ARGUMENTS_ELIDED);
    }
    if (g_utf8_strlen(out->str, -1) > LONGEST_MENTION) {
        const char *ending = out->str[0] == '[' ? "…]" : "…";
        g_string_truncate(out, g_utf8_offset_to_pointer(out->str, LONGEST_MENTION - 2) - out->str);
        g_string_append(out, ending);
    }
    return g_string_free(out, FALSE);
}

char *explain_exact(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ir_print_instruction(text, module, function, instruction);
    GString *out = g_string_sized_new(text->len);
    for (const char *line = text->str; *line;) {
        gsize length = strcspn(line, "\n");
        g_string_append(out, out->len ? " " : "");
        pretty_append_bytes(out, line, length);
        line += length + strspn(line + length, "\n ");
    }
    return g_string_free(out, FALSE);
}

bool explain_is_implicit(const IrModule *module, const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    if (ir_has_callee(value))
        return value->runtime == IR_RUNTIME_NOOP_USE || value->intrinsic == IR_INTRINSIC_LIFETIME;
    PrettyPrinter printer = {.module = module, .function = function, .out = NULL};
    return stands_for_something(&printer, instruction) || pretty_is_block_plumbing(&printer, instruction);
}
