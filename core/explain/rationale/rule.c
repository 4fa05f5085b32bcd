// Explains a single decision by filling in the words that its reason has in reasons.def.
#include "core/explain/rationale/builder.h"

#include <string.h>

typedef struct {
    bool is_listed;
    bool needs_result;
    const char *lead;
    const char *says;
    const char *otherwise;
    const char *leaves;
    const char *call;
    const char *partner;
    const char *witness;
    ResultRole role;
} Words;

static const Words words_by_reason[REASON_COUNT] = {
#define JOURNAL_REASON(id, name, title, meaning, ...) [REASON_##id] = {.is_listed = true, __VA_ARGS__},
#include "core/journal/reasons.def"
#undef JOURNAL_REASON
};

typedef struct {
    RationaleBuilder *builder;
    JournalStep step;
    JournalDecision decision;
    IrValueId subject;
} Rule;

static const char *say_call(const Rule *rule)
{
    return rationale_placed(rule->builder, rule->decision.call);
}

static const char *say_partner(const Rule *rule)
{
    return rationale_placed(rule->builder, rule->decision.partner);
}

static const char *say_witness(const Rule *rule)
{
    return rationale_placed(rule->builder, rule->decision.witness);
}

// An erased call keeps its operands, so the result has each call as the rule saw it, casts and retains aside.
static IrValueId root_of(const Rule *rule)
{
    return result_pointer_of(rule->builder->trace->after, rule->decision.call);
}

static const char *say_root(const Rule *rule)
{
    IrRuntime runtime = ir_value(rule->builder->trace->after, rule->decision.call)->runtime;
    bool takes_slot = runtime >= IR_RUNTIME_LOAD_WEAK && runtime <= IR_RUNTIME_STORE_STRONG;
    if (root_of(rule) == IR_NO_VALUE)
        return "its operand";
    return (takes_slot ? rationale_location : rationale_value)(rule->builder, root_of(rule));
}

static const char *say_block(const Rule *rule)
{
    return rationale_block(rule->builder, rationale_block_of(rule->builder, rule->decision.call));
}

static const char *say_kind(const Rule *rule)
{
    return result_call_kind(rule->builder->trace->after, rule->decision.call);
}

static const char *say_inertness(const Rule *rule)
{
    const IrValue *operand = ir_value(rule->builder->union_cfg, rule->decision.witness);
    const char *name = rationale_value(rule->builder, rule->decision.witness);
    if (operand->opcode == IR_OP_PHI)
        return rationale_text(rule->builder, "the phi %s is nil or an inert global on every incoming edge", name);
    if (operand->kind == IR_VARIABLE)
        return rationale_text(rule->builder, "%s is a global marked objc_arc_inert, which is never freed", name);
    return operand->kind == IR_NULL ? "its operand is nil" : "its operand is undefined";
}

static const char *say_takes(const Rule *rule)
{
    bool returns = ir_value(rule->builder->union_cfg, rule->decision.witness)->opcode == IR_OP_RET;
    return returns ? "hands the object to the caller" : "takes the same pointer, and any retainRV counts as a receiver";
}

static const char *say_invoke(const Rule *rule)
{
    bool is_invoke =
        root_of(rule) != IR_NO_VALUE && ir_value(rule->builder->union_cfg, root_of(rule))->opcode == IR_OP_INVOKE;
    return is_invoke ? " This one has cleanups to run if it throws, so it does not count." : "";
}

static const char *say_successors(const Rule *rule)
{
    const ExplainTrace *trace = rule->builder->trace;
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (IrValueId id = trace->links[rule->step].created; id != IR_NO_VALUE; id = trace->histories[id].sibling)
        g_ptr_array_add(blocks, (gpointer)rationale_block(rule->builder, rationale_block_of(rule->builder, id)));
    return rationale_list(rule->builder, blocks);
}

static const struct {
    const char *name;
    const char *(*say)(const Rule *rule);
} placeholders[] = {
    {"{call}", say_call},
    {"{partner}", say_partner},
    {"{witness}", say_witness},

    {"{root}", say_root},
    {"{block}", say_block},
    {"{kind}", say_kind}, // the runtime function that the call ends up calling
    {"{inertness}", say_inertness},
    {"{takes}", say_takes},
    {"{invoke}", say_invoke},         // a further sentence, if the root is an invoke
    {"{successors}", say_successors}, // the blocks of the calls that the decision created
};

