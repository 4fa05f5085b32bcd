// Stages, decisions and edits in words.
#include "core/explain/steps/caption.h"

#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/quote.h"
#include "core/result/walk-steps.h"

typedef struct {
    const char *label;
    const char *name; // within a round
    const char *purpose;
} PhaseWords;

static const PhaseWords phase_words[] = {
    [JOURNAL_PHASE_ASSUMPTIONS] = {"Assumptions", NULL, "the what-if edits are made"},
    [JOURNAL_PHASE_EXPAND] = {"Expand", NULL, "uses of each call's result go back to its argument"},
    [JOURNAL_PHASE_REWRITES] = {"Rewrites", NULL, "each call is simplified on its own"},
    [JOURNAL_PHASE_WEAK] = {"Weak pointers", NULL, "known values replace weak loads, and unused slots go"},
    [JOURNAL_PHASE_BOTTOM_UP] = {"↑ bottom-up", "bottom-up walk", "from each release, look upward for its retain"},
    [JOURNAL_PHASE_TOP_DOWN] = {"↓ top-down", "top-down walk", "from each retain, look downward for its release"},
    [JOURNAL_PHASE_PLACEMENT] = {"Placement", "placement", "calls that both walks paired are deleted, moved or kept"},
    [JOURNAL_PHASE_RETURNS] = {"Returns", NULL, "a result that is only handed on needs no retain and autorelease"},
    [JOURNAL_PHASE_POOLS] = {"Pools", NULL, "autorelease pools that stay empty go"},
    [JOURNAL_PHASE_CLEAN_UP] = {"Clean-up", NULL, "attached calls go back into their bundles"},
    [JOURNAL_PHASE_CONTRACT] = {"Contract", NULL, "calls are fused for code generation"},
    [JOURNAL_PHASE_OTHER] = {"Changes", NULL, "what the other optimizer did, in the order of the code"},
};

static const JournalPhaseStart *stage_of(const Result *result, const ExplainStop *stop)
{
    return &journal_event(result->journal, stop->stage)->stage;
}

char *explain_stage_label(const Result *result, const ExplainStop *stop)
{
    if (stop->stage == JOURNAL_NO_STEP)
        return g_strdup(stop->position.moment == RESULT_AT_OUTPUT ? "Result" : "Input");
    const JournalPhaseStart *stage = stage_of(result, stop);
    if (stage->phase == JOURNAL_PHASE_BOTTOM_UP)
        return g_strdup_printf("Round %u %s", stage->round, phase_words[stage->phase].label);
    return g_strdup(phase_words[stage->phase].label);
}

char *explain_stage_title(const Result *result, const ExplainStop *stop)
{
    if (stop->stage == JOURNAL_NO_STEP || !phase_words[stage_of(result, stop)->phase].name)
        return explain_stage_label(result, stop);
    const JournalPhaseStart *stage = stage_of(result, stop);
    return g_strdup_printf("Round %u, %s", stage->round, phase_words[stage->phase].name);
}

guint explain_count_retains_and_releases(const IrFunction *function)
{
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            IrRuntime runtime = ir_value(function, id)->runtime;
            count += runtime == IR_RUNTIME_RETAIN || runtime == IR_RUNTIME_RETAIN_RV || runtime == IR_RUNTIME_RELEASE;
        }
    }
    return count;
}

// The calls that the lists count, so that the numbers on screen agree.
static guint count_calls(const IrFunction *function)
{
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            const IrValue *value = ir_value(function, id);
            count += ir_is_arc_call(value) && !ir_runtime_is_marker(value->runtime);
        }
    }
    return count;
}

static char *describe_count(guint count)
{
    if (count == 0)
        return g_strdup("no ARC calls");
    return g_strdup_printf(count == 1 ? "%u ARC call" : "%u ARC calls", count);
}

char *explain_caption_totals(const Result *result)
{
    guint before = count_calls(result->before);
    guint after = count_calls(result->after);
    g_autofree char *count = describe_count(after);
    if (before == 0 && after == 0)
        return g_strdup("The function as the optimizer leaves it.");
    if (before == after)
        return g_strdup_printf("The function has %s, as many as before.", count);
    return g_strdup_printf("The function now has %s; it had %u.", count, before);
}

