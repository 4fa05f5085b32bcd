// Gives each block its node. A chain of invokes shares one, since it is straight code unless something throws.
// With a pair in focus, the blocks that do not matter are folded into a few regions.
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"
#include "core/ir/dfs.h"

#include <string.h>

enum { MAX_NAME_WIDTH = 260, MAX_REGION_NAME_WIDTH = 150, MAX_CHAIN_PADS = 5 };

// The landmarks that lead to a block and those that it leads to, back edges aside, as sets of bits. Blocks that agree
// on both can share a region without making a loop that the function lacks.
typedef struct {
    guint64 ancestors;
    guint64 descendants;
    guint64 self_bit; // a landmark's bit
} Reachability;

static bool block_is_relevant(const IrFunction *function, const bool *relevant, IrBlockId block)
{
    IR_FOR_INSTRUCTIONS (function, block, id) {
        if (relevant[id])
            return true;
    }
    return false;
}

// The blocks that matter, and those to which an edge in the evidence leads, since the rationale names them.
static void find_anchors(const GraphLayout *layout, const bool *relevant, Reachability *reachability)
{
    const IrFunction *function = layout->result->union_cfg;
    guint count = 0;
    IR_FOR_BLOCKS (function, block) {
        if (block_is_relevant(function, relevant, block))
            reachability[block].self_bit = G_GUINT64_CONSTANT(1) << (count++ % 64);
    }
    g_autoptr(ResultRationale) rationale =
        result_rationale_nearby(layout->result, graph_focused_verdict(layout->result, &layout->view));
    for (guint i = 0; i < rationale->evidence->len; i++) {
        IrEdgeId edge = g_array_index(rationale->evidence, ResultEvidence, i).edge;
        if (edge != IR_NO_EDGE && !reachability[ir_edge(function, edge)->to].self_bit)
            reachability[ir_edge(function, edge)->to].self_bit = G_GUINT64_CONSTANT(1) << (count++ % 64);
    }
}

// Unreachable blocks are left with nothing above or below.
static void propagate_reachability(const IrFunction *function, Reachability *reachability)
{
    g_auto(IrDfs) search = ir_dfs(function);
    const IrBlockId *order = &g_array_index(search.postorder, IrBlockId, 0);
    g_autofree bool *forward = g_new0(bool, function->edges->len);
    for (guint i = 0; i < search.forward->len; i++)
        forward[g_array_index(search.forward, IrEdgeId, i)] = true;
    for (guint up = 0, down = search.postorder->len - 1; up < search.postorder->len; up++, down--) {
        IR_FOR_SUCCESSORS (function, order[up], id) {
            const Reachability *next = &reachability[ir_edge(function, id)->to];
            reachability[order[up]].descendants |= forward[id] ? next->descendants | next->self_bit : 0;
        }
        IR_FOR_PREDECESSORS (function, order[down], id) {
            const Reachability *previous = &reachability[ir_edge(function, id)->from];
            reachability[order[down]].ancestors |= forward[id] ? previous->ancestors | previous->self_bit : 0;
        }
    }
    // All that comes before every landmark is one region, and so is all that leads to none.
    for (guint i = 0; i < search.postorder->len; i++) {
        Reachability *sets = &reachability[order[i]];
        if (sets->descendants == 0 && order[i] != IR_ENTRY_BLOCK)
            sets->ancestors = G_MAXUINT64;
        else if (sets->ancestors == 0)
            sets->descendants = G_MAXUINT64;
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

// For each block that is folded, the first of its region. A region is opened by its first block's terminator, with
// which no other fold begins.
static void find_regions(const GraphLayout *layout, const bool *relevant, IrBlockId *leaders)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autofree Reachability *reachability = g_new0(Reachability, function->blocks->len);
    find_anchors(layout, relevant, reachability);
    propagate_reachability(function, reachability);
    g_autoptr(GHashTable) firsts = g_hash_table_new(hash_reachability, reachability_equal);
    IR_FOR_BLOCKS (function, block) {
        if (block_is_relevant(function, relevant, block))
            continue;
        if (!g_hash_table_contains(firsts, &reachability[block]))
            g_hash_table_add(firsts, &reachability[block]);
        IrBlockId first = (IrBlockId)((Reachability *)g_hash_table_lookup(firsts, &reachability[block]) - reachability);
        if (!graph_view_is_open(&layout->view, ir_block(function, first)->last))
            leaders[block] = first;
    }
}

static GraphNodeId add_node(GraphLayout *layout, IrBlockId block, bool region)
{
    const Result *result = layout->result;
    g_autofree char *name = explain_block_label(result, block);
    GraphNode node = {
        .block = block,
        .last_block = block,
        .region = region,
        .name = graph_layout_intern(layout, graph_text_ellipsize(layout->metrics, GRAPH_NAME_FONT, name,
                                                                 region ? MAX_REGION_NAME_WIDTH : MAX_NAME_WIDTH)),
        .fold = region ? ir_block(result->union_cfg, block)->last : IR_NO_VALUE,
    };
    g_array_append_val(layout->nodes, node);
    return (GraphNodeId)(layout->nodes->len - 1);
}

static bool reports_failure(const Result *result, IrValueId call)
{
    static const char *const reporters[] = {"handleFailureIn", "__assert_rtn", "__assert_fail"};
    g_autofree char *callee = explain_callee(result->module, result->union_cfg, call);
    for (guint i = 0; i < G_N_ELEMENTS(reporters); i++) {
        if (strstr(callee, reporters[i]))
            return true;
    }
    return false;
}

static IrBlockRole *find_roles(const Result *result)
{
    const IrFunction *function = result->union_cfg;
    g_autofree bool *fails = g_new0(bool, function->blocks->len);
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            const IrValue *value = ir_value(function, id);
            fails[block] |= ir_is_call_or_invoke(value) && !ir_is_arc_call(value) && reports_failure(result, id);
        }
    }
    return ir_block_roles(function, fails);
}

