// Recognises what clang makes of selectors, classes, literals and ivars, for Apple's runtime and GNUstep's.
#include "core/explain/text/pretty-private.h"

#include <string.h>

enum {
    LONGEST_STRING = 32, // in characters
    MOST_MERGED_LOADS = 16,
    DEEPEST_WRAPPING = 4,
};

// What follows a marker in a variable's name.
static const char *after(const char *name, const char *marker)
{
    const char *found = strstr(name, marker);
    return found ? found + strlen(marker) : NULL;
}

// Counts from the end for a negative index.
static IrSymbolId operand_symbol(const IrModule *module, IrSymbolId symbol, int index)
{
    IrRange operands = symbol == IR_NO_SYMBOL ? (IrRange){0} : ir_symbol(module, symbol)->operands;
    guint position = index < 0 ? operands.count + index : (guint)index;
    return position < operands.count ? ir_symbol_link(module, operands, position) : IR_NO_SYMBOL;
}

// The global that a variable's initializer points to, first or last.
static IrSymbolId pointee(const IrModule *module, IrSymbolId variable, int index)
{
    IrSymbolId symbol = operand_symbol(module, variable, 0);
    for (int depth = 0; depth < DEEPEST_WRAPPING && symbol != IR_NO_SYMBOL; depth++) {
        IrValueKind kind = ir_symbol(module, symbol)->kind;
        if (kind != IR_COMPOUND && kind != IR_EXPRESSION)
            return symbol;
        symbol = operand_symbol(module, symbol, index);
    }
    return IR_NO_SYMBOL;
}

static const char *string_of(const IrModule *module, IrSymbolId symbol)
{
    bool has_one = symbol != IR_NO_SYMBOL && ir_symbol(module, symbol)->string != IR_NO_TEXT;
    return has_one ? ir_text(module, ir_symbol(module, symbol)->string) : NULL;
}

static bool is_among(const IrValueId *values, guint count, IrValueId value)
{
    for (guint i = 0; i < count; i++)
        if (values[i] == value)
            return true;
    return false;
}

// The one variable that a value is loaded from, through widening and the phis that merge such loads.
static IrSymbolId loaded_variable(const IrFunction *function, IrValueId start)
{
    IrValueId seen[MOST_MERGED_LOADS] = {start};
    IrSymbolId variable = IR_NO_SYMBOL;
    for (guint next = 0, count = 1; next < count; next++) {
        const IrValue *value = ir_value(function, seen[next]);
        if (value->opcode == IR_OP_LOAD) {
            IrSymbolId source = ir_value(function, ir_operand(function, seen[next], 0))->symbol;
            if (source == IR_NO_SYMBOL || (variable != IR_NO_SYMBOL && source != variable))
                return IR_NO_SYMBOL;
            variable = source;
            continue;
        }
        if (value->opcode != IR_OP_PHI && !(value->opcode == IR_OP_ARITHMETIC && value->n_operands == 1))
            return IR_NO_SYMBOL;
        for (guint i = 0; i < value->n_operands; i++) {
            IrValueId operand = ir_operand(function, seen[next], i);
            if (is_among(seen, count, operand))
                continue;
            if (count == MOST_MERGED_LOADS)
                return IR_NO_SYMBOL;
            seen[count++] = operand;
        }
    }
    return variable;
}

const char *pretty_symbol_selector(const IrModule *module, IrSymbolId variable)
{
    bool is_selector = g_str_has_prefix(pretty_symbol_name(module, variable), ".objc_selector_");
    return is_selector ? string_of(module, pointee(module, variable, 0)) : NULL;
}

const char *pretty_selector(const PrettyPrinter *printer, IrValueId value)
{
    const IrModule *module = printer->module;
    IrSymbolId reference = loaded_variable(printer->function, value);
    if (strstr(pretty_symbol_name(module, reference), "OBJC_SELECTOR_REFERENCES_"))
        return string_of(module, pointee(module, reference, 0));
    return pretty_symbol_selector(module, ir_value(printer->function, value)->symbol);
}

static bool append_wrapped(GString *out, const char *before, const char *text, const char *behind)
{
    if (!text || !*text)
        return false;
    g_string_append(out, before);
    pretty_append_bytes(out, text, strlen(text));
    g_string_append(out, behind);
    return true;
}