static char *describe_input(const Result *result)
{
    g_autofree char *count = describe_count(count_calls(result->before));
    return g_strdup_printf("The function as the optimizer receives it, with %s.", count);
}

static char *describe_stage(const Result *result, const ExplainStop *stop)
{
    g_autofree char *title = explain_stage_title(result, stop);
    return g_strdup_printf("%s: %s.", title, phase_words[stage_of(result, stop)->phase].purpose);
}

static char *describe_entering(const Result *result, const ExplainStop *stop)
{
    const JournalVisit *visit = &journal_event(result->journal, stop->cause)->visit;
    const char *side = stage_of(result, stop)->phase == JOURNAL_PHASE_TOP_DOWN ? "top" : "bottom";
    g_autofree char *block = explain_block_label(result, visit->block);
    if (visit->inherits == IR_NO_BLOCK)
        return g_strdup_printf("The walk starts at the %s of %s, with no sequence open.", side, block);
    g_autofree char *from = explain_block_label(result, visit->inherits);
    return g_strdup_printf("The walk enters %s at its %s, with the states that it had on leaving %s.", block, side,
                           from);
}

static char *describe_no_change(const Result *result, const IrFunction *function, const ExplainStop *stop,
                                IrValueId root)
{
    if (stop->position.moment == RESULT_AT_ENTERING)
        return describe_entering(result, stop);
    IrValueId instruction = stop->position.instruction;
    IrBlockId block = journal_event(result->journal, stop->cause)->visit.block;
    g_autofree char *what = stop->position.moment == RESULT_AT_LEAVING
                                ? explain_block_label(result, block)
                                : explain_quote_label(result, function, instruction);
    g_autofree char *whose = root == IR_NO_VALUE ? NULL : explain_value_label(result, root);
    if (stop->position.moment == RESULT_AT_LEAVING)
        return g_strdup_printf("The walk leaves %s, with no change for %s.", what, whose);
    if (ir_value(function, instruction)->opcode == IR_OP_INVOKE &&
        stage_of(result, stop)->phase == JOURNAL_PHASE_BOTTOM_UP)
        return g_strdup_printf("%s is an invoke, so the walk has already counted it at the top of each successor.",
                               what);
    if (whose)
        return g_strdup_printf("The walk passes %s: the state of %s stays as it is.", what, whose);
    return g_strdup_printf("The walk passes %s: no state changes.", what);
}

static guint count_other_roots(const Journal *journal, const ExplainStop *stop, IrValueId root)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    for (JournalStep step = stop->first; step < stop->position.step; step++)
        if (journal_event(journal, step)->change.root != root)
            g_hash_table_add(others, GINT_TO_POINTER(journal_event(journal, step)->change.root));
    return g_hash_table_size(others);
}

static char *describe_move(const Result *result, const IrFunction *function, const ExplainStop *stop, IrValueId root)
{
    const Journal *journal = result->journal;
    JournalStep change = explain_stop_change(result, stop, root);
    if (change == JOURNAL_NO_STEP)
        return describe_no_change(result, function, stop, root);

    JournalWalk walk = result_walk_of(stage_of(result, stop)->phase);
    g_autofree char *caption = explain_caption_change(result, function, walk, change);
    guint others =
        root == IR_NO_VALUE ? count_other_roots(journal, stop, journal_event(journal, change)->change.root) : 0;
    if (others == 0)
        return g_steal_pointer(&caption);
    return g_strdup_printf("%s %u other %s too.", caption, others, others == 1 ? "pointer changes" : "pointers change");
}

static char *describe_set(const Result *result, const JournalSet *set)
{
    static const char *const outcomes[] = {
        [JOURNAL_SET_REJECTED] = "Keep",
        [JOURNAL_SET_DELETED] = "Delete",
        [JOURNAL_SET_MOVED] = "Move",
    };
    const char *outcome = set->reason == REASON_NEEDED ? "Keep" : outcomes[set->outcome];
    const char *why = explain_glossary_reason(set->reason)->title;
    g_autofree char *root = explain_value_label(result, set->root);
    guint count = set->retains.count + set->releases.count;
    if (count > 2)
        return g_strdup_printf("%s %u retains and releases of %s. %s.", outcome, count, root, why);
    return g_strdup_printf("%s the retain%s of %s. %s.", outcome, count == 2 ? " and release" : "", root, why);
}

