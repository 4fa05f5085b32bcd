// Chooses the blocks to fold into regions, and the unwind paths to set apart from the code that normally runs.
#include "core/graph/layout/layout-private.h"
#include "core/ir/dfs.h"

#include <string.h>

enum {
    MIN_PADS_APART = 3, // fewer landing pads are no clutter where they are
    N_ANCHOR_BITS = 63,
    MAX_LOOP_DEPTH = 8, // deeper loops may be split between two regions
};

// Stands for an anchor that a block reaches by going round a loop.
#define NEXT_ITERATION (G_GUINT64_CONSTANT(1) << N_ANCHOR_BITS)

// The anchors that lead to a block and those that it leads to, back edges aside, as sets of bits. Blocks that agree
// on both can share a region without making a loop that the function lacks.
typedef struct {
    guint64 ancestors;
    guint64 descendants;
    guint64 self_bit; // an anchor's bit
    guint64 apart;    // as wide as the rest, so that there is no padding to compare
} Reachability;

// The blocks that matter, and those to which an edge in the evidence leads, since the rationale names them.
static void find_anchors(const GraphLayout *layout, const bool *relevant, Reachability *reachability)
{
    const IrFunction *function = layout->result->union_cfg;
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        if (graph_block_is_relevant(function, relevant, block))
            reachability[block].self_bit = G_GUINT64_CONSTANT(1) << (count++ % N_ANCHOR_BITS);
    }
    const ResultRationale *rationale = layout->fitting.rationale;
    for (guint i = 0; i < rationale->evidence->len; i++) {
        IrEdgeId edge = g_array_index(rationale->evidence, ResultEvidence, i).edge;
        if (edge != IR_NO_EDGE && !reachability[ir_edge(function, edge)->to].self_bit)
            reachability[ir_edge(function, edge)->to].self_bit = G_GUINT64_CONSTANT(1) << (count++ % N_ANCHOR_BITS);
    }
}

// A loop without an anchor leads wherever its header does, so that all of it is in one region.
static bool propagate_descendants(const IrFunction *function, const GArray *postorder, const bool *forward,
                                  Reachability *reachability)
{
    bool changed = false;
    for (guint i = 0; i < postorder->len; i++) {
        IrBlockId block = g_array_index(postorder, IrBlockId, i);
        Reachability *sets = &reachability[block];
        guint64 known = sets->descendants;
        IR_FOR_SUCCESSORS (function, block, id) {
            const Reachability *next = &reachability[ir_edge(function, id)->to];
            if (next->apart && !sets->apart)
                continue;
            bool follows = forward[id] || (sets->ancestors | sets->self_bit) == next->ancestors;
            sets->descendants |= follows ? next->descendants | next->self_bit : NEXT_ITERATION;
        }
        changed |= sets->descendants != known;
    }
    return changed;
}

// Unreachable blocks are left with nothing above or below. A throw to a block that stands apart counts as no edge.
static void propagate_reachability(const IrFunction *function, const IrBlockRole *roles, Reachability *reachability)
{
    g_auto(IrDfs) search = ir_dfs(function);
    const IrBlockId *order = &g_array_index(search.postorder, IrBlockId, 0);
    g_autofree bool *forward = g_new0(bool, function->edges->len);
    for (guint i = 0; i < search.forward->len; i++)
        forward[g_array_index(search.forward, IrEdgeId, i)] = true;
    for (guint i = search.postorder->len; i-- > 0;) {
        IR_FOR_PREDECESSORS (function, order[i], id) {
            const Reachability *previous = &reachability[ir_edge(function, id)->from];
            bool follows = forward[id] && (previous->apart || !reachability[order[i]].apart);
            reachability[order[i]].ancestors |= follows ? previous->ancestors | previous->self_bit : 0;
        }
    }
    for (int depth = 0; depth <= MAX_LOOP_DEPTH; depth++) {
        if (!propagate_descendants(function, search.postorder, forward, reachability))
            break;
    }
    // All that comes before every anchor is one region. All that leads to none is two: what unwinds, and the rest.
    bool all_anchors_apart =
        ((reachability[IR_ENTRY_BLOCK].descendants & ~NEXT_ITERATION) | reachability[IR_ENTRY_BLOCK].self_bit) == 0;
    for (guint i = 0; i < search.postorder->len; i++) {
        Reachability *sets = &reachability[order[i]];
        if (all_anchors_apart && roles[order[i]].path != IR_PATH_UNWIND) {
            *sets = (Reachability){.descendants = G_MAXUINT64};
        } else if (sets->descendants == 0 && order[i] != IR_ENTRY_BLOCK) {
            sets->ancestors = G_MAXUINT64;
            sets->apart |= roles[order[i]].path == IR_PATH_UNWIND && !sets->self_bit;
        } else if (sets->ancestors == 0 && sets->descendants != NEXT_ITERATION) {
            sets->descendants = G_MAXUINT64;
        }
    }
}

