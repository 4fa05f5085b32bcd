// Decides which instructions matter: to any of the function's calls, or to the one in focus.
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"
#include "core/result/dataflow.h"
#include "core/result/life.h"

#include <string.h>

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

// The calls that stand for one that matters matter too, in the blocks that are `allowed`; NULL allows all.
static void mark_successors(const Marker *marker, const bool *allowed)
{
    const IrFunction *union_cfg = marker->result->union_cfg;
    for (IrValueId id = (IrValueId)union_cfg->info.n_loaded; id < (int)union_cfg->values->len; id++) {
        const ResultVerdict *verdict =
            graph_is_instruction(marker->result, id) ? result_verdict(marker->result, id) : NULL;
        if (verdict && marker->relevant[verdict->call] && (!allowed || allowed[ir_value(union_cfg, id)->block]))
            mark(marker, id);
    }
}

// Lines that change the pointer's state are shown in the blocks that are shown anyway. They bring in other blocks only
// while the picture stays small enough for a slide.
static void mark_changes_nearby(const Marker *marker, IrValueId root, guint few_blocks)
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
        if (changes[id] && (n_blocks <= few_blocks || shown[ir_value(union_cfg, id)->block]))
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

static void mark_for_one(const Marker *marker, const GraphLayout *layout, const ResultVerdict *verdict)
{
    const IrFunction *function = marker->result->union_cfg;
    GraphCut cut = layout->fitting.cut;
    const ResultRationale *rationale = layout->fitting.rationale;
    const IrBlockRole *roles = cut == GRAPH_CUT_LINES ? layout->roles : NULL;
    mark(marker, verdict->call);
    for (guint i = 0; i < rationale->partners->len && cut < GRAPH_CUT_PARTNERS; i++) {
        IrValueId partner = g_array_index(rationale->partners, IrValueId, i);
        if (!roles || roles[ir_value(function, partner)->block].path == IR_PATH_NORMAL)
            mark(marker, partner);
    }
    if (cut < GRAPH_CUT_LINES) {
        mark_all(marker, rationale->successors);
        mark_successors(marker, NULL);
    }
    for (guint i = 0; i < rationale->evidence->len && !layout->fitting.without_evidence; i++) {
        const ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        mark(marker, evidence->instruction);
        if (evidence->edge != IR_NO_EDGE && graph_is_excerpt(layout) && cut < GRAPH_CUT_HEADERS)
            layout->named[ir_edge(function, evidence->edge)->to] = true;
    }
    IrValueId root = layout->view.pointer == IR_NO_VALUE ? verdict->root : layout->view.pointer;
    if (root != IR_NO_VALUE && cut < GRAPH_CUT_LINES)
        mark_changes_nearby(marker, root, graph_is_excerpt(layout) ? 0 : FEW_BLOCKS);
    // Of the places that calls move to, the shortest excerpts keep those that add no block, or none that unwinds.
    g_autofree bool *allowed = cut >= GRAPH_CUT_LINES ? g_new(bool, function->blocks->len) : NULL;
    for (IrBlockId block = 0; allowed && block < (int)function->blocks->len; block++)
        allowed[block] = (roles && roles[block].path == IR_PATH_NORMAL) ||
                         graph_block_is_relevant(function, marker->relevant, block);
    mark_successors(marker, allowed);
}

// An excerpt with no call selected has the selected value's life, or else the ARC calls. A shorter one has only the
// life's retains and releases, or the calls that the optimizer changes.
static void mark_overview(const Marker *marker, const GraphLayout *layout)
{
    const Result *result = marker->result;
    bool all = layout->fitting.cut == GRAPH_CUT_BLOCKS;
    IrValueId root = result_life_subject(result, layout->view.selection);
    g_autoptr(ResultLife) life = root == IR_NO_VALUE ? NULL : result_life_new(result, root);
    ResultLifeEvents left_out = 1U << RESULT_LIFE_MAY_RELEASE | (all ? 0 : 1U << RESULT_LIFE_USE);
    for (guint i = 0; life && i < life->instructions->len; i++) {
        IrValueId id = g_array_index(life->instructions, IrValueId, i);
        if ((life->events[id] & ~left_out) && !graph_is_marker(result, id))
            mark(marker, id);
    }
    bool all_kept = result->fates[RESULT_KEPT] == result_n_calls(result);
    for (guint i = 0; !life && i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        if (!verdict->marker && (all || all_kept || verdict->fate != RESULT_KEPT))
            mark(marker, verdict->call);
    }
    mark_successors(marker, NULL);
}