static const char *fill(const Rule *rule, const char *pattern)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *brace; (brace = strchr(pattern, '{'));) {
        gsize i = 0;
        while (!g_str_has_prefix(brace, placeholders[i].name))
            g_assert(++i < G_N_ELEMENTS(placeholders));
        g_string_append_len(text, pattern, brace - pattern);
        g_string_append(text, placeholders[i].say(rule));
        pattern = brace + strlen(placeholders[i].name);
    }
    return rationale_text(rule->builder, "%s%s", text->str, pattern);
}

// Whether the witness is more than the call's own pointer, or a cast or retain on the way to it.
static bool has_real_witness(const Rule *rule, const Words *words)
{
    const IrFunction *after = rule->builder->trace->after;
    IrValueId witness = rule->decision.witness, root = root_of(rule), id = rule->decision.call;
    if (witness == IR_NO_VALUE || witness == root ||
        (words->needs_result && ir_value(after, root)->opcode != IR_OP_CALL))
        return false;
    // Unreachable code can be its own operand, so the steps are counted.
    for (guint steps = 0; steps < after->values->len && id != root && ir_value(after, id)->n_operands > 0; steps++) {
        id = ir_operand(after, id, 0);
        if (id == witness)
            return false;
    }
    return true;
}

static void cite_call(const Rule *rule, IrValueId call, const char *note)
{
    if (call == IR_NO_VALUE || !note)
        return;
    RationaleBuilder *builder = rule->builder;
    bool is_subject = builder->trace->histories[call].origin == builder->verdict->call;
    bool is_arc =
        ir_is_arc_call(ir_value(builder->union_cfg, call)) || (ir_value(builder->union_cfg, call)->flags & IR_IMPLIED);
    ResultRole role = is_subject ? RESULT_ROLE_SUBJECT : is_arc ? RESULT_ROLE_PARTNER : RESULT_ROLE_PRODUCER;
    rationale_cite(builder, call, rationale_role(builder, call, role), "%s", fill(rule, note));
    rationale_partner(builder, call);
}

// The calls that a decision erased follow it directly in the journal.
static void add_erased_partners(const Rule *rule)
{
    const Journal *journal = rule->builder->trace->journal;
    for (JournalStep step = rule->step + 1; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind != JOURNAL_EDIT)
            return;
        if (event->edit.decision == rule->step && event->edit.edit.kind == IR_EDIT_ERASE)
            rationale_partner(rule->builder, event->edit.edit.target);
    }
}

static Rule rule_at(RationaleBuilder *builder, JournalReason reason, JournalStep step, IrValueId subject)
{
    Rule rule = {builder, JOURNAL_NO_STEP, {reason, false, subject, IR_NO_VALUE, IR_NO_VALUE}, subject};
    if (step != JOURNAL_NO_STEP && journal_event(builder->trace->journal, step)->kind == JOURNAL_DECISION &&
        journal_reason_at(builder->trace->journal, step) == reason) {
        rule.step = step;
        rule.decision = journal_event(builder->trace->journal, step)->decision;
        if (rule.decision.call == IR_NO_VALUE)
            rule.decision.call = subject;
    }
    return rule;
}

void rationale_rule(RationaleBuilder *builder, JournalReason reason, JournalStep decision, IrValueId subject)
{
    const Words *words = &words_by_reason[reason];
    Rule rule = rule_at(builder, reason, decision, subject);
    bool falls_back = words->otherwise && !has_real_witness(&rule, words);
    if (words->lead && reason == builder->verdict->reason) {
        builder->in_headline = true;
        builder->lead = fill(&rule, words->lead);
        builder->in_headline = false;
    }
    rationale_say(builder, "%s", fill(&rule, falls_back ? words->otherwise : words->says));
    if (reason == REASON_INERT_OPERAND && builder->sentences->len == 1)
        rationale_may_repeat(builder, RATIONALE_REMOVAL, subject, NULL);
    if (words->leaves && builder->trace->links[rule.step].created != IR_NO_VALUE)
        rationale_say(builder, "%s", fill(&rule, words->leaves));

    cite_call(&rule, rule.decision.call, words->call);
    if (words->witness && !falls_back && rule.decision.witness != IR_NO_VALUE) {
        ResultRole role = words->role == RESULT_ROLE_RETAIN ? RESULT_ROLE_BARRIER : words->role;
        rationale_cite(builder, rule.decision.witness, role, "%s", fill(&rule, words->witness));
    }
    cite_call(&rule, rule.decision.partner, words->partner);
    if (reason == REASON_WEAK_SLOT_DEAD)
        add_erased_partners(&rule);
}