static guint hash_reachability(gconstpointer data)
{
    const Reachability *sets = data;
    guint64 mixed = sets->ancestors * 1000003 + sets->descendants;
    return g_int64_hash(&mixed);
}

static gboolean reachability_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Reachability)) == 0;
}

// A region is opened by its first block's terminator, with which no other fold begins.
static bool is_open(const GraphLayout *layout, IrBlockId leader)
{
    return graph_view_is_open(&layout->view, ir_block(layout->result->union_cfg, leader)->last);
}

static void fold_around_focus(const GraphLayout *layout, const bool *relevant, const IrBlockRole *roles,
                              IrBlockId *leaders, bool *apart)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autofree Reachability *reachability = g_new0(Reachability, function->blocks->len);
    IR_FOR_BLOCKS (function, block)
        reachability[block].apart = apart[block];
    find_anchors(layout, relevant, reachability);
    propagate_reachability(function, roles, reachability);
    g_autoptr(GHashTable) firsts = g_hash_table_new(hash_reachability, reachability_equal);
    IR_FOR_BLOCKS (function, block) {
        if (graph_block_is_relevant(function, relevant, block))
            continue;
        if (!g_hash_table_contains(firsts, &reachability[block]))
            g_hash_table_add(firsts, &reachability[block]);
        IrBlockId first = (IrBlockId)((Reachability *)g_hash_table_lookup(firsts, &reachability[block]) - reachability);
        if (!is_open(layout, first))
            leaders[block] = first;
        apart[block] = reachability[block].apart;
    }
}

// Blocks that only pass an exception on share a region with the others that pass it to the same place.
static void fold_idle_unwinding(const GraphLayout *layout, const bool *relevant, const bool *apart, IrBlockId *leaders)
{
    const IrFunction *function = layout->result->union_cfg;
    g_auto(IrDfs) search = ir_dfs(function);
    g_autofree IrBlockId *goals = graph_new_ids(function->blocks->len);
    for (guint i = 0; i < search.postorder->len; i++) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        if (!apart[block] || ir_block(function, block)->n_edges != 1 ||
            graph_block_is_relevant(function, relevant, block))
            continue;
        IrBlockId next = ir_edge(function, ir_block(function, block)->edges)->to;
        goals[block] = goals[next] == IR_NO_BLOCK ? next : goals[next];
    }
    g_autofree IrBlockId *firsts = graph_new_ids(function->blocks->len); // by goal
    IR_FOR_BLOCKS (function, block) {
        if (goals[block] == IR_NO_BLOCK)
            continue;
        if (firsts[goals[block]] == IR_NO_BLOCK)
            firsts[goals[block]] = block;
        if (!is_open(layout, firsts[goals[block]]))
            leaders[block] = firsts[goals[block]];
    }
}

static guint count_pads(const IrFunction *function, const IrBlockRole *roles)
{
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        count += roles[block].path == IR_PATH_UNWIND &&
                 ir_edge(function, ir_block(function, block)->first_incoming)->kind == IR_EDGE_UNWIND;
    }
    return count;
}

void graph_find_regions(const GraphLayout *layout, const bool *relevant, const IrBlockRole *roles, IrBlockId *leaders,
                        bool *apart)
{
    const IrFunction *function = layout->result->union_cfg;
    bool many_pads = count_pads(function, roles) >= MIN_PADS_APART;
    IR_FOR_BLOCKS (function, block)
        apart[block] = many_pads && roles[block].path == IR_PATH_UNWIND;
    if (layout->focused)
        fold_around_focus(layout, relevant, roles, leaders, apart);
    else if (many_pads)
        fold_idle_unwinding(layout, relevant, apart, leaders);
}
