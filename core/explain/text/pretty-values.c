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

void pretty_append_ir_name(const PrettyPrinter *printer, IrValueId value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ir_print_name(name, printer->module, printer->function, value);
    if (name->str[0] == '%' || name->str[0] == '@') {
        g_string_append_c(printer->out, name->str[0]);
        append_spelled(printer->out, name->str + 1);
        return;
    }
    pretty_append_bytes(printer->out, name->str, MIN(name->len, LONGEST_CONSTANT));
    if (name->len > LONGEST_CONSTANT)
        g_string_append(printer->out, "…");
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

bool pretty_append_compared(GString *out, guint bits, gint64 number)
{
    static const char controls[] = "\t\n\r\\'", letters[] = "tnr\\'";
    if (bits == 64 && number == G_MAXINT64) {
        g_string_append(out, PRETTY_NOT_FOUND);
        return true;
    }
    if ((bits != 8 && bits != 16) || number <= 0 || number > '~')
        return false;
    const char *escaped = strchr(controls, (int)number);
    if (escaped)
        g_string_append_printf(out, "'\\%c'", letters[escaped - controls]);
    else if (number >= ' ')
        g_string_append_printf(out, "'%c'", (char)number);
    return escaped || number >= ' ';
}

void pretty_append_constant(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    const char *name = pretty_symbol_name(printer->module, value->symbol);
    if (pretty_append_literal(printer, id))
        return;
    if (value->kind == IR_DATA && append_real(printer->out, ir_text(printer->module, value->name)))
        return;
    if (value->kind == IR_NULL) {
        g_string_append(printer->out, "nil");
    } else if (value->kind == IR_FUNCTION && *name) {
        g_string_append_c(printer->out, '@');
        pretty_append_callee(printer->out, printer->module, value->symbol);
    } else {
        pretty_append_ir_name(printer, id);
    }
}

bool pretty_append_ivar(const PrettyPrinter *printer, IrValueId address)
{
    g_autofree char *ivar = pretty_ivar_at_address(printer, address);
    if (!ivar)
        return false;
    pretty_append_constant(printer, ir_operand(printer->function, address, 0));
    g_string_append_printf(printer->out, "->%s", ivar);
    return true;
}

void pretty_append_value(const PrettyPrinter *printer, const char *before, IrValueId value)
{
    g_string_append(printer->out, before);
    gsize start = printer->out->len;
    g_autofree char *offset_of = pretty_ivar_at_offset(printer, value);
    if (offset_of)
        g_string_append_printf(printer->out, "offsetof(%s)", offset_of);
    else if (printer->source)
        pretty_append_source_value(printer, value);
    else if (pretty_append_ivar(printer, value))
        g_string_insert_c(printer->out, (gssize)start, '&');
    else
        pretty_append_constant(printer, value);
}

char *explain_value_name(const IrModule *module, const IrFunction *function, IrValueId value)
{
    PrettyPrinter printer = {.module = module, .function = function, .out = g_string_new(NULL)};
    pretty_append_value(&printer, "", value);
    return g_string_free(printer.out, FALSE);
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
