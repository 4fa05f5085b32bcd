// Values as the source has them: by their variable, or else by the expression that gives them.
#include "core/explain/text/pretty-private.h"

#include <string.h>

#define SEVERAL "one of several values"

enum {
    DEEPEST_EXPRESSION = 4,
    LONGEST_EXPRESSION = 48, // in bytes, as is the next
    LONGEST_OPERAND = 30,
    MOST_USES = 64,     // that a search looks at
    MOST_ARGUMENTS = 6, // of a call within an expression, which bounds the work for one name
    MOST_MERGED = 32,   // values that a search through phis looks at
    MOST_INPUTS = 6,    // of those that it names
    POINTER_SIZE = 8,
    // The fields of a __block variable's box.
    BYREF_FORWARDING = 8,
    BYREF_HELPERS = 24,
    BYREF_OBJECT = 40,
};

static void append_operand(const PrettyPrinter *printer, const char *before, IrValueId user, guint index)
{
    pretty_append_value(printer, before, ir_operand(printer->function, user, index));
}

static void append_text(const PrettyPrinter *printer, const char *text)
{
    pretty_append_bytes(printer->out, text, strlen(text));
}

static bool has_ir_name(const PrettyPrinter *printer, IrValueId id, const char *prefix)
{
    return g_str_has_prefix(ir_text(printer->module, ir_value(printer->function, id)->name), prefix);
}

// Clang names a parameter or a stack slot after its variable, and adds endings such as .addr.
static bool append_ir_stem(const PrettyPrinter *printer, const IrValue *value)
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
    append_text(printer, stem);
    return true;
}

static bool calls(const PrettyPrinter *printer, IrValueId id, const char *pattern)
{
    return explain_calls(printer->module, printer->function, id, pattern);
}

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
        (!is_field(function, address, BYREF_HELPERS) || has_ir_name(printer, address, "%byref")))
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
        if (++seen == MOST_USES)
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
        if (ir_operand(printer->function, user, 0) == address && calls(printer, user, pattern))
            return user;
        if (++seen == MOST_USES)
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
    bool is_super =
        ir_value(printer->function, slot)->opcode == IR_OP_ALLOCA &&
        (has_ir_name(printer, slot, "%objc_super") || call_on(printer, slot, "objc_msg_lookup_super()") != IR_NO_VALUE);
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
        append_text(printer, ir_text(printer->module, value->variable));
    else if (append_weak_capture(printer, address) || append_super_field(printer, address))
        return true;
    else if (ivar)
        append_field(printer, address, ivar);
    else if (*global) // a static local is function.name
        append_text(printer, strchr(global, '.') && g_ascii_isalpha(strrchr(global, '.')[1]) ? strrchr(global, '.') + 1
                                                                                             : global);
    else
        return value->opcode == IR_OP_ALLOCA && !pretty_is_stack_block(printer, address) &&
               append_ir_stem(printer, value);
    return true;
}

