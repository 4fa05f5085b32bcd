// Decides which instructions matter: to any of the function's calls, or to the one in focus.
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"
#include "core/result/dataflow.h"

enum { FEW_BLOCKS = 3 };

typedef struct {
    const Result *result;
    bool *relevant;
} Marker;

static void mark(const Marker *marker, IrValueId id)
{
    if (!graph_is_instruction(marker->result, id))
        return;
    const IrValue *value = ir_value(marker->result->union_cfg, id);
    marker->relevant[value->form == IR_FORM_IMPLIED_CALL ? value->source : id] = true;
}

static void mark_all(const Marker *marker, const GArray *ids)
{
    for (guint i = 0; i < ids->len; i++)
        mark(marker, g_array_index(ids, IrValueId, i));
}

static void mark_changes(const Marker *marker, IrValueId root)
{
    g_autoptr(GArray) changes = result_state_changes(marker->result, root);
    mark_all(marker, changes);
}

// Whether a value's line, in the source's words, would say nothing that the calls on it do not.
static bool only_names(const Result *result, IrValueId id)
{
    const IrValue *value = ir_value(result->union_cfg, id);
    return result_has_source_names(result) && (value->opcode == IR_OP_PHI || value->role != IR_ROLE_VALUE);
}

// Without ARC calls there is nothing to fold the rest in favour of.
static void mark_for_all(const Marker *marker, bool exact)
{
    const Result *result = marker->result;
    const IrFunction *union_cfg = result->union_cfg;
    for (IrValueId id = 0; id < (int)union_cfg->values->len; id++) {
        const IrValue *value = ir_value(union_cfg, id);
        if (value->kind != IR_INSTRUCTION)
            continue;
        bool notable = value->form != IR_FORM_LOADED || !result_exists_at(result, id, result->end) ||
                       (ir_has_callee(value) && value->intrinsic == IR_INTRINSIC_NONE && !graph_is_marker(result, id));
        if (exact ||
            ((notable || result_n_verdicts(result) == 0) && !explain_is_implicit(result->module, union_cfg, id)))
            mark(marker, id);
    }
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        IrValueId root = result_nth_verdict(result, i)->root;
        if (graph_is_instruction(result, root) && !explain_is_implicit(result->module, union_cfg, root) &&
            !only_names(result, root))
            mark(marker, root);
    }
    mark_changes(marker, IR_NO_VALUE);
    g_autoptr(GArray) cited = result_cited_by_rules(result);
    mark_all(marker, cited);
}

// The calls that stand for one that matters matter too.
static void mark_successors(const Marker *marker)
{
    const IrFunction *union_cfg = marker->result->union_cfg;
    for (IrValueId id = (IrValueId)union_cfg->info.n_loaded; id < (int)union_cfg->values->len; id++) {
        const ResultVerdict *verdict =
            graph_is_instruction(marker->result, id) ? result_verdict(marker->result, id) : NULL;
        if (verdict && marker->relevant[verdict->call])
            mark(marker, id);
    }
}

// Lines that change the pointer's state are shown in the blocks that are shown anyway. They bring in other blocks only
// while the picture stays small enough for a slide.
static void mark_changes_nearby(const Marker *marker, IrValueId root)
{
    const IrFunction *union_cfg = marker->result->union_cfg;
    g_autofree bool *changes = g_new0(bool, union_cfg->values->len);
    g_autofree bool *shown = g_new0(bool, union_cfg->blocks->len);
    mark_changes(&(Marker){marker->result, changes}, root);
    guint n_blocks = 0;
    IR_FOR_BLOCKS (union_cfg, block) {
        bool changed = false;
        IR_FOR_INSTRUCTIONS (union_cfg, block, id) {
            shown[block] |= marker->relevant[id];
            changed |= changes[id];
        }
        n_blocks += shown[block] || changed;
    }
    for (IrValueId id = 0; id < (int)union_cfg->values->len; id++) {
        if (changes[id] && (n_blocks <= FEW_BLOCKS || shown[ir_value(union_cfg, id)->block]))
            mark(marker, id);
    }
}

bool graph_block_is_relevant(const IrFunction *function, const bool *relevant, IrBlockId block)
{
    IR_FOR_INSTRUCTIONS (function, block, id) {
        if (relevant[id])
            return true;
    }
    return false;
}

// After an invoke, a block that only jumps on or that leads straight to one that matters would be a fold of its own.
// It takes less room in the invoke's box.
static void mark_continuations(const Marker *marker, const bool *cited)
{
    const IrFunction *function = marker->result->union_cfg;
    IR_FOR_BLOCKS (function, block) {
        IrBlockId next = ir_normal_destination(function, ir_block(function, block)->last);
        if (next == IR_NO_BLOCK || cited[block] || ir_block(function, next)->n_incoming != 1 ||
            !graph_block_is_relevant(function, marker->relevant, block))
            continue;
        IrBlockId after = ir_normal_destination(function, ir_block(function, next)->last);
        if (ir_block(function, next)->n_edges == 1 ||
            (after != IR_NO_BLOCK && ir_block(function, after)->n_incoming == 1 &&
             graph_block_is_relevant(function, marker->relevant, after)))
            mark(marker, ir_block(function, next)->last);
    }
}

static void mark_for_one(const Marker *marker, const ResultVerdict *verdict, IrValueId pointer)
{
    g_autoptr(ResultRationale) rationale = result_rationale_nearby(marker->result, verdict);
    mark(marker, verdict->call);
    mark_all(marker, rationale->partners);
    mark_all(marker, rationale->successors);
    mark_successors(marker);
    for (guint i = 0; i < rationale->evidence->len; i++)
        mark(marker, g_array_index(rationale->evidence, ResultEvidence, i).instruction);
    IrValueId root = pointer == IR_NO_VALUE ? verdict->root : pointer;
    if (root != IR_NO_VALUE)
        mark_changes_nearby(marker, root);
    mark_successors(marker);
}

bool *graph_find_relevant(const GraphLayout *layout)
{
    const Result *result = layout->result;
    Marker marker = {result, g_new0(bool, result->union_cfg->values->len)};
    for (guint i = 0; i < result->assumptions->len; i++)
        mark(&marker, g_array_index(result->assumptions, ArcAssumption, i).instruction);
    const ResultVerdict *focused = graph_focused_verdict(result, &layout->view);
    if (focused) {
        mark_for_one(&marker, focused, layout->view.pointer);
        mark_continuations(&marker, layout->cited);
    } else {
        mark_for_all(&marker, layout->view.exact);
    }
    for (guint i = 0; i < layout->view.n_pinned; i++)
        mark(&marker, layout->view.pinned[i]);
    return marker.relevant;
}
