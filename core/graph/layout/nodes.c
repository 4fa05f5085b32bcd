// Gives each block its node. A chain of invokes shares one, since it is straight code unless something throws.
// So do the blocks of a region.
#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "core/graph/layout/layout-private.h"
#include "core/ir/dfs.h"

enum { MAX_NAME_WIDTH = 260, MAX_REGION_NAME_WIDTH = 150, MAX_CHAIN_PADS = 5 };

static GraphNodeId add_node(GraphLayout *layout, IrBlockId block, bool region)
{
    GraphNode node = {
        .block = block,
        .last_block = block,
        .region = region,
        .fold = region ? ir_block(layout->result->union_cfg, block)->last : IR_NO_VALUE,
    };
    g_array_append_val(layout->nodes, node);
    return (GraphNodeId)(layout->nodes->len - 1);
}

// `named` is whether the node's name already says that it unwinds.
static const char *role_label(IrBlockRole role, bool named)
{
    if (!role.reachable)
        return "unreachable";
    if (role.loop_header)
        return "↻ loop";
    if (role.path == IR_PATH_UNWIND)
        return named ? NULL : "unwinding";
    if (role.path == IR_PATH_FAILURE)
        return "failure";
    return role.in_loop ? "↻" : NULL;
}

// Makes the first block of each chain the leader of the rest. Reverse postorder meets a chain's blocks in their order.
static void find_chains(const GraphLayout *layout, const IrBlockRole *roles, const IrBlockId *regions,
                        const bool *apart, IrBlockId *leaders)
{
    const IrFunction *function = layout->result->union_cfg;
    g_auto(IrDfs) search = ir_dfs(function);
    g_autofree IrBlockId *pads = graph_new_ids(function->blocks->len); // by leader: the latest
    g_autofree guint *n_pads = g_new0(guint, function->blocks->len);
    for (guint i = search.postorder->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        IrBlockId next = ir_normal_destination(function, ir_block(function, block)->last);
        if (next == IR_NO_BLOCK || next == IR_ENTRY_BLOCK || ir_block(function, next)->n_incoming != 1 ||
            layout->cited[block] || regions[block] != IR_NO_BLOCK || regions[next] != IR_NO_BLOCK ||
            roles[next].path != roles[block].path || roles[next].in_loop != roles[block].in_loop ||
            apart[next] != apart[block] || (layout->named[next] && !result_has_source_names(layout->result)))
            continue;
        IrBlockId leader = leaders[block] == IR_NO_BLOCK ? block : leaders[block];
        IrBlockId pad = ir_edge(function, ir_block(function, block)->edges + 1)->to;
        n_pads[leader] += pad != pads[leader] && (!apart[pad] || apart[block]);
        pads[leader] = pad;
        if (n_pads[leader] <= MAX_CHAIN_PADS || graph_is_excerpt(layout))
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

// For each node, the lines of all its blocks. A region's unwinding counts only if it has nothing else.
static ResultBlockLines *span_nodes(const GraphLayout *layout, const IrBlockRole *roles)
{
    ResultBlockLines *spans = g_new0(ResultBlockLines, layout->nodes->len);
    IR_FOR_BLOCKS (layout->result->union_cfg, block) {
        if (layout->node_of[block] == GRAPH_NO_NODE)
            continue;
        ResultBlockLines lines = layout->result->lines.of_block[block];
        ResultBlockLines *span = &spans[layout->node_of[block]];
        if (lines.first == 0 || roles[block].path != graph_node(layout, layout->node_of[block])->role.path)
            continue;
        *span = (ResultBlockLines){span->first ? MIN(span->first, lines.first) : lines.first,
                                   MAX(span->last, lines.last), lines.unwinds};
    }
    return spans;
}

static void name_node(GraphLayout *layout, GraphNode *node, const ResultBlockLines *span)
{
    bool by_lines = result_has_source_names(layout->result) && span->first > 0;
    g_autofree char *name = by_lines ? explain_lines_label(span) : explain_block_label(layout->result, node->block);
    node->name = graph_layout_intern(
        layout, graph_text_ellipsize(layout->metrics, GRAPH_NAME_FONT, name,
                                     node->region && !by_lines ? MAX_REGION_NAME_WIDTH : MAX_NAME_WIDTH));
    bool several = node->region && node->n_blocks > 1;
    if (!several || node->apart)
        node->role_label = role_label(node->role, by_lines);
    if (several && by_lines)
        node->fold_label = graph_layout_intern(layout, g_strdup_printf("%u blocks", node->n_blocks));
    else if (several)
        node->fold_label = graph_layout_intern(
            layout, g_strdup_printf("+%u block%s", node->n_blocks - 1, node->n_blocks > 2 ? "s" : ""));
}

void graph_make_nodes(GraphLayout *layout, const bool *relevant)
{
    const IrFunction *function = layout->result->union_cfg;
    const IrBlockRole *roles = layout->roles;
    g_autofree IrBlockId *regions = graph_new_ids(function->blocks->len);
    g_autofree IrBlockId *chains = graph_new_ids(function->blocks->len);
    g_autofree bool *apart = g_new0(bool, function->blocks->len);
    if (!graph_is_excerpt(layout))
        graph_find_regions(layout, relevant, roles, regions, apart);
    find_chains(layout, roles, regions, apart, chains);
    g_autofree bool *shown = g_new0(bool, function->blocks->len); // by the first block of a chain
    IR_FOR_BLOCKS (function, block)
        shown[chains[block] == IR_NO_BLOCK ? block : chains[block]] |=
            !graph_is_excerpt(layout) || layout->named[block] || graph_block_is_relevant(function, relevant, block);
    IR_FOR_BLOCKS (function, block) {
        if (!shown[block])
            continue;
        bool joins = regions[block] != IR_NO_BLOCK && regions[block] != block;
        layout->node_of[block] =
            joins ? layout->node_of[regions[block]] : add_node(layout, block, regions[block] == block);
        GraphNode *node = graph_node(layout, layout->node_of[block]);
        node->n_blocks++;
        node->apart = apart[block];
        if (!joins)
            node->role = roles[block];
        else if (roles[block].path == IR_PATH_NORMAL)
            node->role.path = IR_PATH_NORMAL;
        join_chain(layout, layout->node_of[block], chains);
    }
    g_autofree ResultBlockLines *spans = span_nodes(layout, roles);
    GRAPH_FOR_NODES (layout, id)
        name_node(layout, graph_node(layout, id), &spans[id]);
}
