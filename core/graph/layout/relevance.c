// Decides which instructions matter: to any of the function's calls, or to the one in focus.
#include "core/explain/readable.h"
#include "core/graph/layout/layout-private.h"

enum { FEW_BLOCKS = 3 };

typedef struct {
    const Explanation *explanation;
    bool *relevant;
} Marker;

static void mark(const Marker *marker, IrValueId id)
{
    if (!graph_is_instruction(marker->explanation, id))
        return;
    const IrValue *value = ir_value(marker->explanation->overlay, id);
    marker->relevant[value->form == IR_FORM_IMPLIED_CALL ? value->source : id] = true;
}

static void mark_all(const Marker *marker, const GArray *ids)
{
    for (guint i = 0; i < ids->len; i++)
        mark(marker, g_array_index(ids, IrValueId, i));
}

// Whatever changes a state of `root`, or of any root when that is none.
static void mark_changes(const Marker *marker, IrValueId root)
{
    const Journal *journal = marker->explanation->journal;
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_CHANGE && (root == IR_NO_VALUE || event->change.root == root))
            mark(marker, event->change.at);
    }
}

static void mark_decisions(const Marker *marker)
{
    const Journal *journal = marker->explanation->journal;
    for (JournalStep step = 0; step < journal_end(journal); step++) {
        const JournalEvent *event = journal_event(journal, step);
        if (event->kind == JOURNAL_DECISION && event->decision.reason != REASON_CALL_MARKS) {
            mark(marker, event->decision.partner);
            mark(marker, event->decision.witness);
        }
    }
}

// Without ARC calls there is nothing to fold the rest in favour of.
static void mark_for_all(const Marker *marker, bool exact)
{
    const Explanation *explanation = marker->explanation;
    const IrFunction *overlay = explanation->overlay;
    for (IrValueId id = 0; id < (int)overlay->values->len; id++) {
        const IrValue *value = ir_value(overlay, id);
        if (value->kind != IR_INSTRUCTION)
            continue;
        bool notable = value->form != IR_FORM_LOADED ||
                       !explanation_exists_at(explanation, id, journal_end(explanation->journal)) ||
                       (ir_has_callee(value) && value->intrinsic == IR_INTRINSIC_NONE);
        if (exact || ((notable || explain_n_verdicts(explanation) == 0) &&
                      !explain_is_plumbing(explanation->module, overlay, id)))
            mark(marker, id);
    }
    for (guint i = 0; i < explain_n_verdicts(explanation); i++) {
        IrValueId root = explain_nth_verdict(explanation, i)->root;
        if (graph_is_instruction(explanation, root) && !explain_is_plumbing(explanation->module, overlay, root))
            mark(marker, root);
    }
    mark_changes(marker, IR_NO_VALUE);
    mark_decisions(marker);
}

// The calls that stand for one that matters matter too.
static void mark_successors(const Marker *marker)
{
    const IrFunction *overlay = marker->explanation->overlay;
    for (IrValueId id = (IrValueId)overlay->info.n_loaded; id < (int)overlay->values->len; id++) {
        const ExplainVerdict *verdict =
            graph_is_instruction(marker->explanation, id) ? explain_verdict(marker->explanation, id) : NULL;
        if (verdict && marker->relevant[verdict->call])
            mark(marker, id);
    }
}

// Lines that change the pointer's state are shown in the blocks that are shown anyway. They bring in other blocks only
// while the picture stays small enough for a slide.
static void mark_changes_nearby(const Marker *marker, IrValueId root)
{
    const IrFunction *overlay = marker->explanation->overlay;
    g_autofree bool *changes = g_new0(bool, overlay->values->len);
    g_autofree bool *shown = g_new0(bool, overlay->blocks->len);
    mark_changes(&(Marker){marker->explanation, changes}, root);
    guint n_blocks = 0;
    IR_FOR_BLOCKS (overlay, block) {
        bool changed = false;
        IR_FOR_INSTRUCTIONS (overlay, block, id) {
            shown[block] |= marker->relevant[id];
            changed |= changes[id];
        }
        n_blocks += shown[block] || changed;
    }
    for (IrValueId id = 0; id < (int)overlay->values->len; id++) {
        if (changes[id] && (n_blocks <= FEW_BLOCKS || shown[ir_value(overlay, id)->block]))
            mark(marker, id);
    }
}

static void mark_for_one(const Marker *marker, const ExplainVerdict *verdict, IrValueId pointer)
{
    g_autoptr(ExplainRationale) rationale = explain_rationale_nearby(marker->explanation, verdict);
    mark(marker, verdict->call);
    mark_all(marker, rationale->partners);
    mark_all(marker, rationale->successors);
    mark_successors(marker);
    for (guint i = 0; i < rationale->evidence->len; i++)
        mark(marker, g_array_index(rationale->evidence, ExplainEvidence, i).instruction);
    IrValueId root = pointer == IR_NO_VALUE ? verdict->root : pointer;
    if (root != IR_NO_VALUE)
        mark_changes_nearby(marker, root);
    mark_successors(marker);
}

bool *graph_find_relevant(const GraphLayout *layout)
{
    const Explanation *explanation = layout->explanation;
    Marker marker = {explanation, g_new0(bool, explanation->overlay->values->len)};
    for (guint i = 0; i < explanation->assumptions->len; i++)
        mark(&marker, g_array_index(explanation->assumptions, ArcAssumption, i).instruction);
    const ExplainVerdict *focused = graph_focused_verdict(explanation, &layout->view);
    if (focused)
        mark_for_one(&marker, focused, layout->view.pointer);
    else
        mark_for_all(&marker, layout->view.exact);
    return marker.relevant;
}
