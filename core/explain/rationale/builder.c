// Names things for a sentence, and collects a rationale's sentences, evidence and partners.
#include "core/explain/rationale/builder.h"

#include "core/arc/analysis/identity.h"
#include "core/explain/rationale/lifetime.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"

#include <string.h>

const char *rationale_keep(RationaleBuilder *builder, char *text)
{
    g_ptr_array_add(builder->scratch, text);
    return text;
}

const char *rationale_text(RationaleBuilder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rationale_keep(builder, text);
}

const char *rationale_value(RationaleBuilder *builder, IrValueId value)
{
    g_autofree char *name = explain_value_label(builder->result, value);
    if (result_has_source_names(builder->result) && !builder->in_headline && value == builder->verdict->root &&
        strpbrk(name, " ("))
        return "the object";
    return rationale_keep(builder, explain_quote_name(builder->result, name));
}

const char *rationale_location(RationaleBuilder *builder, IrValueId address)
{
    if (result_has_source_names(builder->result) &&
        explain_is_capture(builder->result->module, builder->union_cfg, address))
        return "the block";
    g_autofree char *name = explain_place_label(builder->result, address);
    return rationale_keep(builder, explain_quote_name(builder->result, name));
}

const char *rationale_block(RationaleBuilder *builder, IrBlockId block)
{
    const char *name = rationale_keep(builder, explain_block_label(builder->result, block));
    return g_ascii_isdigit(name[0]) ? rationale_text(builder, "block %s", name) : name;
}

// A branch has the first line of a long condition, or that of a cleanup which repeats an earlier test.
static const char *place_condition(RationaleBuilder *builder, IrValueId terminator, const char *label)
{
    const IrValue *branch = ir_value(builder->union_cfg, terminator);
    IrValueId id = branch->opcode == IR_OP_BR ? ir_operand(builder->union_cfg, terminator, 0) : terminator;
    const IrValue *condition = ir_value(builder->union_cfg, id);
    guint line = rationale_line(builder, terminator);
    bool is_written =
        condition->opcode == IR_OP_ICMP && condition->role == IR_ROLE_NONE && condition->location.line != 0;
    guint own = is_written ? rationale_line(builder, id) : line;
    if (own == line || condition->block == branch->block)
        return rationale_text(builder, "“%s” on line %u", label, own);
    return rationale_text(builder, "“%s” on line %u (as computed on line %u)", label, line, own);
}

const char *rationale_edge(RationaleBuilder *builder, IrEdgeId id)
{
    const IrEdge *edge = ir_edge(builder->union_cfg, id);
    IrValueId terminator = ir_block(builder->union_cfg, edge->from)->last;
    guint line = rationale_line(builder, terminator), next = builder->result->lines.of_block[edge->to].first;
    if (line == 0)
        return rationale_text(builder, "from %s to %s", rationale_block(builder, edge->from),
                              rationale_block(builder, edge->to));
    g_autofree char *label = explain_edge_label(builder->result, id);
    if (label && edge->kind == IR_EDGE_UNWIND)
        return rationale_text(builder, "taken when %s on line %u", label, line);
    if (label)
        return rationale_text(builder, "that takes the branch %s", place_condition(builder, terminator, label));
    if (ir_value(builder->union_cfg, terminator)->opcode == IR_OP_INVOKE)
        return rationale_text(builder, "taken when %s returns on line %u", rationale_mention(builder, terminator),
                              line);
    return next == 0 || next == line ? rationale_text(builder, "through line %u", line)
                                     : rationale_text(builder, "from line %u to line %u", line, next);
}

const char *rationale_branch(RationaleBuilder *builder, IrBlockId block)
{
    IrValueId terminator = ir_block(builder->union_cfg, block)->last;
    guint line = rationale_line(builder, terminator);
    if (line == 0)
        return rationale_text(builder, "in %s", rationale_block(builder, block));
    const IrValue *value = ir_value(builder->union_cfg, terminator);
    if (value->opcode == IR_OP_INVOKE)
        return rationale_text(builder, "where %s may throw on line %u", rationale_mention(builder, terminator), line);
    if (value->opcode != IR_OP_BR || value->n_operands == 0)
        return rationale_text(builder, "at the test on line %u", line);
    // The line alone may show no test, as for a loop or a handler. The IR often tests the opposite of what was written.
    g_autofree char *condition = explain_edge_label(builder->result, ir_block(builder->union_cfg, block)->edges);
    return rationale_text(builder, "at the test of %s",
                          place_condition(builder, terminator, condition + (condition[0] == '!')));
}

bool rationale_calls(const RationaleBuilder *builder, IrValueId instruction, const char *pattern)
{
    return explain_calls(builder->result->module, builder->union_cfg, instruction, pattern);
}

guint rationale_line(const RationaleBuilder *builder, IrValueId instruction)
{
    return result_has_source_names(builder->result) ? builder->result->lines.of_value[instruction] : 0;
}