static char *describe_decision(const Result *result, const IrFunction *function, const JournalDecision *decision)
{
    const char *why = explain_glossary_reason(decision->reason)->title;
    if (decision->call == IR_NO_VALUE)
        return g_strdup_printf("%s.", why);
    g_autofree char *call = explain_quote_label(result, function, decision->call);
    return decision->refused ? g_strdup_printf("Leave %s alone. %s.", call, why)
                             : g_strdup_printf("%s: %s.", why, call);
}

static char *describe_insertion(const Result *result, const IrFunction *after, const IrEdit *edit)
{
    if (edit->created.form == IR_FORM_IMPLIED_CALL) {
        g_autofree char *carrier = explain_quote_label(result, after, edit->created.source);
        return g_strdup_printf("The call attached to %s is written out, for the analysis to see.", carrier);
    }
    g_autofree char *what = explain_quote_label(result, after, edit->target);
    g_autofree char *anchor = explain_quote_label(result, after, edit->created.insert_before);
    g_autofree char *block = explain_block_label(result, ir_value(after, edit->target)->block);
    return g_strdup_printf("Insert %s in %s, before %s.", what, block, anchor);
}

// Applies the edit to `function`.
static char *describe_edit(const Result *result, IrFunction *function, const IrEdit *edit)
{
    if (edit->kind == IR_EDIT_INSERT) {
        ir_apply(function, edit);
        return describe_insertion(result, function, edit);
    }
    g_autofree char *was = explain_quote_label(result, function, edit->target);
    g_autofree char *block = explain_block_label(result, ir_value(function, edit->target)->block);
    if (ir_value(function, edit->target)->flags & IR_IMPLIED && edit->kind == IR_EDIT_ERASE)
        return g_strdup_printf("The analysis has finished with %s.", was);
    if (edit->kind == IR_EDIT_ERASE)
        return g_strdup_printf("Delete %s from %s.", was, block);
    if (edit->kind == IR_EDIT_ERASE_DEAD)
        return g_strdup_printf("Delete %s from %s, since nothing uses it now.", was, block);
    if (edit->kind == IR_EDIT_SPLIT_EDGE)
        return g_strdup_printf("The normal edge of %s gets a block of its own, for the attached call.", was);
    if (edit->kind == IR_EDIT_DROP_BUNDLE)
        return g_strdup_printf("%s loses its attached call.", was);
    if (edit->kind == IR_EDIT_REPLACE_USES || edit->kind == IR_EDIT_SET_OPERAND) {
        bool is_one = edit->kind == IR_EDIT_SET_OPERAND;
        g_autofree char *value = explain_value_label(result, is_one ? edit->operand.value : edit->value);
        return g_strdup_printf(is_one ? "%s now uses %s." : "Whatever used the result of %s now uses %s.", was, value);
    }
    return g_strdup_printf(edit->kind == IR_EDIT_SET_RUNTIME ? "%s becomes a call of %s."
                                                             : "The call attached to %s becomes %s.",
                           was, ir_runtime_name(edit->runtime));
}

char *explain_caption(const Result *result, const IrFunction *function, const ExplainStop *stop, IrValueId root)
{
    if (stop->position.moment == RESULT_AT_INPUT)
        return describe_input(result);
    if (stop->position.moment == RESULT_AT_OUTPUT)
        return explain_caption_totals(result);
    if (stop->position.moment == RESULT_AT_STAGE)
        return describe_stage(result, stop);
    if (explain_stop_is_move(stop))
        return describe_move(result, function, stop, root);
    const JournalEvent *event = journal_event(result->journal, stop->first);
    if (event->kind == JOURNAL_SET)
        return describe_set(result, &event->set);
    if (event->kind == JOURNAL_DECISION)
        return describe_decision(result, function, &event->decision);
    g_autoptr(IrFunction) edited = ir_function_copy(function);
    return explain_sentence(describe_edit(result, edited, &event->edit.edit));
}
