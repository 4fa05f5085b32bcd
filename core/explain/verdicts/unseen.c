// For a call whose walk met no partner at all, looks for one along the paths that the walk did not follow.
#include "core/arc/analysis/identity.h"
#include "core/explain/verdicts/trace.h"

// What the current search knows of a block. It holds only while `search` is that search's number.
typedef struct {
    guint search;
    IrValueId inside;   // the partner in the block that the most of its calls can meet, or IR_NO_VALUE
    IrValueId beyond;   // the nearest partner by way of an edge, or IR_NO_VALUE
    IrEdgeId back_edge; // one on the way to `beyond`
    IrValueId live;     // the last root that was found to be live on entry
} Mark;

typedef struct {
    ExplainTrace *trace;
    const ResultPaths *paths;
    Mark *marks; // by block
    guint search;
    GArray *queue; // IrBlockId
    IrValueId root;
    GArray *calls; // IrValueId: the root's retains and releases in reachable code, in layout order
} Finder;

static IrBlockId block_of(const Finder *finder, IrValueId id)
{
    return ir_value(finder->trace->union_cfg, id)->block;
}

static bool lacks_partner(const ExplainTrace *trace, IrValueId call)
{
    const ExplainHistory *past = &trace->histories[call];
    return past->record != JOURNAL_NO_STEP && past->why_unseen == EXPLAIN_UNSEEN_NONE &&
           explain_trace_change(trace, past->record)->kind == JOURNAL_MISS &&
           trace->links[past->record].source == past->record;
}

// A path that passes the root's definition again is about another object, so the root is not live into that block.
static void mark_live(Finder *finder, IrBlockId block)
{
    const IrValue *root = ir_value(finder->trace->union_cfg, finder->root);
    if (finder->marks[block].live == finder->root || (root->kind == IR_INSTRUCTION && root->block == block) ||
        !result_paths_reachable(finder->paths, block))
        return;
    finder->marks[block].live = finder->root;
    g_array_append_val(finder->queue, block);
}

static void find_live_range(Finder *finder)
{
    const IrFunction *function = finder->trace->union_cfg;
    g_array_set_size(finder->queue, 0);
    for (guint i = 0; i < finder->calls->len; i++)
        mark_live(finder, block_of(finder, g_array_index(finder->calls, IrValueId, i)));
    for (guint i = 0; i < finder->queue->len; i++)
        IR_FOR_PREDECESSORS (function, g_array_index(finder->queue, IrBlockId, i), edge)
            mark_live(finder, ir_edge(function, edge)->from);
}

static Mark *visit(Finder *finder, IrBlockId block)
{
    Mark *mark = &finder->marks[block];
    if (mark->search != finder->search) {
        *mark = (Mark){finder->search, IR_NO_VALUE, IR_NO_VALUE, IR_NO_EDGE, mark->live};
        g_array_append_val(finder->queue, block);
    }
    return mark;
}

static void cross(Finder *finder, const Mark *from, IrEdgeId edge, IrBlockId block, ExplainUnseen why)
{
    bool is_forward = result_paths_is_forward(finder->paths, edge);
    if ((!is_forward && why == EXPLAIN_UNSEEN_OVERFLOW) ||
        finder->marks[ir_edge(finder->trace->union_cfg, edge)->to].live != finder->root)
        return;
    Mark *mark = visit(finder, block);
    if (mark->beyond != IR_NO_VALUE)
        return;
    IrEdgeId earlier = from->inside == IR_NO_VALUE ? from->back_edge : IR_NO_EDGE;
    mark->back_edge = is_forward ? earlier : edge;
    mark->beyond = from->inside == IR_NO_VALUE ? from->beyond : from->inside;
}

// Spreads from the partners: up from releases, down from retains.
static void spread(Finder *finder, bool from_releases, ExplainUnseen why)
{
    const IrFunction *function = finder->trace->union_cfg;
    for (guint i = 0; i < finder->queue->len; i++) {
        IrBlockId block = g_array_index(finder->queue, IrBlockId, i);
        if (from_releases) {
            IR_FOR_PREDECESSORS (function, block, edge)
                cross(finder, &finder->marks[block], edge, ir_edge(function, edge)->from, why);
        } else {
            IR_FOR_SUCCESSORS (function, block, edge)
                cross(finder, &finder->marks[block], edge, ir_edge(function, edge)->to, why);
        }
    }
}

static bool is_partner(const Finder *finder, IrValueId call, JournalStep miss, ExplainUnseen why)
{
    const ExplainHistory *past = &finder->trace->histories[call];
    bool is_gone = past->end != JOURNAL_NO_STEP && past->end < miss;
    return past->creation < miss && is_gone == (why == EXPLAIN_UNSEEN_GONE);
}

