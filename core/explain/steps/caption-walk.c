// One change of a walk, in words.
#include "core/explain/steps/caption.h"
#include "core/explain/text/labels.h"
#include "core/explain/text/quote.h"

// A change with the names that its caption may need.
typedef struct {
    const Result *result;
    const IrFunction *function;
    const JournalChange *change;
    JournalStep step;
    bool is_down;
    const char *root;
    const char *at;
    const char *block;
    const char *neighbour;
    const char *before;
    const char *after;
    GString *out;
} RuleContext;

static void describe_hazard(const RuleContext *t)
{
    switch (t->change->hazard) {
    case JOURNAL_HAZARD_LOOP_HEADER:
        g_string_append_printf(t->out, "The walk does not follow the edge %s → %s", t->neighbour, t->block);
        break;
    case JOURNAL_HAZARD_CROSSING:
        g_string_append_printf(t->out, "The retain would sink past %s, where the release rises to", t->at);
        break;
    case JOURNAL_HAZARD_ATTACHED:
        g_string_append(t->out, "Nothing may part a call from its attached call");
        break;
    case JOURNAL_HAZARD_CATCHSWITCH:
        g_string_append_printf(t->out, "%s can hold no call", t->block);
        break;
    case JOURNAL_HAZARD_SUCCESSOR:
        g_string_append_printf(t->out, "The walks differ on the edge %s → %s", t->block, t->neighbour);
        break;
    case JOURNAL_HAZARD_NONE:
        return;
    }
    g_string_append_printf(t->out, ", so %s has a hazard: its calls may be deleted but not moved.", t->root);
}

static void describe_open(const RuleContext *t)
{
    const JournalSequence *sequence = &t->change->sequence;
    g_string_append_printf(t->out, "%s opens a sequence in %s", t->at, t->after);
    if (!t->is_down)
        g_string_append(t->out, sequence->state == JOURNAL_STATE_STOP ? ": it is precise, so it cannot rise"
                                                                      : ": it is imprecise, so it may rise");
    g_string_append_c(t->out, '.');
    if (sequence->keeper != IR_NO_VALUE)
        g_string_append_printf(t->out, " It is KnownSafe: %s shows that %s is alive.",
                               t->is_down ? "an earlier retain" : "a later call", t->root);
}

static void describe_operand(const RuleContext *t, const char *verb)
{
    const JournalCause *cause = &t->change->cause;
    if (cause->operand == IR_NO_VALUE || cause->relation == JOURNAL_RELATED_SAME) {
        g_string_append_printf(t->out, "%s %s", verb, t->root);
        return;
    }
    g_autofree char *operand = explain_value_label(t->result, cause->operand);
    g_string_append_printf(t->out, "%s %s, which may be %s", verb, operand, t->root);
}

static void describe_cause(const RuleContext *t)
{
    switch (t->change->cause.effect) {
    case JOURNAL_EFFECT_OPAQUE_CALL:
        g_string_append_printf(t->out, "may write any memory, so it may release %s", t->root);
        break;
    case JOURNAL_EFFECT_RUNTIME_CALL:
        g_string_append_printf(t->out, "may run other code, which may release %s", t->root);
        break;
    case JOURNAL_EFFECT_ARGUMENT_CALL:
        describe_operand(t, "may release its argument");
        break;
    case JOURNAL_EFFECT_USE_MARKER:
        g_string_append_printf(t->out, "counts as a possible release of %s in this walk", t->root);
        break;
    case JOURNAL_EFFECT_ADDRESS:
        describe_operand(t, "writes into");
        break;
    case JOURNAL_EFFECT_HANDSHAKE:
        g_string_append_printf(t->out, "must stay next to a call that uses %s", t->root);
        break;
    default:
        describe_operand(t, "uses");
    }
}

static void describe_advance(const RuleContext *t)
{
    g_string_append_printf(t->out, "%s ", t->at);
    describe_cause(t);
    g_string_append_printf(t->out, ": %s → %s.", t->before, t->after);
    if (t->change->hazard != JOURNAL_HAZARD_NONE) {
        g_string_append_c(t->out, ' ');
        describe_hazard(t);
    } else if (t->change->before == JOURNAL_STATE_RETAIN) {
        g_string_append(t->out, " The retain could sink this far.");
    } else if (t->change->before == JOURNAL_STATE_MOVABLE_RELEASE) {
        g_string_append(t->out, " The release could rise to just below it.");
    }
}

// The neighbour whose state the block began with, or IR_NO_BLOCK once others have been merged into it.
static IrBlockId first_input(const RuleContext *t)
{
    const Journal *journal = t->result->journal;
    JournalStep visit = t->step;
    while (journal_event(journal, visit)->kind != JOURNAL_VISIT)
        visit--;
    return t->change->previous > visit ? IR_NO_BLOCK : journal_event(journal, visit)->visit.inherits;
}

