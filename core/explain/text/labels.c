// Chooses between the source's names and the IR's, and spells lines, blocks and edges in the source's.
#include "core/explain/text/labels.h"

#include "core/explain/text/pretty-private.h"
#include "core/explain/text/quote.h"

#include <string.h>

static PrettyPrinter source_printer(const Result *result, const IrFunction *function)
{
    return (PrettyPrinter){.module = result->module, .function = function, .out = g_string_new(NULL), .source = true};
}

typedef enum { LABEL_VALUE, LABEL_LINE, LABEL_MENTION, LABEL_EDGE } LabelKind;

static void append_line(const PrettyPrinter *printer, IrValueId id);
static void append_statement(const PrettyPrinter *printer, IrValueId id);
static char *spell_edge(const Result *result, IrEdgeId id);

// The id is an edge's or a value's.
static char *spell(const Result *result, const IrFunction *function, int id, LabelKind kind)
{
    if (kind == LABEL_EDGE)
        return spell_edge(result, id);
    if (!result_has_source_names(result))
        return kind == LABEL_VALUE  ? explain_value_name(result->module, function, id)
               : kind == LABEL_LINE ? explain_instruction(result->module, function, id)
                                    : explain_mention(result->module, function, id);
    const IrValue *value = ir_value(function, id);
    if (kind != LABEL_VALUE && value->opcode == IR_OP_BR && value->n_operands == 0) {
        g_autofree char *target =
            explain_block_label(result, ir_edge(function, ir_block(function, value->block)->edges)->to);
        g_autofree char *own = explain_block_label(result, value->block);
        return g_str_equal(target, own) ? g_strdup("go on") : g_strconcat("go to ", target, NULL);
    }
    PrettyPrinter printer = source_printer(result, function);
    if (kind == LABEL_VALUE)
        pretty_append_value(&printer, "", id);
    else if (kind == LABEL_LINE)
        append_line(&printer, id);
    else
        append_statement(&printer, id);
    return g_string_free(printer.out, FALSE);
}

// A label is slow to spell, and sentences and pictures ask for the same few again and again.
static char *cached_label(const Result *result, const IrFunction *function, int id, LabelKind kind)
{
    const IrFunction *lasting[] = {result->union_cfg, result->input, result->before, result->after};
    gsize index = 0;
    while (index < G_N_ELEMENTS(lasting) && lasting[index] != function)
        index++;
    if (index == G_N_ELEMENTS(lasting))
        return spell(result, function, id, kind);
    Result *cache = (Result *)result;
    gpointer key = GSIZE_TO_POINTER((gsize)id << 4 | (gsize)kind << 2 | index);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->labels_lock);
    if (!cache->labels)
        cache->labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    char *label = g_hash_table_lookup(cache->labels, key);
    if (!label) {
        label = spell(result, function, id, kind);
        g_hash_table_insert(cache->labels, key, label);
    }
    return g_strdup(label);
}

char *explain_value_label(const Result *result, IrValueId value)
{
    return cached_label(result, result->union_cfg, value, LABEL_VALUE);
}

char *explain_place_label(const Result *result, IrValueId address)
{
    if (!result_has_source_names(result)) {
        g_autofree char *name = explain_value_name(result->module, result->union_cfg, address);
        return g_strdup(name + (name[0] == '&'));
    }
    PrettyPrinter printer = source_printer(result, result->union_cfg);
    pretty_append_source_place(&printer, address);
    return g_string_free(printer.out, FALSE);
}

char *explain_lines_label(const ResultBlockLines *lines)
{
    const char *after = lines->unwinds ? " (exception)" : "";
    return lines->first == lines->last ? g_strdup_printf("line %u%s", lines->first, after)
                                       : g_strdup_printf("lines %u–%u%s", lines->first, lines->last, after);
}