static bool append_string(GString *out, const char *opening, const char *string)
{
    if (!string)
        return false;
    g_string_append(out, opening);
    for (guint shown = 0; *string && shown < LONGEST_STRING; shown++) {
        gsize length = strnlen(string, g_utf8_skip[(guchar)*string]);
        const char *special = strchr("\n\t\"\\", *string);
        if (special)
            g_string_append_printf(out, "\\%c", *special == '\n' ? 'n' : *special == '\t' ? 't' : *special);
        else
            pretty_append_bytes(out, string, length);
        string += length;
    }
    g_string_append(out, *string ? "…\"" : "\"");
    return true;
}

static bool append_reference(GString *out, const IrModule *module, IrSymbolId reference)
{
    const char *name = pretty_symbol_name(module, reference);
    const char *target = pretty_symbol_name(module, pointee(module, reference, 0));
    if (strstr(name, "OBJC_CLASSLIST_"))
        return append_wrapped(out, "", after(target, "CLASS_$_"), "");
    return append_wrapped(out, "", after(name, "._OBJC_REF_CLASS_"), "") ||
           append_wrapped(out, "", after(name, "._OBJC_WEAK_REF_CLASS_"), "") ||
           append_wrapped(out, "@protocol(", after(name, "._OBJC_REF_PROTOCOL_"), ")") ||
           append_wrapped(out, "@protocol(", after(name, "OBJC_PROTOCOL_REFERENCE_$_"), ")");
}

static bool append_block(GString *out, const IrModule *module, IrSymbolId body)
{
    if (!pretty_is_block_body(module, body))
        return false;
    g_string_append(out, "^{");
    gsize start = out->len;
    pretty_append_function(out, module, body);
    // What it is in is the function being shown, or one around that.
    g_string_truncate(out, strstr(out->str + start, " in ") - out->str);
    g_string_append_c(out, '}');
    return true;
}

static bool append_global(GString *out, const IrModule *module, IrSymbolId symbol)
{
    const char *name = pretty_symbol_name(module, symbol);
    if (strstr(name, "_unnamed_cfstring_") || g_str_has_prefix(name, ".objc_str")) {
        IrSymbolId characters = pointee(module, symbol, -1);
        const char *string = string_of(module, characters);
        return characters != IR_NO_SYMBOL && append_string(out, "@\"", string ? string : "");
    }
    if (g_str_has_prefix(name, "__block_literal_global"))
        return append_block(out, module, operand_symbol(module, operand_symbol(module, symbol, 0), 1));
    if (g_str_has_prefix(name, "__block_descriptor_"))
        return append_wrapped(out, "@", "__block_descriptor", "");
    if (g_str_has_prefix(name, ".str") || g_str_has_prefix(name, "__func__.") ||
        g_str_has_prefix(name, "__PRETTY_FUNCTION__."))
        return append_string(out, "\"", string_of(module, symbol));
    return append_block(out, module, symbol) || append_wrapped(out, "", after(name, "OBJC_CLASS_$_"), "");
}

// GNUstep keeps a short string in the pointer: seven bits a character from the top, then the length and a tag.
static bool append_tiny_string(GString *out, guint64 bits)
{
    enum { TAG = 4, TAG_BITS = 3, CHARACTER_BITS = 7, LONGEST = 8 };
    guint length = (bits >> TAG_BITS) & 0xf;
    if ((bits & ((1 << TAG_BITS) - 1)) != TAG || (length == 0 && bits != TAG) || length > LONGEST)
        return false;
    char string[LONGEST + 1] = {0};
    for (guint i = 0; i < LONGEST; i++)
        string[i] = (char)((bits >> (64 - CHARACTER_BITS * (i + 1))) & 0x7f);
    return strlen(string) == length && append_string(out, "@\"", string);
}

// LLVM folds strchr() of a literal, which macros for key paths use, to an address within it.
static bool append_string_tail(const PrettyPrinter *printer, IrValueId gep)
{
    IrSymbolId base = ir_value(printer->function, ir_operand(printer->function, gep, 0))->symbol;
    const char *string = string_of(printer->module, base);
    gint64 offset = ir_value(printer->function, gep)->number;
    return string && g_str_has_prefix(pretty_symbol_name(printer->module, base), ".str") && offset > 0 &&
           offset <= (gint64)strlen(string) && append_string(printer->out, "\"", string + offset);
}

