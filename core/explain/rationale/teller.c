// Names things for a sentence, and collects a rationale's sentences, evidence and partners.
#include "core/explain/rationale/teller.h"

#include "core/explain/quote.h"
#include "core/explain/readable.h"

#include <string.h>

static const char *keep(Teller *teller, char *text)
{
    g_ptr_array_add(teller->scratch, text);
    return text;
}

const char *tell_text(Teller *teller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(teller, text);
}

const char *tell_value(Teller *teller, IrValueId value)
{
    return keep(teller, explain_value_name(teller->explanation->module, teller->overlay, value));
}

const char *tell_location(Teller *teller, IrValueId address)
{
    const char *name = tell_value(teller, address);
    return name + (name[0] == '&');
}

const char *tell_block(Teller *teller, IrBlockId block)
{
    const char *name = keep(teller, explain_block_name(teller->explanation->module, teller->overlay, block));
    return g_ascii_isdigit(name[0]) ? tell_text(teller, "block %s", name) : name;
}

const char *tell_mention(Teller *teller, IrValueId instruction)
{
    const IrValue *value = ir_value(teller->overlay, instruction);
    if (value->kind != IR_INSTRUCTION)
        return tell_value(teller, instruction);
    if (value->flags & IR_IMPLIED) {
        bool retains = value->runtime == IR_RUNTIME_RETAIN_RV || value->runtime == IR_RUNTIME_CLAIM_RV;
        return tell_text(teller, "the %s attached to %s", retains ? "retain" : "call",
                         tell_mention(teller, value->source));
    }
    return keep(teller, explain_quote(teller->explanation->module, teller->overlay, instruction));
}

const char *tell_where(Teller *teller, IrValueId instruction)
{
    IrBlockId block = tell_block_of(teller, teller->trace->lives[instruction].origin);
    const ExplainLife *life = &teller->trace->lives[instruction];
    if (life->birth != JOURNAL_NO_STEP && !(ir_value(teller->overlay, instruction)->flags & IR_IMPLIED) &&
        tell_block_of(teller, instruction) != block)
        return tell_text(teller, " (moved into %s)", tell_block(teller, tell_block_of(teller, instruction)));
    if (block == IR_NO_BLOCK || block == tell_block_of(teller, teller->verdict->call))
        return "";
    return tell_text(teller, " in %s", tell_block(teller, block));
}

const char *tell_placed(Teller *teller, IrValueId instruction)
{
    return tell_text(teller, "%s%s", tell_mention(teller, instruction), tell_where(teller, instruction));
}

const char *tell_list(Teller *teller, const GPtrArray *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char *parts[TELL_MAX_NAMED + 1];
    guint count = 0;
    for (guint i = 0; i < names->len; i++)
        if (g_hash_table_add(seen, names->pdata[i]) && count++ <= TELL_MAX_NAMED)
            parts[count - 1] = names->pdata[i];
    if (count > TELL_MAX_NAMED + 1) {
        parts[TELL_MAX_NAMED] = tell_text(teller, "%u more", count - TELL_MAX_NAMED);
        count = TELL_MAX_NAMED + 1;
    }
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s", i == 0 ? "" : i + 1 == count ? " and " : ", ", parts[i]);
    return keep(teller, g_string_free(list, FALSE));
}

const char *tell_count(Teller *teller, guint count, const char *noun)
{
    return tell_text(teller, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

void tell_say(Teller *teller, const char *format, ...)
{
    if (teller->summary->len > 0)
        g_string_append_c(teller->summary, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(teller->summary, format, arguments);
    va_end(arguments);
}

static bool is_membership(ExplainRole role)
{
    return role == EXPLAIN_ROLE_RETAIN || role == EXPLAIN_ROLE_RELEASE;
}

// Being the pair's retain or release is the least that can be said of an instruction, so any other note replaces it.
static void merge_evidence(ExplainEvidence *old, ExplainEvidence *new)
{
    if (old->role == new->role || is_membership(new->role))
        return;
    char *note = is_membership(old->role) ? g_strdup(new->note) : g_strdup_printf("%s. %s", old->note, new->note);
    old->role = is_membership(old->role) ? new->role : old->role;
    g_free(old->note);
    old->note = note;
}

static void add_evidence(Teller *teller, ExplainEvidence evidence)
{
    GArray *cited = teller->rationale->evidence;
    evidence.instruction = teller->trace->lives[evidence.instruction].origin;
    bool is_new = ir_value(teller->overlay, evidence.instruction)->kind == IR_INSTRUCTION;
    for (guint i = 0; is_new && i < cited->len; i++) {
        ExplainEvidence *old = &g_array_index(cited, ExplainEvidence, i);
        is_new = old->instruction != evidence.instruction || old->edge != evidence.edge;
        if (!is_new && !strstr(old->note, evidence.note))
            merge_evidence(old, &evidence);
    }
    if (is_new)
        g_array_append_val(cited, evidence);
    else
        g_free(evidence.note);
}

void tell_cite(Teller *teller, IrValueId instruction, ExplainRole role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_evidence(teller, (ExplainEvidence){.instruction = instruction, .edge = IR_NO_EDGE, .role = role, .note = note});
}

void tell_cite_edge(Teller *teller, IrEdgeId edge, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    IrValueId terminator = ir_block(teller->overlay, ir_edge(teller->overlay, edge)->from)->last;
    add_evidence(teller,
                 (ExplainEvidence){.instruction = terminator, .edge = edge, .role = EXPLAIN_ROLE_EDGE, .note = note});
}

void tell_partner(Teller *teller, IrValueId call)
{
    IrValueId origin = teller->trace->lives[call].origin;
    if (origin != teller->verdict->call && ir_is_arc_call(ir_value(teller->overlay, origin)) &&
        g_hash_table_add(teller->partners, GINT_TO_POINTER(origin)))
        g_array_append_val(teller->rationale->partners, origin);
    // An earlier round may have merged several calls into this one.
    const ExplainLife *lives = teller->trace->lives;
    for (IrValueId id = lives[call].replaces; id != IR_NO_VALUE; id = lives[id].next_replaced)
        tell_partner(teller, id);
}

ExplainRole tell_role(const Teller *teller, IrValueId call, ExplainRole otherwise)
{
    const ExplainLife *life = &teller->trace->lives[call];
    IrRuntime runtime = ir_value(teller->overlay, call)->runtime;
    if (runtime == IR_RUNTIME_RELEASE)
        return EXPLAIN_ROLE_RELEASE;
    return runtime == IR_RUNTIME_RETAIN || life->record != JOURNAL_NO_STEP ? EXPLAIN_ROLE_RETAIN : otherwise;
}