char *explain_block_label(const Result *result, IrBlockId block)
{
    const ResultBlockLines *lines = &result->lines.of_block[block];
    if (!result_has_source_names(result) || lines->first == 0)
        return explain_block_name(result->module, result->union_cfg, block);
    return explain_lines_label(lines);
}

static char *spell_case(const Result *result, const IrEdge *edge)
{
    const IrFunction *function = result->union_cfg;
    const IrValue *tested = ir_value(function, ir_operand(function, ir_block(function, edge->from)->last, 0));
    const char *number = ir_text(result->module, edge->case_value);
    GString *out = g_string_new("case ");
    if (!result_has_source_names(result) ||
        !pretty_append_compared(out, tested->bits, g_ascii_strtoll(number, NULL, 10)))
        g_string_append(out, number);
    return g_string_free(out, FALSE);
}

static char *spell_edge(const Result *result, IrEdgeId id)
{
    static const char *const kinds[] = {
        [IR_EDGE_TRUE] = "true", [IR_EDGE_FALSE] = "false", [IR_EDGE_DEFAULT] = "default", [IR_EDGE_UNWIND] = "unwind"};
    const IrFunction *function = result->union_cfg;
    const IrEdge *edge = ir_edge(function, id);
    IrValueId terminator = ir_block(function, edge->from)->last;
    if (edge->kind == IR_EDGE_CASE)
        return spell_case(result, edge);
    if (!result_has_source_names(result))
        return g_strdup(kinds[edge->kind]);
    if (edge->kind == IR_EDGE_UNWIND && ir_value(function, terminator)->opcode == IR_OP_INVOKE) {
        if (explain_is_enumeration(result->module, function, terminator))
            return g_strdup("getting items throws");
        g_autofree char *call = spell(result, function, terminator, LABEL_MENTION);
        return g_strconcat(call, " throws", NULL);
    }
    if (edge->kind != IR_EDGE_TRUE && edge->kind != IR_EDGE_FALSE)
        return g_strdup(kinds[edge->kind]);
    PrettyPrinter printer = source_printer(result, function);
    pretty_append_condition(&printer, ir_operand(function, terminator, 0), edge->kind == IR_EDGE_TRUE);
    return g_string_free(printer.out, FALSE);
}

char *explain_edge_label(const Result *result, IrEdgeId id)
{
    return cached_label(result, result->union_cfg, id, LABEL_EDGE);
}

// The IR often tests the opposite of what was written, so a test for nil or zero is turned round.
static void append_branch(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    IrValueId condition = ir_operand(function, id, 0);
    bool has_brackets =
        ir_value(function, condition)->opcode == IR_OP_SELECT && ir_value(function, condition)->role == IR_ROLE_NONE;
    g_string_append(printer->out, has_brackets ? "if " : "if (");
    gsize start = printer->out->len;
    pretty_append_condition(printer, condition, true);
    if (printer->out->str[start] == '!')
        g_string_erase(printer->out, (gssize)start, 1);
    g_string_append(printer->out, has_brackets ? "" : ")");
}

bool explain_edge_answer(const Result *result, IrEdgeId id)
{
    const IrFunction *function = result->union_cfg;
    const IrEdge *edge = ir_edge(function, id);
    g_autofree char *first = explain_edge_label(result, ir_block(function, edge->from)->edges);
    bool turned_round = first[0] == '!';
    return (edge->kind == IR_EDGE_TRUE) != turned_round;
}

// The length of the name in "name = name", or else 0.
static gsize repeated_name(const char *line)
{
    const char *sign = strstr(line, " = ");
    gsize length = sign ? (gsize)(sign - line) : 0;
    return sign && strlen(sign + strlen(" = ")) == length && g_str_has_prefix(line, sign + strlen(" = ")) ? length : 0;
}

