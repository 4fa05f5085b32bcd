// Ranks a function's blocks, and remembers for each the way back to the entry and on to an exit.
#include "core/result/paths.h"

#include "core/ir/dfs.h"

#define UNREACHABLE G_MAXUINT

typedef struct {
    guint rank;  // in reverse postorder
    guint size;  // of its subtree in the search that ranked it, whose blocks have the ranks from its own on
    guint reach; // the highest rank that forward edges lead to
    IrEdgeId from_entry;
    IrEdgeId to_exit;
    IrBlockId end;
    bool leads_out;
    bool avoided;
} Place;

struct ResultPaths {
    const IrFunction *function;
    Place *places;    // by block
    guint *positions; // by instruction, in layout order
};

bool result_paths_reachable(const ResultPaths *paths, IrBlockId block)
{
    return paths->places[block].rank != UNREACHABLE;
}

bool result_paths_is_forward(const ResultPaths *paths, IrEdgeId edge)
{
    const IrEdge *ends = ir_edge(paths->function, edge);
    return paths->places[ends->from].rank < paths->places[ends->to].rank;
}

static IrEdgeId first_forward_edge(const ResultPaths *paths, IrBlockId block)
{
    IR_FOR_SUCCESSORS (paths->function, block, edge)
        if (result_paths_is_forward(paths, edge))
            return edge;
    return IR_NO_EDGE;
}

// The first edge that the search took to a block is the tree's.
static void size_subtrees(ResultPaths *paths, const IrDfs *search)
{
    g_autofree IrBlockId *parents = g_new0(IrBlockId, paths->function->blocks->len);
    for (guint i = search->forward->len; i-- > 0;) {
        const IrEdge *edge = ir_edge(paths->function, g_array_index(search->forward, IrEdgeId, i));
        parents[edge->to] = edge->from;
    }
    for (guint i = 0; i < search->postorder->len; i++) {
        IrBlockId block = g_array_index(search->postorder, IrBlockId, i);
        paths->places[block].size++;
        if (block != IR_ENTRY_BLOCK)
            paths->places[parents[block]].size += paths->places[block].size;
    }
}

static void rank_blocks(ResultPaths *paths)
{
    g_auto(IrDfs) search = ir_dfs(paths->function);
    for (guint i = 0; i < search.postorder->len; i++)
        paths->places[g_array_index(search.postorder, IrBlockId, i)].rank = search.postorder->len - 1 - i;
    for (guint i = 0; i < search.postorder->len; i++) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        IrEdgeId onward = paths->places[block].to_exit = first_forward_edge(paths, block);
        if (onward != IR_NO_EDGE)
            paths->places[block].end = paths->places[ir_edge(paths->function, onward)->to].end;
        guint reach = paths->places[block].rank;
        IR_FOR_SUCCESSORS (paths->function, block, edge)
            if (result_paths_is_forward(paths, edge))
                reach = MAX(reach, paths->places[ir_edge(paths->function, edge)->to].reach);
        paths->places[block].reach = reach;
    }
    size_subtrees(paths, &search);
}

static void find_ways_in(ResultPaths *paths)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_array_append_val(queue, ((IrBlockId){IR_ENTRY_BLOCK}));
    for (guint i = 0; i < queue->len; i++) {
        IrBlockId block = g_array_index(queue, IrBlockId, i);
        IR_FOR_SUCCESSORS (paths->function, block, edge) {
            IrBlockId to = ir_edge(paths->function, edge)->to;
            if (paths->places[to].from_entry == IR_NO_EDGE && result_paths_is_forward(paths, edge)) {
                paths->places[to].from_entry = edge;
                g_array_append_val(queue, to);
            }
        }
    }
}

// Sets each block's next edge towards a return, or else towards any block without successors, unless it has one.
static void find_exit_edges(ResultPaths *paths, bool returns_only)
{
    const IrFunction *function = paths->function;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    IR_FOR_BLOCKS (function, block) {
        bool returns = ir_value(function, ir_block(function, block)->last)->opcode == IR_OP_RET;
        if (ir_block(function, block)->n_edges == 0 && returns == returns_only)
            g_array_append_val(queue, block);
    }
    for (guint i = 0; i < queue->len; i++) {
        IrBlockId block = g_array_index(queue, IrBlockId, i);
        IR_FOR_PREDECESSORS (function, block, edge) {
            IrBlockId from = ir_edge(function, edge)->from;
            if (!paths->places[from].leads_out) {
                paths->places[from].leads_out = true;
                paths->places[from].to_exit = edge;
                g_array_append_val(queue, from);
            }
        }
    }
}