// Words for an instruction that the programmer did not write as such; NULL for any other.
static const char *describe_unwritten(RationaleBuilder *builder, IrValueId instruction)
{
    const IrValue *value = ir_value(builder->union_cfg, instruction);
    if (value->opcode == IR_OP_RET)
        return "the return";
    if (value->opcode == IR_OP_LOAD)
        return rationale_text(builder, "a read of %s",
                              rationale_location(builder, ir_operand(builder->union_cfg, instruction, 0)));
    if (value->runtime == IR_RUNTIME_LOAD_WEAK_RETAINED && value->n_arguments == 1)
        return rationale_text(builder, "the retaining read of %s",
                              rationale_location(builder, ir_operand(builder->union_cfg, instruction, 0)));
    if (value->runtime == IR_RUNTIME_RETAIN_BLOCK)
        return "the copying of a block";
    if (value->runtime == IR_RUNTIME_ARC_USE)
        return "ARC's keep-alive marker";
    if (explain_is_enumeration(builder->result->module, builder->union_cfg, instruction))
        return "the loop's request for items";
    if (rationale_calls(builder, instruction, "*sync?enter*"))
        return "the locking for @synchronized";
    if (value->n_arguments != 1 || !(value->runtime == IR_RUNTIME_RELEASE || ir_forwards_object(value)))
        return NULL;
    IrValueId root = arc_argument_root(builder->union_cfg, instruction);
    const IrValue *object = ir_value(builder->union_cfg, root);
    if (value->runtime == IR_RUNTIME_RELEASE && object->opcode == IR_OP_LOAD && root != builder->verdict->root &&
        explain_is_capture(builder->result->module, builder->union_cfg, ir_operand(builder->union_cfg, root, 0)))
        return rationale_text(builder, "the release of a block's reference to %s", rationale_value(builder, root));
    g_autofree char *kind = explain_callee(builder->result->module, builder->union_cfg, instruction);
    if (root == builder->verdict->root)
        return rationale_text(builder, "the %s", kind);
    // Each value that a variable holds has the variable's name.
    const char *name = rationale_value(builder, root);
    bool shares_name = builder->verdict->root != IR_NO_VALUE && object->role == IR_ROLE_VALUE &&
                       g_str_equal(name, rationale_value(builder, builder->verdict->root));
    return rationale_text(builder, "the %s of %s%s", kind, shares_name ? "another value of " : "", name);
}

const char *rationale_mention(RationaleBuilder *builder, IrValueId instruction)
{
    const IrValue *value = ir_value(builder->union_cfg, instruction);
    if (value->kind != IR_INSTRUCTION)
        return rationale_value(builder, instruction);
    if (value->flags & IR_IMPLIED) {
        bool retains = value->runtime == IR_RUNTIME_RETAIN_RV || value->runtime == IR_RUNTIME_CLAIM_RV;
        return rationale_text(builder, "the %s attached to %s", retains ? "retain" : "call",
                              rationale_mention(builder, value->source));
    }
    const char *words = result_has_source_names(builder->result) ? describe_unwritten(builder, instruction) : NULL;
    if (words)
        return words;
    return rationale_keep(builder, explain_quote_label(builder->result, builder->union_cfg, instruction));
}

const char *rationale_when(RationaleBuilder *builder, IrValueId instruction)
{
    bool ends = rationale_ends_expression(builder, instruction);
    return rationale_text(builder, " %son line %u", ends ? "at the end of the full expression " : "",
                          rationale_line(builder, ends ? builder->trace->histories[instruction].origin : instruction));
}

const char *rationale_where(RationaleBuilder *builder, IrValueId instruction)
{
    IrBlockId block = rationale_block_of(builder, builder->trace->histories[instruction].origin);
    const ExplainHistory *past = &builder->trace->histories[instruction];
    if (result_has_source_names(builder->result)) {
        guint line = rationale_line(builder, past->origin);
        bool is_elsewhere = line != 0 && line != rationale_line(builder, builder->verdict->call);
        return is_elsewhere ? rationale_when(builder, past->origin) : "";
    }
    if (past->creation != JOURNAL_NO_STEP && !(ir_value(builder->union_cfg, instruction)->flags & IR_IMPLIED) &&
        rationale_block_of(builder, instruction) != block)
        return rationale_text(builder, " (moved into %s)",
                              rationale_block(builder, rationale_block_of(builder, instruction)));
    if (block == IR_NO_BLOCK || block == rationale_block_of(builder, builder->verdict->call))
        return "";
    return rationale_text(builder, " in %s", rationale_block(builder, block));
}

const char *rationale_at(RationaleBuilder *builder, IrValueId instruction)
{
    if (rationale_line(builder, instruction) != 0)
        return rationale_when(builder, instruction);
    if (builder->union_cfg->blocks->len == 1 || result_has_source_names(builder->result))
        return "";
    return rationale_text(builder, " in %s", rationale_block(builder, rationale_block_of(builder, instruction)));
}