static void append_store(const PrettyPrinter *printer, IrValueId id)
{
    GString *out = printer->out;
    IrValueId address = ir_operand(printer->function, id, 1), stored = ir_operand(printer->function, id, 0);
    PrettyPrinter inner = *printer;
    inner.depth = 1;
    if (explain_is_capture(printer->module, printer->function, address)) {
        pretty_append_stack_block(printer, ir_operand(printer->function, address, 0));
        pretty_append_value(&inner, " captures ", stored);
        return;
    }
    pretty_append_source_place(printer, address);
    pretty_append_value(&inner, " = ", stored);
    // A value has its variable's name before it gets to the variable's stack slot.
    if (repeated_name(out->str))
        g_string_append(g_string_prepend(g_string_truncate(out, repeated_name(out->str)), "store "), " in memory");
}

static void append_statement(const PrettyPrinter *printer, IrValueId id)
{
    const IrFunction *function = printer->function;
    const IrValue *value = ir_value(function, id);
    PrettyPrinter inner = *printer;
    inner.depth = 1;
    if (value->runtime != IR_RUNTIME_NONE || value->form == IR_FORM_MARKER) {
        pretty_append_call(printer, id, PRETTY_ARGUMENTS_SHOWN);
    } else if (value->opcode == IR_OP_STORE) {
        append_store(printer, id);
    } else if (value->opcode == IR_OP_BR && value->n_operands > 0) {
        append_branch(printer, id);
    } else if (value->opcode == IR_OP_RET || value->opcode == IR_OP_SWITCH) {
        g_string_append(printer->out, value->opcode == IR_OP_RET ? "return" : "switch");
        if (value->n_operands > 0)
            pretty_append_value(printer, " ", ir_operand(function, id, 0));
        if (g_str_equal(printer->out->str, "return " PRETTY_RETURN_VALUE))
            g_string_truncate(printer->out, strlen("return"));
    } else if (value->opcode == IR_OP_PHI) {
        pretty_append_alternatives(&inner, id);
    } else if (value->opcode == IR_OP_ICMP || (value->role == IR_ROLE_NONE && pretty_has_operator(printer, value))) {
        pretty_append_condition(printer, id, true);
    } else if (ir_has_callee(value) || value->opcode == IR_OP_LOAD || value->opcode == IR_OP_GEP ||
               value->opcode == IR_OP_ALLOCA || value->opcode == IR_OP_SELECT) {
        if (!pretty_append_literal(printer, id))
            pretty_append_expression(&inner, id);
    } else {
        pretty_append_generic(printer, id);
    }
}

static void append_line(const PrettyPrinter *printer, IrValueId id)
{
    const IrValue *value = ir_value(printer->function, id);
    if (value->role == IR_ROLE_VALUE) {
        pretty_append_value(printer, "", id);
        g_string_append(printer->out, " = ");
    }
    pretty_append_attached(printer, value);
    if (ir_has_callee(value))
        pretty_append_call(printer, id, PRETTY_ARGUMENTS_SHOWN);
    else
        append_statement(printer, id);
    pretty_append_qualifiers(printer, value);
    gsize name = repeated_name(printer->out->str);
    if (name)
        g_string_append(g_string_truncate(printer->out, name),
                        value->opcode == IR_OP_PHI ? " = its value on the path taken" : " = its value in memory");
}

char *explain_line_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    return cached_label(result, function, instruction, LABEL_LINE);
}

char *explain_mention_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    return cached_label(result, function, instruction, LABEL_MENTION);
}

char *explain_quote_label(const Result *result, const IrFunction *function, IrValueId instruction)
{
    const IrValue *value = ir_value(function, instruction);
    bool is_implied = value->flags & IR_IMPLIED;
    g_autofree char *text = explain_mention_label(result, function, is_implied ? value->source : instruction);
    return explain_quote_text(text, is_implied);
}

char *explain_quote_name(const Result *result, const char *name)
{
    bool is_clear = !result_has_source_names(result) || explain_is_description(name) || strchr("@^(", name[0]);
    return is_clear ? g_strdup(name) : explain_quote_text(name, false);
}