bool pretty_append_literal(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const IrValue *value = ir_value(function, id);
    if (value->type != IR_TYPE_POINTER)
        return false;
    if (append_wrapped(printer->out, "@selector(", pretty_selector(printer, id), ")"))
        return true;
    if (value->kind == IR_INSTRUCTION)
        return append_reference(printer->out, printer->module, loaded_variable(function, id));
    if (value->opcode == IR_OP_INTTOPTR)
        return !strstr(ir_text(printer->module, printer->module->info.triple), "-apple-") &&
               append_tiny_string(printer->out, ir_value(function, ir_operand(function, id, 0))->number);
    if (value->opcode == IR_OP_GEP)
        return append_string_tail(printer, id);
    return append_global(printer->out, printer->module, value->symbol);
}

// Class.name follows the marker; GNUstep adds .type.
static char *ivar_name(const IrModule *module, IrSymbolId variable)
{
    const char *name = pretty_symbol_name(module, variable);
    const char *owner = after(name, "OBJC_IVAR_$_");
    owner = owner ? owner : after(name, "__objc_ivar_offset_");
    const char *ivar = owner ? after(owner, ".") : NULL;
    if (!ivar)
        return NULL;
    GString *out = g_string_new(NULL);
    pretty_append_bytes(out, ivar, strcspn(ivar, "."));
    return g_string_free(out, FALSE);
}

char *pretty_ivar_at_offset(const PrettyPrinter *printer, IrValueId offset)
{
    return ivar_name(printer->module, loaded_variable(printer->function, offset));
}

static IrSymbolId first_user(const IrModule *module, IrSymbolId symbol)
{
    IrRange users = symbol == IR_NO_SYMBOL ? (IrRange){0} : ir_symbol(module, symbol)->users;
    return users.count ? ir_symbol_link(module, users, 0) : IR_NO_SYMBOL;
}

// Up from a method to its class's description, then down to the array that describes the ivars.
static IrSymbolId ivar_array(const IrModule *module, IrSymbolId method)
{
    enum { STEPS_TO_LIST = 4 }; // entry, array, initializer, variable
    IrSymbolId list = method;
    for (int i = 0; i < STEPS_TO_LIST; i++)
        list = first_user(module, list);
    if (!strstr(pretty_symbol_name(module, list), "OBJC_$_INSTANCE_METHODS_"))
        return IR_NO_SYMBOL;
    IrRange users = ir_symbol(module, list)->users;
    for (guint i = 0; i < users.count; i++) {
        IrSymbolId user = ir_symbol_link(module, users, i);
        // The ivars are among the last fields, and llvm.compiler.used, which has them too, may be long.
        for (int field = -3; field < 0 && !*ir_text(module, ir_symbol(module, user)->name); field++) {
            IrSymbolId ivars = operand_symbol(module, user, field);
            if (strstr(pretty_symbol_name(module, ivars), "OBJC_$_INSTANCE_VARIABLES_") &&
                strstr(pretty_symbol_name(module, first_user(module, user)), "OBJC_CLASS_RO_"))
                return operand_symbol(module, operand_symbol(module, ivars, 0), 0);
        }
    }
    return IR_NO_SYMBOL;
}

// Clang uses a plain number where it knows the whole layout of self. Bit-fields share one, and get no name.
static char *own_ivar_at(const IrModule *module, IrSymbolId method, gint64 offset)
{
    IrSymbolId array = ivar_array(module, method);
    IrSymbolId found = IR_NO_SYMBOL;
    for (int i = 0; operand_symbol(module, array, i) != IR_NO_SYMBOL; i++) {
        IrSymbolId variable = operand_symbol(module, operand_symbol(module, array, i), 0);
        if (variable == IR_NO_SYMBOL || ir_symbol(module, variable)->integer != offset)
            continue;
        if (found != IR_NO_SYMBOL)
            return NULL;
        found = variable;
    }
    return ivar_name(module, found);
}

char *pretty_ivar_at_address(const PrettyPrinter *printer, IrValueId address)
{
    const IrFunction *function = printer->function;
    const IrValue *value = ir_value(function, address);
    if (value->kind != IR_INSTRUCTION || value->opcode != IR_OP_GEP || value->n_operands != 2)
        return NULL;
    const IrUse *index = ir_use(function, ir_operand_use(function, address, 1));
    if (index->stride == 1)
        return pretty_ivar_at_offset(printer, index->value);
    if (index->stride != 0 || (value->flags & IR_UNKNOWN_SIZE) || value->number <= 0)
        return NULL;
    char *field = pretty_block_field(printer, address);
    if (field || !pretty_is_self(printer, ir_operand(function, address, 0)))
        return field;
    return own_ivar_at(printer->module, function->info.symbol, value->number);
}