const char *rationale_placed(RationaleBuilder *builder, IrValueId instruction)
{
    return rationale_text(builder, "%s%s", rationale_mention(builder, instruction),
                          rationale_where(builder, instruction));
}

const char *rationale_list(RationaleBuilder *builder, const GPtrArray *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char *parts[RATIONALE_MAX_NAMED + 1];
    guint count = 0;
    for (guint i = 0; i < names->len; i++)
        if (g_hash_table_add(seen, names->pdata[i]) && count++ <= RATIONALE_MAX_NAMED)
            parts[count - 1] = names->pdata[i];
    if (count > RATIONALE_MAX_NAMED + 1) {
        parts[RATIONALE_MAX_NAMED] = rationale_text(builder, "%u more", count - RATIONALE_MAX_NAMED);
        count = RATIONALE_MAX_NAMED + 1;
    }
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s", i == 0 ? "" : i + 1 == count ? " and " : ", ", parts[i]);
    return rationale_keep(builder, g_string_free(list, FALSE));
}

const char *rationale_count(RationaleBuilder *builder, guint count, const char *noun)
{
    return rationale_text(builder, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

void rationale_say(RationaleBuilder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    RationaleSentence sentence = {.text = rationale_keep(builder, g_strdup_vprintf(format, arguments))};
    va_end(arguments);
    g_array_append_val(builder->sentences, sentence);
}

void rationale_may_repeat(RationaleBuilder *builder, RationaleFact fact, IrValueId about, const char *brief)
{
    RationaleSentence *latest = &g_array_index(builder->sentences, RationaleSentence, builder->sentences->len - 1);
    *latest = (RationaleSentence){latest->text, fact, about, brief};
}

static bool is_membership(ResultRole role)
{
    return role == RESULT_ROLE_RETAIN || role == RESULT_ROLE_RELEASE;
}

// Being the pair's retain or release is the least that can be said of an instruction, so any other note replaces it.
static void merge_evidence(ResultEvidence *old, ResultEvidence *new)
{
    if (old->role == new->role || is_membership(new->role))
        return;
    char *note = is_membership(old->role) ? g_strdup(new->note) : g_strdup_printf("%s. %s", old->note, new->note);
    old->role = is_membership(old->role) ? new->role : old->role;
    g_free(old->note);
    old->note = note;
}

static void add_evidence(RationaleBuilder *builder, ResultEvidence evidence)
{
    GArray *cited = builder->rationale->evidence;
    evidence.instruction = builder->trace->histories[evidence.instruction].origin;
    bool is_new = ir_value(builder->union_cfg, evidence.instruction)->kind == IR_INSTRUCTION;
    for (guint i = 0; is_new && i < cited->len; i++) {
        ResultEvidence *old = &g_array_index(cited, ResultEvidence, i);
        is_new = old->instruction != evidence.instruction || old->edge != evidence.edge;
        if (!is_new && !strstr(old->note, evidence.note))
            merge_evidence(old, &evidence);
    }
    if (!is_new) {
        g_free(evidence.note);
        return;
    }
    evidence.mention = explain_mention_label(builder->result, builder->union_cfg, evidence.instruction);
    g_array_append_val(cited, evidence);
}

void rationale_cite(RationaleBuilder *builder, IrValueId instruction, ResultRole role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_evidence(builder, (ResultEvidence){.instruction = instruction, .edge = IR_NO_EDGE, .role = role, .note = note});
}

void rationale_cite_edge(RationaleBuilder *builder, IrEdgeId edge, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    IrValueId terminator = ir_block(builder->union_cfg, ir_edge(builder->union_cfg, edge)->from)->last;
    add_evidence(builder,
                 (ResultEvidence){.instruction = terminator, .edge = edge, .role = RESULT_ROLE_EDGE, .note = note});
}

void rationale_partner(RationaleBuilder *builder, IrValueId call)
{
    IrValueId origin = builder->trace->histories[call].origin;
    if (origin != builder->verdict->call && ir_is_arc_call(ir_value(builder->union_cfg, origin)) &&
        g_hash_table_add(builder->partners, GINT_TO_POINTER(origin)))
        g_array_append_val(builder->rationale->partners, origin);
    // An earlier round may have merged several calls into this one.
    const ExplainHistory *histories = builder->trace->histories;
    for (IrValueId id = histories[call].replaces; id != IR_NO_VALUE; id = histories[id].next_replaced)
        rationale_partner(builder, id);
}

ResultRole rationale_role(const RationaleBuilder *builder, IrValueId call, ResultRole otherwise)
{
    const ExplainHistory *past = &builder->trace->histories[call];
    IrRuntime runtime = ir_value(builder->union_cfg, call)->runtime;
    if (runtime == IR_RUNTIME_RELEASE)
        return RESULT_ROLE_RELEASE;
    return runtime == IR_RUNTIME_RETAIN || past->record != JOURNAL_NO_STEP ? RESULT_ROLE_RETAIN : otherwise;
}