static bool continues_name(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

// "line 1" is not in "line 12", nor "if" in "if.then".
static bool mentions(const char *text, const char *name)
{
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        const char *end = at + strlen(name);
        if ((at == text || !(continues_name(at[-1]) || at[-1] == '.')) && !continues_name(end[*end == '.']))
            return true;
    }
    return false;
}

static bool is_shown(const GraphLayout *layout, const bool *relevant, IrBlockId block)
{
    return layout->named[block] || graph_block_is_relevant(layout->result->union_cfg, relevant, block);
}

// In the source's words blocks are named by their lines, and one that is shown may have the same among its own.
static bool has_stand_in(const GraphLayout *layout, const GArray *shown, IrBlockId block)
{
    const ResultBlockLines *lines = layout->result->lines.of_block;
    for (guint i = 0; i < shown->len && result_has_source_names(layout->result); i++) {
        ResultBlockLines other = lines[g_array_index(shown, IrBlockId, i)];
        if (lines[block].first > 0 && other.first <= lines[block].first && lines[block].last <= other.last)
            return true;
    }
    return false;
}

static void find_mentioned(const GraphLayout *layout, const bool *relevant)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    IR_FOR_BLOCKS (function, block) {
        if (is_shown(layout, relevant, block))
            g_array_append_val(shown, block);
    }
    g_autoptr(GHashTable) settled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    IR_FOR_BLOCKS (function, block) {
        g_autofree char *name = explain_block_label(layout->result, block);
        if (mentions(layout->fitting.captions, name) && g_hash_table_add(settled, g_steal_pointer(&name)) &&
            !has_stand_in(layout, shown, block))
            layout->named[block] = true;
    }
}

static void mark_for_pages(const Marker *marker, const GraphLayout *layout)
{
    const IrFunction *function = marker->result->union_cfg;
    const GraphFitting *fitting = &layout->fitting;
    if (fitting->instructions)
        mark_all(marker, fitting->instructions);
    for (guint i = 0; fitting->spots && i < fitting->spots->len; i++) {
        const ExplainSpot *spot = &g_array_index(fitting->spots, ExplainSpot, i);
        mark(marker, spot->instruction);
        if (spot->block != IR_NO_BLOCK)
            layout->named[spot->block] = true;
        if (spot->edge != IR_NO_EDGE)
            layout->named[ir_edge(function, spot->edge)->from] = layout->named[ir_edge(function, spot->edge)->to] =
                true;
    }
    if (fitting->captions)
        find_mentioned(layout, marker->relevant);
    // Outside an excerpt, a block needs a line to stay out of a region.
    IR_FOR_BLOCKS (function, block) {
        if (layout->named[block] && !graph_is_excerpt(layout) &&
            !graph_block_is_relevant(function, marker->relevant, block))
            mark(marker, ir_block(function, block)->last);
    }
}

bool *graph_find_relevant(const GraphLayout *layout)
{
    const Result *result = layout->result;
    Marker marker = {result, g_new0(bool, result->union_cfg->values->len)};
    for (guint i = 0; i < result->assumptions->len; i++)
        mark(&marker, g_array_index(result->assumptions, ArcAssumption, i).instruction);
    const ResultVerdict *focused = graph_focused_verdict(result, &layout->view);
    if (focused)
        mark_for_one(&marker, layout, focused);
    else if (graph_is_excerpt(layout))
        mark_overview(&marker, layout);
    else
        mark_for_all(&marker, layout->view.exact);
    // A page's reader cannot open a fold to see the evidence.
    const ResultVerdict *selected = graph_selected_verdict(result, &layout->view);
    g_autoptr(ResultRationale) rationale =
        selected && !focused && layout->fitting.compact ? result_rationale_nearby(result, selected) : NULL;
    for (guint i = 0; rationale && i < rationale->evidence->len; i++)
        mark(&marker, g_array_index(rationale->evidence, ResultEvidence, i).instruction);
    if (focused && !graph_is_excerpt(layout))
        mark_continuations(&marker, layout->cited);
    for (guint i = 0; i < layout->view.n_pinned; i++)
        mark(&marker, layout->view.pinned[i]);
    mark_for_pages(&marker, layout);
    return marker.relevant;
}
