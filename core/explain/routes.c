// Ranks a function's blocks, and remembers for each the way back to the entry and on to an exit.
#include "core/explain/routes.h"

#include "core/ir/dfs.h"

#define UNREACHABLE G_MAXUINT

typedef struct {
    guint rank; // in reverse postorder
    IrEdgeId from_entry;
    IrEdgeId to_exit;
    IrBlockId end;
    bool leads_out;
} Place;

struct ExplainRoutes {
    const IrFunction *function;
    Place *places;    // by block
    guint *positions; // by instruction, in layout order
};

bool explain_routes_reachable(const ExplainRoutes *routes, IrBlockId block)
{
    return routes->places[block].rank != UNREACHABLE;
}

bool explain_routes_is_forward(const ExplainRoutes *routes, IrEdgeId edge)
{
    const IrEdge *ends = ir_edge(routes->function, edge);
    return routes->places[ends->from].rank < routes->places[ends->to].rank;
}

static IrEdgeId first_forward_edge(const ExplainRoutes *routes, IrBlockId block)
{
    IR_FOR_SUCCESSORS (routes->function, block, edge)
        if (explain_routes_is_forward(routes, edge))
            return edge;
    return IR_NO_EDGE;
}

static void rank_blocks(ExplainRoutes *routes)
{
    g_auto(IrDfs) search = ir_dfs(routes->function);
    for (guint i = 0; i < search.postorder->len; i++)
        routes->places[g_array_index(search.postorder, IrBlockId, i)].rank = search.postorder->len - 1 - i;
    for (guint i = 0; i < search.postorder->len; i++) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        IrEdgeId onward = routes->places[block].to_exit = first_forward_edge(routes, block);
        if (onward != IR_NO_EDGE)
            routes->places[block].end = routes->places[ir_edge(routes->function, onward)->to].end;
    }
}

static void find_ways_in(ExplainRoutes *routes)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_array_append_val(queue, ((IrBlockId){IR_ENTRY_BLOCK}));
    for (guint i = 0; i < queue->len; i++) {
        IrBlockId block = g_array_index(queue, IrBlockId, i);
        IR_FOR_SUCCESSORS (routes->function, block, edge) {
            IrBlockId to = ir_edge(routes->function, edge)->to;
            if (routes->places[to].from_entry == IR_NO_EDGE && explain_routes_is_forward(routes, edge)) {
                routes->places[to].from_entry = edge;
                g_array_append_val(queue, to);
            }
        }
    }
}

// Gives a way out to the blocks that have none yet and can reach a return, or else any block without successors.
static void find_ways_out(ExplainRoutes *routes, bool returns_only)
{
    const IrFunction *function = routes->function;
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
            if (!routes->places[from].leads_out) {
                routes->places[from].leads_out = true;
                routes->places[from].to_exit = edge;
                g_array_append_val(queue, from);
            }
        }
    }
}

ExplainRoutes *explain_routes_new(const IrFunction *function)
{
    ExplainRoutes *routes = g_new(ExplainRoutes, 1);
    routes->function = function;
    routes->places = g_new(Place, function->blocks->len);
    routes->positions = g_new0(guint, function->values->len);
    guint position = 0;
    IR_FOR_BLOCKS (function, block) {
        routes->places[block] = (Place){UNREACHABLE, IR_NO_EDGE, IR_NO_EDGE, block, false};
        IR_FOR_INSTRUCTIONS (function, block, id)
            routes->positions[id] = position++;
    }
    rank_blocks(routes);
    find_ways_in(routes);
    find_ways_out(routes, true);
    find_ways_out(routes, false);
    return routes;
}

void explain_routes_free(ExplainRoutes *routes)
{
    g_free(routes->places);
    g_free(routes->positions);
    g_free(routes);
}

int explain_routes_compare(const ExplainRoutes *routes, IrValueId a, IrValueId b)
{
    guint first = routes->places[ir_value(routes->function, a)->block].rank;
    guint second = routes->places[ir_value(routes->function, b)->block].rank;
    if (first == second) {
        first = routes->positions[a];
        second = routes->positions[b];
    }
    return (first > second) - (first < second);
}

IrBlockId explain_routes_end(const ExplainRoutes *routes, IrBlockId block)
{
    return routes->places[block].end;
}

// Depth first, never past the goal's rank. `path` holds the edge being tried at each depth.
static bool search_forward(const ExplainRoutes *routes, IrBlockId from, IrBlockId to, GArray *path)
{
    const IrFunction *function = routes->function;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    IrBlockId block = from;
    IrEdgeId edge = ir_block(function, block)->edges;
    while (block != to) {
        if (edge == ir_block(function, block)->edges + (int)ir_block(function, block)->n_edges) {
            if (path->len == 0)
                return false;
            edge = g_array_index(path, IrEdgeId, path->len - 1);
            g_array_set_size(path, path->len - 1);
            block = ir_edge(function, edge++)->from;
            continue;
        }
        IrBlockId next = ir_edge(function, edge)->to;
        if (explain_routes_is_forward(routes, edge) && routes->places[next].rank <= routes->places[to].rank &&
            g_hash_table_add(seen, GINT_TO_POINTER(next))) {
            g_array_append_val(path, edge);
            block = next;
            edge = ir_block(function, block)->edges;
        } else {
            edge++;
        }
    }
    return true;
}

bool explain_routes_between(const ExplainRoutes *routes, IrBlockId from, IrBlockId to, GArray *edges)
{
    if (from == to)
        return true;
    if (!explain_routes_reachable(routes, to))
        return false;
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    if (!search_forward(routes, from, to, path))
        return false;
    if (edges)
        g_array_append_vals(edges, path->data, path->len);
    return true;
}

void explain_routes_from_entry(const ExplainRoutes *routes, IrBlockId block, GArray *edges)
{
    guint length = 0;
    for (IrBlockId at = block; routes->places[at].from_entry != IR_NO_EDGE; length++)
        at = ir_edge(routes->function, routes->places[at].from_entry)->from;
    g_array_set_size(edges, edges->len + length);
    for (guint i = 1; i <= length; i++) {
        g_array_index(edges, IrEdgeId, edges->len - i) = routes->places[block].from_entry;
        block = ir_edge(routes->function, routes->places[block].from_entry)->from;
    }
}

void explain_routes_to_exit(const ExplainRoutes *routes, IrBlockId block, GArray *edges)
{
    for (IrEdgeId edge; (edge = routes->places[block].to_exit) != IR_NO_EDGE;
         block = ir_edge(routes->function, edge)->to)
        g_array_append_val(edges, edge);
}