ResultPaths *result_paths_new(const IrFunction *function)
{
    ResultPaths *paths = g_new(ResultPaths, 1);
    paths->function = function;
    paths->places = g_new(Place, function->blocks->len);
    paths->positions = g_new0(guint, function->values->len);
    guint position = 0;
    IR_FOR_BLOCKS (function, block) {
        paths->places[block] = (Place){UNREACHABLE, 0, 0, IR_NO_EDGE, IR_NO_EDGE, block, false, false};
        IR_FOR_INSTRUCTIONS (function, block, id)
            paths->positions[id] = position++;
    }
    rank_blocks(paths);
    find_ways_in(paths);
    find_exit_edges(paths, true);
    find_exit_edges(paths, false);
    return paths;
}

void result_paths_free(ResultPaths *paths)
{
    g_free(paths->places);
    g_free(paths->positions);
    g_free(paths);
}

void result_paths_avoid(ResultPaths *paths, IrBlockId block)
{
    const IrFunction *function = paths->function;
    while (!paths->places[block].avoided) {
        paths->places[block].avoided = true;
        if (ir_block(function, block)->n_incoming != 1)
            return;
        IrBlockId above = ir_edge(function, ir_block(function, block)->first_incoming)->from;
        if (ir_normal_destination(function, ir_block(function, above)->last) == block)
            block = above;
    }
}

int result_paths_compare(const ResultPaths *paths, IrValueId a, IrValueId b)
{
    guint first = paths->places[ir_value(paths->function, a)->block].rank;
    guint second = paths->places[ir_value(paths->function, b)->block].rank;
    if (first == second) {
        first = paths->positions[a];
        second = paths->positions[b];
    }
    return (first > second) - (first < second);
}

IrBlockId result_paths_end(const ResultPaths *paths, IrBlockId block)
{
    return paths->places[block].end;
}

static bool is_in_subtree(const ResultPaths *paths, IrBlockId root, IrBlockId block)
{
    return paths->places[block].rank - paths->places[root].rank < paths->places[root].size;
}

static bool may_lead(const ResultPaths *paths, IrBlockId from, IrBlockId to)
{
    return paths->places[from].rank <= paths->places[to].rank && paths->places[to].rank <= paths->places[from].reach;
}

// Depth first, through the blocks that may lead to the goal. `path` holds the edge being tried at each depth. Once that
// has `enough` edges, the search ends wherever the goal is certain to be reached.
static bool search_forward(const ResultPaths *paths, IrBlockId from, IrBlockId to, bool avoiding, guint enough,
                           GArray *path)
{
    const IrFunction *function = paths->function;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    IrBlockId block = from;
    IrEdgeId edge = ir_block(function, block)->edges;
    while (block != to && !(path->len >= enough && is_in_subtree(paths, block, to))) {
        if (edge == ir_block(function, block)->edges + (int)ir_block(function, block)->n_edges) {
            if (path->len == 0)
                return false;
            edge = g_array_index(path, IrEdgeId, path->len - 1);
            g_array_set_size(path, path->len - 1);
            block = ir_edge(function, edge++)->from;
            continue;
        }
        IrBlockId next = ir_edge(function, edge)->to;
        if (result_paths_is_forward(paths, edge) && may_lead(paths, next, to) &&
            !(avoiding && paths->places[next].avoided) && g_hash_table_add(seen, GINT_TO_POINTER(next))) {
            g_array_append_val(path, edge);
            block = next;
            edge = ir_block(function, block)->edges;
        } else {
            edge++;
        }
    }
    return true;
}

bool result_paths_lead(const ResultPaths *paths, IrBlockId from, IrBlockId to)
{
    return result_paths_between(paths, from, to, 0, NULL);
}

bool result_paths_between(const ResultPaths *paths, IrBlockId from, IrBlockId to, guint enough, GArray *edges)
{
    if (from == to || (!edges && is_in_subtree(paths, from, to)))
        return true;
    if (!result_paths_reachable(paths, to))
        return false;
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    if (!(edges && search_forward(paths, from, to, true, enough, path)) &&
        !search_forward(paths, from, to, false, edges ? enough : 0, path))
        return false;
    if (edges)
        g_array_append_vals(edges, path->data, path->len);
    return true;
}

void result_paths_from_entry(const ResultPaths *paths, IrBlockId block, GArray *edges)
{
    guint length = 0;
    for (IrBlockId at = block; paths->places[at].from_entry != IR_NO_EDGE; length++)
        at = ir_edge(paths->function, paths->places[at].from_entry)->from;
    g_array_set_size(edges, edges->len + length);
    for (guint i = 1; i <= length; i++) {
        g_array_index(edges, IrEdgeId, edges->len - i) = paths->places[block].from_entry;
        block = ir_edge(paths->function, paths->places[block].from_entry)->from;
    }
}

void result_paths_to_exit(const ResultPaths *paths, IrBlockId block, GArray *edges)
{
    for (IrEdgeId edge; (edge = paths->places[block].to_exit) != IR_NO_EDGE; block = ir_edge(paths->function, edge)->to)
        g_array_append_val(edges, edge);
}