static void settle(const Finder *finder, IrValueId call, bool is_release, ExplainUnseen why)
{
    const Mark *mark = &finder->marks[block_of(finder, call)];
    if (mark->search != finder->search)
        return;
    bool is_inside =
        mark->inside != IR_NO_VALUE && (result_paths_compare(finder->paths, mark->inside, call) < 0) == is_release;
    ExplainHistory *past = &finder->trace->histories[call];
    past->unseen = is_inside ? mark->inside : mark->beyond;
    past->back_edge = mark->back_edge;
    past->why_unseen = past->unseen == IR_NO_VALUE ? EXPLAIN_UNSEEN_NONE : why;
}

// Looks for the partners of the root's releases, or of its retains, as they stood at the step `miss`.
static void search(Finder *finder, bool for_releases, JournalStep miss, ExplainUnseen why)
{
    finder->search++;
    g_array_set_size(finder->queue, 0);
    for (guint i = 0; i < finder->calls->len; i++) {
        IrValueId call = g_array_index(finder->calls, IrValueId, i);
        if (explain_trace_is_release(finder->trace, call) == for_releases || !is_partner(finder, call, miss, why))
            continue;
        Mark *mark = visit(finder, block_of(finder, call));
        if (mark->inside == IR_NO_VALUE || !for_releases)
            mark->inside = call;
    }
    spread(finder, !for_releases, why);
    for (guint i = 0; i < finder->calls->len; i++) {
        IrValueId call = g_array_index(finder->calls, IrValueId, i);
        if (explain_trace_is_release(finder->trace, call) == for_releases && lacks_partner(finder->trace, call))
            settle(finder, call, for_releases, why);
    }
}

static void search_root(Finder *finder)
{
    // Index 0 is for retains, and 1 for releases.
    JournalStep last_miss[] = {JOURNAL_NO_STEP, JOURNAL_NO_STEP};
    bool has[] = {false, false};
    for (guint i = 0; i < finder->calls->len; i++) {
        IrValueId call = g_array_index(finder->calls, IrValueId, i);
        bool is_release = explain_trace_is_release(finder->trace, call);
        has[is_release] = true;
        if (lacks_partner(finder->trace, call))
            last_miss[is_release] = MAX(last_miss[is_release], finder->trace->histories[call].record);
    }
    if (!has[false] || !has[true] || MAX(last_miss[false], last_miss[true]) == JOURNAL_NO_STEP)
        return;
    find_live_range(finder);
    for (guint side = 0; side < G_N_ELEMENTS(last_miss); side++)
        for (ExplainUnseen why = EXPLAIN_UNSEEN_OVERFLOW; why <= EXPLAIN_UNSEEN_GONE; why++)
            if (last_miss[side] != JOURNAL_NO_STEP)
                search(finder, side, last_miss[side], why);
}

// Arrays of the plain retains and releases in reachable code, by root.
static GHashTable *list_calls(const ExplainTrace *trace, const ResultPaths *paths)
{
    GHashTable *by_root = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    IR_FOR_BLOCKS (trace->union_cfg, block) {
        if (!result_paths_reachable(paths, block))
            continue;
        IR_FOR_INSTRUCTIONS (trace->union_cfg, block, id) {
            JournalStep record = trace->histories[id].record;
            IrRuntime runtime = ir_value(trace->union_cfg, id)->runtime;
            if (record == JOURNAL_NO_STEP && runtime != IR_RUNTIME_RETAIN && runtime != IR_RUNTIME_RELEASE)
                continue;
            IrValueId root = record == JOURNAL_NO_STEP ? arc_argument_root(trace->after, id)
                                                       : explain_trace_change(trace, record)->root;
            if (!g_hash_table_contains(by_root, GINT_TO_POINTER(root)))
                g_hash_table_insert(by_root, GINT_TO_POINTER(root), g_array_new(FALSE, FALSE, sizeof(IrValueId)));
            g_array_append_val(g_hash_table_lookup(by_root, GINT_TO_POINTER(root)), id);
        }
    }
    return by_root;
}

void explain_trace_find_unseen(ExplainTrace *trace, const ResultPaths *paths)
{
    if (!trace->optimized)
        return;
    g_autofree Mark *marks = g_new(Mark, trace->union_cfg->blocks->len);
    IR_FOR_BLOCKS (trace->union_cfg, block)
        marks[block] = (Mark){.live = IR_NO_VALUE};
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    Finder finder = {.trace = trace, .paths = paths, .marks = marks, .queue = queue};

    g_autoptr(GHashTable) by_root = list_calls(trace, paths);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_root);
    for (gpointer root, calls; g_hash_table_iter_next(&iterator, &root, &calls);) {
        finder.root = GPOINTER_TO_INT(root);
        finder.calls = calls;
        search_root(&finder);
    }
}