// Clang builds an array or a dictionary literal from buffers that it calls `objects` and `keys`.
static bool is_literal_buffer(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *slot = ir_value(printer->function, id);
    return slot->opcode == IR_OP_ALLOCA && slot->role == IR_ROLE_NONE &&
           (has_ir_name(printer, id, "%objects") || has_ir_name(printer, id, "%keys"));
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
    if (is_fixed && is_literal_buffer(printer, base))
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
        g_string_append(printer->out, is_literal_buffer(printer, address) ? "[0]" : "");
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

static const char *collection_literal(const PrettyPrinter *printer, IrValueId call)
{
    const IrFunction *function = printer->function;
    for (guint i = 0; i < MIN(ir_value(function, call)->n_arguments, MOST_ARGUMENTS); i++) {
        if (!is_literal_buffer(printer, ir_operand(function, call, i)))
            continue;
        if (calls(printer, call, "* arrayWithObjects:count:]"))
            return "@[…]";
        if (calls(printer, call, "* dictionaryWithObjects:forKeys:count:]"))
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

static bool is_returned(const IrFunction *function, IrValueId id)
{
    guint seen = 0;
    IR_FOR_USES (function, id, use) {
        const IrValue *user = ir_value(function, ir_use(function, use)->user);
        if (user->opcode == IR_OP_RET || user->runtime == IR_RUNTIME_AUTORELEASE_RV)
            return true;
        if (++seen == MOST_USES)
            break;
    }
    return false;
}

// The different names of what flows into a phi, looking through other phis. NULL if there are too many.
static GPtrArray *name_inputs(const PrettyPrinter *printer, IrValueId phi)
{
    const IrFunction *function = printer->function;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    IrValueId found[MOST_MERGED] = {phi};
    for (guint i = 0, count = 1, named = 0; i < count; i++) {
        const IrValue *value = ir_value(function, found[i]);
        if (value->opcode == IR_OP_PHI && (i == 0 || value->role == IR_ROLE_NONE)) {
            for (guint j = 0; j < MIN(value->n_operands, MOST_USES); j++) {
                guint at = 0;
                while (at < count && found[at] != ir_operand(function, found[i], j))
                    at++;
                if (at == MOST_MERGED)
                    return NULL;
                found[at] = ir_operand(function, found[i], j);
                count = MAX(count, at + 1);
            }
        } else if (value->kind != IR_UNDEF) {
            if (++named > MOST_INPUTS)
                return NULL;
            PrettyPrinter input = *printer;
            input.out = g_string_new(NULL);
            pretty_append_value(&input, "", found[i]);
            if (!g_ptr_array_find_with_equal_func(names, input.out->str, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(input.out->str));
            g_string_free(input.out, TRUE);
        }
    }
    return g_steal_pointer(&names);
}

void pretty_append_alternatives(const PrettyPrinter *printer, IrValueId phi)
{
    g_autoptr(GPtrArray) names = name_inputs(printer, phi);
    // A loop's counter is among its own inputs, and would be spelled again and again.
    for (guint i = 0; names && names->len > 1 && i < names->len; i++)
        if (strstr(names->pdata[i], " or ") || strstr(names->pdata[i], SEVERAL))
            g_clear_pointer(&names, g_ptr_array_unref);
    if (has_ir_name(printer, phi, "%forcoll.index"))
        g_string_append(printer->out, "the loop's index");
    else if (has_ir_name(printer, phi, "%forcoll.count"))
        g_string_append(printer->out, "the batch's size");
    else if (names && names->len == 1)
        g_string_append(printer->out, names->pdata[0]);
    else if (names && names->len == 2)
        g_string_append_printf(printer->out, "(%s or %s)", (char *)names->pdata[0], (char *)names->pdata[1]);
    else
        g_string_append(printer->out, SEVERAL);
}

// For a select that is `a ?: b`, the index of the operand `a`. Otherwise 0.
static guint tested_operand(const IrFunction *function, IrValueId select)
{
    IrValueId condition = ir_operand(function, select, 0);
    const IrValue *test = ir_value(function, condition);
    if (test->opcode != IR_OP_ICMP || !(test->flags & (IR_EQUAL | IR_UNEQUAL)) ||
        ir_value(function, ir_operand(function, condition, 1))->kind != IR_NULL)
        return 0;
    guint index = test->flags & IR_EQUAL ? 2 : 1;
    return ir_operand(function, select, index) == ir_operand(function, condition, 0) ? index : 0;
}

static void append_merge(const PrettyPrinter *printer, IrValueId id)
{
    if (is_returned(printer->function, id)) {
        g_string_append(printer->out, PRETTY_RETURN_VALUE);
    } else if (ir_value(printer->function, id)->opcode == IR_OP_PHI) {
        pretty_append_alternatives(printer, id);
    } else if (tested_operand(printer->function, id)) {
        guint tested = tested_operand(printer->function, id);
        append_operand(printer, "(", id, tested);
        append_operand(printer, " ?: ", id, tested == 1 ? 2 : 1);
        g_string_append_c(printer->out, ')');
    } else {
        // LLVM makes a select of && and ||.
        bool is_or = has_ir_name(printer, ir_operand(printer->function, id, 1), "true");
        g_string_append_c(printer->out, '(');
        pretty_append_condition(printer, ir_operand(printer->function, id, 0), true);
        if (is_or || has_ir_name(printer, ir_operand(printer->function, id, 2), "false")) {
            g_string_append(printer->out, is_or ? " || " : " && ");
            pretty_append_condition(printer, ir_operand(printer->function, id, is_or ? 2 : 1), true);
        } else {
            append_operand(printer, " ? ", id, 1);
            append_operand(printer, " : ", id, 2);
        }
        g_string_append_c(printer->out, ')');
    }
}

typedef struct {
    const char *word; // of the IR
    const char *sign;
    const char *opposite; // of a comparison
} Operator;

static const Operator *find_operator(const PrettyPrinter *printer, const IrValue *value)
{
    static const Operator operators[] = {
        {"eq ", " == ", " != "},  {"ne ", " != ", " == "}, {"slt ", " < ", " >= "},  {"ult ", " < ", " >= "},
        {"sle ", " <= ", " > "},  {"ule ", " <= ", " > "}, {"sgt ", " > ", " <= "},  {"ugt ", " > ", " <= "},
        {"sge ", " >= ", " < "},  {"uge ", " >= ", " < "}, {"oeq ", " == ", " != "}, {"une ", " != ", " == "},
        {"olt ", " < ", NULL},    {"ole ", " <= ", NULL},  {"ogt ", " > ", NULL},    {"oge ", " >= ", NULL},
        {"add ", " + ", NULL},    {"fadd ", " + ", NULL},  {"sub ", " - ", NULL},    {"fsub ", " - ", NULL},
        {"mul ", " * ", NULL},    {"fmul ", " * ", NULL},  {"sdiv ", " / ", NULL},   {"udiv ", " / ", NULL},
        {"fdiv ", " / ", NULL},   {"srem ", " % ", NULL},  {"urem ", " % ", NULL},   {"and i1 ", " && ", NULL},
        {"or i1 ", " || ", NULL}, {"and ", " & ", NULL},   {"or ", " | ", NULL},     {"xor ", " ^ ", NULL},
        {"shl ", " << ", NULL},   {"lshr ", " >> ", NULL}, {"ashr ", " >> ", NULL},
    };
    if (value->kind != IR_INSTRUCTION || value->n_operands != 2 ||
        (value->opcode != IR_OP_ICMP && value->opcode != IR_OP_ARITHMETIC))
        return NULL;
    const char *word = pretty_operator_word(printer, value);
    for (guint i = 0; i < G_N_ELEMENTS(operators); i++)
        if (g_str_has_prefix(word, operators[i].word))
            return &operators[i];
    return NULL;
}

bool pretty_has_operator(const PrettyPrinter *printer, IrValueId id)
{
    return ir_value(printer->function, id)->role == IR_ROLE_NONE &&
           find_operator(printer, ir_value(printer->function, id));
}

static void append_binary(const PrettyPrinter *printer, IrValueId id, const char *sign)
{
    const IrValue *value = ir_value(printer->function, id);
    const IrValue *right = ir_value(printer->function, ir_operand(printer->function, id, 1));
    bool is_integer = right->kind == IR_INTEGER;
    if (is_integer && right->number == -1 && g_str_equal(sign, " ^ ")) {
        append_operand(printer, right->bits == 1 ? "!" : "~", id, 0);
        return;
    }
    append_operand(printer, "", id, 0);
    g_string_append(printer->out, sign);
    bool is_equality = value->opcode == IR_OP_ICMP && (value->flags & (IR_EQUAL | IR_UNEQUAL));
    if (!is_integer || !is_equality || !pretty_append_compared(printer->out, right->bits, right->number))
        append_operand(printer, "", id, 1);
}

// The tests that clang makes for a for-in loop or a handler. NULL for any other comparison.
static const char *unwritten_condition(const PrettyPrinter *printer, IrValueId id, bool holds)
{
    const IrValue *test = ir_value(printer->function, id);
    IrValueId left = ir_operand(printer->function, id, 0), right = ir_operand(printer->function, id, 1);
    bool is_equal = holds == !!(test->flags & IR_EQUAL);
    if (test->opcode != IR_OP_ICMP)
        return NULL;
    if (calls(printer, right, "eh.typeid.for()"))
        return is_equal ? "caught here" : "not caught here";
    if (has_ir_name(printer, right, "%forcoll.initial-mutations"))
        return is_equal ? "not mutated" : "mutated";
    const IrValue *next = ir_value(printer->function, left);
    if (next->opcode == IR_OP_ARITHMETIC && next->n_operands > 0 &&
        has_ir_name(printer, ir_operand(printer->function, left, 0), "%forcoll.index"))
        return is_equal ? "end of batch" : "next item";
    if (explain_is_enumeration(printer->module, printer->function, left) &&
        ir_is_constant(ir_value(printer->function, right)))
        return is_equal ? "no more items" : "more items";
    return NULL;
}

void pretty_append_condition(const PrettyPrinter *printer, IrValueId id, bool holds)
{
    const IrFunction *function = printer->function;
    const IrValue *value = ir_value(function, id);
    const Operator *operator = value->role == IR_ROLE_NONE ? find_operator(printer, value) : NULL;
    const IrValue *right = operator ? ir_value(function, ir_operand(function, id, 1)) : NULL;
    bool tests_zero = right && (value->flags & (IR_EQUAL | IR_UNEQUAL)) &&
                      (right->kind == IR_NULL || (right->kind == IR_INTEGER && right->number == 0));
    bool is_set = holds == !(value->flags & IR_EQUAL);
    const char *words = operator ? unwritten_condition(printer, id, holds) : NULL;
    if (words)
        g_string_append(printer->out, words);
    else if (tests_zero)
        append_operand(printer, is_set ? "" : "!", id, 0);
    else if (operator && (holds || operator->opposite))
        append_binary(printer, id, holds ? operator->sign : operator->opposite);
    else
        pretty_append_value(printer, holds ? "" : "!", id);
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
        append_operand(printer, "(void *)", id, 0);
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
        append_merge(printer, id);
    } else if (pretty_is_stack_block(printer, id)) {
        pretty_append_stack_block(printer, id);
    } else if (value->opcode == IR_OP_ALLOCA || value->opcode == IR_OP_GEP) {
        append_address(printer, id);
    } else if (ir_is_pad(value)) {
        g_string_append(printer->out, "the exception");
    } else if (find_operator(printer, value)) {
        g_string_append_c(printer->out, '(');
        pretty_append_condition(printer, id, true);
        g_string_append_c(printer->out, ')');
    } else if (value->n_operands == 1 || copies_block) {
        append_operand(printer, "", id, 0);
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
    else if (!append_ir_stem(printer, ir_value(function, id)))
        g_string_append_printf(printer->out, "argument %u", id - function->info.n_loaded + 1);
}

void pretty_append_source_value(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    for (guint i = 0; i < MOST_USES && ir_forwards_object(ir_value(function, id)); i++)
        id = ir_operand(function, id, 0);
    const IrValue *value = ir_value(function, id);
    PrettyPrinter inner = *printer;
    inner.depth++;
    if (value->role == IR_ROLE_VALUE)
        append_text(printer, ir_text(printer->module, value->variable));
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
