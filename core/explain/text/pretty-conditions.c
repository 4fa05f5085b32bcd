// Tests as the source has them, and the phis and selects whose value depends on one.
#include "core/explain/text/pretty-private.h"

#include <string.h>

#define SEVERAL "one of several values"

enum {
    MOST_MERGED = 32, // values that a search through phis looks at
    MOST_INPUTS = 6,  // of those that it names
};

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

bool pretty_has_operator(const PrettyPrinter *printer, const IrValue *value)
{
    return find_operator(printer, value) != NULL;
}

static void append_binary(const PrettyPrinter *printer, IrValueId id, const char *sign)
{
    const IrValue *value = ir_value(printer->function, id);
    const IrValue *right = ir_value(printer->function, ir_operand(printer->function, id, 1));
    bool is_integer = right->kind == IR_INTEGER;
    if (is_integer && right->number == -1 && g_str_equal(sign, " ^ ")) {
        pretty_append_operand(printer, right->bits == 1 ? "!" : "~", id, 0);
        return;
    }
    pretty_append_operand(printer, "", id, 0);
    g_string_append(printer->out, sign);
    bool is_equality = value->opcode == IR_OP_ICMP && (value->flags & (IR_EQUAL | IR_UNEQUAL));
    if (!is_integer || !is_equality || !pretty_append_compared(printer->out, right->bits, right->number))
        pretty_append_operand(printer, "", id, 1);
}

// The tests that clang makes for a for-in loop or a handler. NULL for any other comparison.
static const char *unwritten_condition(const PrettyPrinter *printer, IrValueId id, bool holds)
{
    const IrValue *test = ir_value(printer->function, id);
    IrValueId left = ir_operand(printer->function, id, 0), right = ir_operand(printer->function, id, 1);
    bool is_equal = holds == !!(test->flags & IR_EQUAL);
    if (test->opcode != IR_OP_ICMP)
        return NULL;
    if (explain_calls(printer->module, printer->function, right, "eh.typeid.for()"))
        return is_equal ? "caught here" : "not caught here";
    if (pretty_has_ir_name(printer, right, "%forcoll.initial-mutations"))
        return is_equal ? "not mutated" : "mutated";
    const IrValue *next = ir_value(printer->function, left);
    if (next->opcode == IR_OP_ARITHMETIC && next->n_operands > 0 &&
        pretty_has_ir_name(printer, ir_operand(printer->function, left, 0), "%forcoll.index"))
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
        pretty_append_operand(printer, is_set ? "" : "!", id, 0);
    else if (operator && (holds || operator->opposite))
        append_binary(printer, id, holds ? operator->sign : operator->opposite);
    else
        pretty_append_value(printer, holds ? "" : "!", id);
}

static bool is_returned(const IrFunction *function, IrValueId id)
{
    guint seen = 0;
    IR_FOR_USES (function, id, use) {
        const IrValue *user = ir_value(function, ir_use(function, use)->user);
        if (user->opcode == IR_OP_RET || user->runtime == IR_RUNTIME_AUTORELEASE_RV)
            return true;
        if (++seen == PRETTY_MOST_USES)
            break;
    }
    return false;
}

// Where the runtime does not zero the result of a message to nil, clang goes round the send and merges in a zero.
// Gives the message's result for such a phi, and otherwise the phi.
static IrValueId checked_send(const PrettyPrinter *printer, IrValueId phi)
{
    const IrFunction *function = printer->function;
    for (guint i = 0; i < 2 && ir_value(function, phi)->n_operands == 2; i++) {
        const IrValue *result = ir_value(function, ir_operand(function, phi, i));
        const IrValue *other = ir_value(function, ir_operand(function, phi, 1 - i));
        if (result->kind == IR_INSTRUCTION && ir_is_constant_data(other) && other->number == 0 &&
            g_str_has_prefix(ir_text(printer->module, ir_block(function, result->block)->name), "msgSend"))
            return ir_operand(function, phi, i);
    }
    return phi;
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
            for (guint j = 0; j < MIN(value->n_operands, PRETTY_MOST_USES); j++) {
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
    IrValueId send = checked_send(printer, phi);
    if (send != phi) {
        pretty_append_value(printer, "", send);
        return;
    }
    g_autoptr(GPtrArray) names = name_inputs(printer, phi);
    // A loop's counter is among its own inputs, and would be spelled again and again.
    for (guint i = 0; names && names->len > 1 && i < names->len; i++)
        if (strstr(names->pdata[i], " or ") || strstr(names->pdata[i], SEVERAL))
            g_clear_pointer(&names, g_ptr_array_unref);
    if (pretty_has_ir_name(printer, phi, "%forcoll.index"))
        g_string_append(printer->out, "the loop's index");
    else if (pretty_has_ir_name(printer, phi, "%forcoll.count"))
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

void pretty_append_merge(const PrettyPrinter *printer, IrValueId id)
{
    if (is_returned(printer->function, id)) {
        g_string_append(printer->out, PRETTY_RETURN_VALUE);
    } else if (ir_value(printer->function, id)->opcode == IR_OP_PHI) {
        pretty_append_alternatives(printer, id);
    } else if (tested_operand(printer->function, id)) {
        guint tested = tested_operand(printer->function, id);
        pretty_append_operand(printer, "(", id, tested);
        pretty_append_operand(printer, " ?: ", id, tested == 1 ? 2 : 1);
        g_string_append_c(printer->out, ')');
    } else {
        // LLVM makes a select of && and ||.
        bool is_or = pretty_has_ir_name(printer, ir_operand(printer->function, id, 1), "true");
        g_string_append_c(printer->out, '(');
        pretty_append_condition(printer, ir_operand(printer->function, id, 0), true);
        if (is_or || pretty_has_ir_name(printer, ir_operand(printer->function, id, 2), "false")) {
            g_string_append(printer->out, is_or ? " || " : " && ");
            pretty_append_condition(printer, ir_operand(printer->function, id, is_or ? 2 : 1), true);
        } else {
            pretty_append_operand(printer, " ? ", id, 1);
            pretty_append_operand(printer, " : ", id, 2);
        }
        g_string_append_c(printer->out, ')');
    }
}