static const char *role_label(IrBlockRole role)
{
    if (!role.reachable)
        return "unreachable";
    if (role.loop_header)
        return "↻ loop";
    if (role.path != IR_PATH_NORMAL)
        return role.path == IR_PATH_UNWIND ? "unwinding" : "failure";
    return role.in_loop ? "↻" : NULL;
}

// For each block, whether the rationale in focus names an edge out of it, which must then be drawn as one.
static bool *find_cited_branches(const GraphLayout *layout)
{
    const IrFunction *function = layout->result->union_cfg;
    bool *cited = g_new0(bool, function->blocks->len);
    const ResultVerdict *verdict = graph_focused_verdict(layout->result, &layout->view);
    g_autoptr(ResultRationale) rationale = verdict ? result_rationale_nearby(layout->result, verdict) : NULL;
    for (guint i = 0; rationale && i < rationale->evidence->len; i++) {
        IrEdgeId edge = g_array_index(rationale->evidence, ResultEvidence, i).edge;
        if (edge != IR_NO_EDGE)
            cited[ir_edge(function, edge)->from] = true;
    }
    return cited;
}

// Makes the first block of each chain the leader of the rest. Reverse postorder meets a chain's blocks in their order.
static void find_chains(const GraphLayout *layout, const IrBlockRole *roles, const IrBlockId *regions,
                        IrBlockId *leaders)
{
    const IrFunction *function = layout->result->union_cfg;
    g_auto(IrDfs) search = ir_dfs(function);
    g_autofree bool *cited = find_cited_branches(layout);
    g_autofree IrBlockId *pads = graph_new_ids(function->blocks->len); // by leader: the latest
    g_autofree guint *n_pads = g_new0(guint, function->blocks->len);
    for (guint i = search.postorder->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        IrBlockId next = ir_normal_destination(function, ir_block(function, block)->last);
        if (next == IR_NO_BLOCK || next == IR_ENTRY_BLOCK || ir_block(function, next)->n_incoming != 1 ||
            cited[block] || regions[block] != IR_NO_BLOCK || regions[next] != IR_NO_BLOCK ||
            roles[next].path != roles[block].path || roles[next].in_loop != roles[block].in_loop)
            continue;
        IrBlockId leader = leaders[block] == IR_NO_BLOCK ? block : leaders[block];
        IrBlockId pad = ir_edge(function, ir_block(function, block)->edges + 1)->to;
        n_pads[leader] += pad != pads[leader];
        pads[leader] = pad;
        if (n_pads[leader] <= MAX_CHAIN_PADS)
            leaders[next] = leader;
    }
}

static void join_chain(GraphLayout *layout, GraphNodeId id, const IrBlockId *chains)
{
    const IrFunction *function = layout->result->union_cfg;
    GraphNode *node = graph_node(layout, id);
    for (;;) {
        IrBlockId next = ir_normal_destination(function, ir_block(function, node->last_block)->last);
        if (next == IR_NO_BLOCK || chains[next] != node->block)
            return;
        layout->node_of[next] = id;
        node->last_block = next;
        node->n_blocks++;
    }
}

void graph_make_nodes(GraphLayout *layout, const bool *relevant)
{
    const IrFunction *function = layout->result->union_cfg;
    g_autofree IrBlockRole *roles = find_roles(layout->result);
    g_autofree IrBlockId *regions = graph_new_ids(function->blocks->len);
    g_autofree IrBlockId *chains = graph_new_ids(function->blocks->len);
    if (layout->focused)
        find_regions(layout, relevant, regions);
    find_chains(layout, roles, regions, chains);
    IR_FOR_BLOCKS (function, block) {
        if (chains[block] != IR_NO_BLOCK)
            continue;
        bool joins = regions[block] != IR_NO_BLOCK && regions[block] != block;
        layout->node_of[block] =
            joins ? layout->node_of[regions[block]] : add_node(layout, block, regions[block] == block);
        GraphNode *node = graph_node(layout, layout->node_of[block]);
        node->n_blocks++;
        if (!joins)
            node->role = roles[block];
        else if (roles[block].path == IR_PATH_NORMAL)
            node->role.path = IR_PATH_NORMAL;
        join_chain(layout, layout->node_of[block], chains);
    }
    GRAPH_FOR_NODES (layout, id) {
        GraphNode *node = graph_node(layout, id);
        if (!node->region || node->n_blocks == 1)
            node->role_label = role_label(node->role);
        else
            node->fold_label = graph_layout_intern(
                layout, g_strdup_printf("+%u block%s", node->n_blocks - 1, node->n_blocks > 2 ? "s" : ""));
    }
}
