// Values and blocks by name.
#include "core/explain/text/pretty-private.h"

#include "core/ir/print.h"

#include <string.h>

enum { LONGEST_CONSTANT = 48 };

char *pretty_unquote(const char *spelled)
{
    if (*spelled != '"')
        return g_strdup(spelled);
    GString *out = g_string_new(NULL);
    for (const char *at = spelled + 1; *at && *at != '"'; at++) {
        if (at[0] == '\\' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            g_string_append_c(out, (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])));
            at += 2;
        } else {
            at += at[0] == '\\' && at[1] == '\\';
            g_string_append_c(out, *at);
        }
    }
    return g_string_free(out, FALSE);
}

// Quotes stay only where the name could be taken for several words.
static void append_spelled(GString *out, const char *spelled)
{
    g_autofree char *bytes = pretty_unquote(spelled);
    const char *quote = strpbrk(bytes, " ,()[]") ? "\"" : "";
    g_string_append(out, quote);
    pretty_append_bytes(out, bytes, strlen(bytes));
    g_string_append(out, quote);
}

void pretty_append_ir_name(const PrettyPrinter *readable, IrValueId value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ir_print_name(name, readable->module, readable->function, value);
    if (name->str[0] == '%' || name->str[0] == '@') {
        g_string_append_c(readable->out, name->str[0]);
        append_spelled(readable->out, name->str + 1);
        return;
    }
    pretty_append_bytes(readable->out, name->str, MIN(name->len, LONGEST_CONSTANT));
    if (name->len > LONGEST_CONSTANT)
        g_string_append(readable->out, "…");
}

// LLVM writes 1.5 as 1.500000e+00, and in hexadecimal what six digits cannot hold.
static bool append_real(GString *out, const char *spelled)
{
    char *end = NULL;
    union {
        guint64 bits;
        double real;
    } number;
    if (g_str_has_prefix(spelled, "0x"))
        number.bits = g_ascii_strtoull(spelled, &end, 16);
    else
        number.real = g_ascii_strtod(spelled, &end);
    if (*end || !strpbrk(spelled, "x."))
        return false;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%g", number.real));
    if (!strpbrk(text, ".en"))
        g_string_append(out, ".0");
    return true;
}

void pretty_append_constant(const PrettyPrinter *readable, IrValueId id)
{
    const IrValue *value = ir_value(readable->function, id);
    const char *name = pretty_symbol_name(readable->module, value->symbol);
    if (pretty_append_literal(readable, id))
        return;
    if (value->kind == IR_DATA && append_real(readable->out, ir_text(readable->module, value->name)))
        return;
    if (value->kind == IR_NULL) {
        g_string_append(readable->out, "nil");
    } else if (value->kind == IR_FUNCTION && *name) {
        g_string_append_c(readable->out, '@');
        pretty_append_callee(readable->out, readable->module, value->symbol);
    } else {
        pretty_append_ir_name(readable, id);
    }
}

bool pretty_append_ivar(const PrettyPrinter *readable, IrValueId address)
{
    g_autofree char *ivar = pretty_ivar_at_address(readable, address);
    if (!ivar)
        return false;
    pretty_append_constant(readable, ir_operand(readable->function, address, 0));
    g_string_append_printf(readable->out, "->%s", ivar);
    return true;
}

void pretty_append_value(const PrettyPrinter *readable, const char *before, IrValueId value)
{
    g_string_append(readable->out, before);
    gsize start = readable->out->len;
    g_autofree char *offset_of = pretty_ivar_at_offset(readable, value);
    if (offset_of)
        g_string_append_printf(readable->out, "offsetof(%s)", offset_of);
    else if (readable->source)
        pretty_append_source_value(readable, value);
    else if (pretty_append_ivar(readable, value))
        g_string_insert_c(readable->out, (gssize)start, '&');
    else
        pretty_append_constant(readable, value);
}

char *explain_value_name(const IrModule *module, const IrFunction *function, IrValueId value)
{
    PrettyPrinter readable = {.module = module, .function = function, .out = g_string_new(NULL)};
    pretty_append_value(&readable, "", value);
    return g_string_free(readable.out, FALSE);
}

char *explain_block_name(const IrModule *module, const IrFunction *function, IrBlockId block)
{
    g_autoptr(GString) spelled = g_string_new(NULL);
    ir_print_block_name(spelled, module, function, block);
    g_autofree char *bytes = pretty_unquote(spelled->str);
    GString *out = g_string_new(NULL);
    pretty_append_bytes(out, bytes, strlen(bytes));
    return g_string_free(out, FALSE);
}