static void describe_merge(const RuleContext *t)
{
    const JournalChange *other = &journal_event(t->result->journal, t->change->other)->change;
    IrBlockId first = first_input(t);
    g_autofree char *source = first == IR_NO_BLOCK ? g_strdup("the others") : explain_block_label(t->result, first);
    g_string_append_printf(t->out, "Paths meet at the %s of %s: %s from %s and %s from %s merge to %s for %s.",
                           t->is_down ? "top" : "bottom", t->block, t->before, source,
                           journal_state_name(journal_state_after(other)), t->neighbour, t->after, t->root);
    if (t->change->sequence.partial)
        g_string_append(t->out, " Their points differ, so the merge is partial.");
}

static void describe_close(const RuleContext *t)
{
    JournalList calls = t->change->sequence.calls;
    g_string_append_printf(t->out, "%s closes the sequence in %s, and is paired with ", t->at, t->before);
    if (calls.count > 1) {
        g_string_append_printf(t->out, "%u %s.", calls.count, t->is_down ? "retains" : "releases");
        return;
    }
    IrBlockId home = ir_value(t->function, journal_list(t->result->journal, calls, 0))->block;
    g_autofree char *name = explain_block_label(t->result, home);
    g_string_append(t->out, t->is_down ? "the retain " : "the release ");
    if (home == t->change->block)
        g_string_append(t->out, t->is_down ? "above." : "below.");
    else
        g_string_append_printf(t->out, "in %s.", name);
}

static void describe_why_lost(const RuleContext *t)
{
    switch (t->change->reason) {
    case REASON_TAKEN_BY_NESTED:
        g_string_append_printf(t->out, "%s opens a new sequence; a walk follows one for each pointer", t->at);
        break;
    case REASON_STOPPED_BY_RETAIN_RV:
        g_string_append_printf(t->out, "%s takes a returned object, and never pairs", t->at);
        break;
    case REASON_POOL_POP:
        g_string_append_printf(t->out, "%s may release anything", t->at);
        break;
    case REASON_MISSING_ON_A_PATH:
        g_string_append_printf(t->out, "Paths meet at the %s of %s, but the one through %s has no open %s",
                               t->is_down ? "top" : "bottom", t->block, t->neighbour,
                               t->is_down ? "retain" : "release");
        break;
    case REASON_SECOND_PARTIAL_MERGE:
        g_string_append_printf(t->out, "Paths meet again at the %s of %s, after a merge that was already partial",
                               t->is_down ? "top" : "bottom", t->block);
        break;
    case REASON_SUCCESSOR_NOT_IN_SEQUENCE:
        g_string_append_printf(t->out, "The bottom-up walk had no release open on the edge %s → %s", t->block,
                               t->neighbour);
        break;
    case REASON_SUCCESSOR_STATE_CONFLICT:
        g_string_append_printf(t->out, "The two walks' states conflict on the edge %s → %s", t->block, t->neighbour);
        break;
    default:
        g_string_append_printf(t->out, "There are too many paths through %s to count", t->block);
    }
}

static void tell(const RuleContext *t)
{
    switch (t->change->kind) {
    case JOURNAL_OPEN:
        describe_open(t);
        break;
    case JOURNAL_ADVANCE:
        describe_advance(t);
        break;
    case JOURNAL_FLAG:
        describe_hazard(t);
        break;
    case JOURNAL_MERGE:
        describe_merge(t);
        break;
    case JOURNAL_CLOSE:
        describe_close(t);
        break;
    case JOURNAL_LOSE:
        describe_why_lost(t);
        g_string_append_printf(t->out, ", so the %ssequence of %s is lost in %s.",
                               t->change->reason == REASON_TAKEN_BY_NESTED ? "outer " : "", t->root,
                               journal_state_name(t->change->sequence.state));
        break;
    case JOURNAL_MISS:
        g_string_append_printf(t->out, "%s finds no open %s of %s, so it has nothing to pair with.", t->at,
                               t->is_down ? "retain" : "release", t->root);
        break;
    }
}

char *explain_caption_change(const Result *result, const IrFunction *function, JournalWalk walk, JournalStep change)
{
    const JournalChange *event = &journal_event(result->journal, change)->change;
    g_autofree char *root = explain_value_label(result, event->root);
    g_autofree char *at = event->at == IR_NO_VALUE ? NULL : explain_quote_label(result, function, event->at);
    g_autofree char *block = explain_block_label(result, event->block);
    g_autofree char *neighbour = event->neighbour == IR_NO_BLOCK ? NULL : explain_block_label(result, event->neighbour);
    RuleContext telling = {
        .result = result,
        .function = function,
        .change = event,
        .step = change,
        .is_down = walk == JOURNAL_TOP_DOWN,
        .root = root,
        .at = at,
        .block = block,
        .neighbour = neighbour,
        .before = journal_state_name(event->before),
        .after = journal_state_name(journal_state_after(event)),
        .out = g_string_new(NULL),
    };
    tell(&telling);
    return explain_sentence(g_string_free(telling.out, FALSE));
}
