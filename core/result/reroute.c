// Leads a path through a chosen edge.
#include "core/result/counts.h"

typedef enum { FORWARD, BACKWARD } Direction;

// A breadth-first search over the blocks.
typedef struct {
    const IrFunction *function;
    Direction direction;
    GArray *queue;      // IrBlockId
    IrEdgeId *arrivals; // for each block: the edge by which the search found it
    bool *seen;
} Search;

// The end of an edge that a search in this direction comes to.
static IrBlockId far_end(const IrFunction *function, IrEdgeId edge, Direction direction)
{
    return direction == FORWARD ? ir_edge(function, edge)->to : ir_edge(function, edge)->from;
}

static void reach(Search *search, IrBlockId block, IrEdgeId edge)
{
    if (search->seen[block])
        return;
    search->seen[block] = true;
    search->arrivals[block] = edge;
    g_array_append_val(search->queue, block);
}

// The nearest block that is on the path, or else the nearest exit when going forward, or IR_NO_BLOCK.
static IrBlockId find_goal(Search *search, const guint *places)
{
    const IrFunction *function = search->function;
    IrBlockId exit = IR_NO_BLOCK;
    for (guint i = 0; i < search->queue->len; i++) {
        IrBlockId block = g_array_index(search->queue, IrBlockId, i);
        if (places[block] != 0)
            return block;
        if (search->direction == BACKWARD) {
            IR_FOR_PREDECESSORS (function, block, edge)
                reach(search, ir_edge(function, edge)->from, edge);
            continue;
        }
        if (exit == IR_NO_BLOCK && ir_block(function, block)->n_edges == 0)
            exit = block;
        IR_FOR_SUCCESSORS (function, block, edge)
            reach(search, ir_edge(function, edge)->to, edge);
    }
    return exit;
}

// Fills `link` with the edges between `start` and the goal, in the order of execution, and returns the goal.
static IrBlockId connect_to_path(const IrFunction *function, IrBlockId start, Direction direction, const guint *places,
                                 GArray *link)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_autofree IrEdgeId *arrivals = g_new0(IrEdgeId, function->blocks->len);
    g_autofree bool *seen = g_new0(bool, function->blocks->len);
    Search search = {function, direction, queue, arrivals, seen};
    reach(&search, start, IR_NO_EDGE);
    IrBlockId goal = find_goal(&search, places);

    Direction back = direction == FORWARD ? BACKWARD : FORWARD;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    for (IrBlockId block = goal; block != IR_NO_BLOCK && block != start;
         block = far_end(function, arrivals[block], back))
        g_array_append_val(edges, arrivals[block]);
    for (guint i = 0; i < edges->len; i++)
        g_array_append_val(link, g_array_index(edges, IrEdgeId, direction == FORWARD ? edges->len - 1 - i : i));
    return goal;
}

static void append_part(GArray *route, const GArray *path, guint first, guint end)
{
    if (first < end)
        g_array_append_vals(route, &g_array_index(path, IrEdgeId, first), end - first);
}

static bool takes_edge(const GArray *path, IrEdgeId edge)
{
    for (guint i = 0; i < path->len; i++)
        if (g_array_index(path, IrEdgeId, i) == edge)
            return true;
    return false;
}

GArray *result_reroute(const Result *result, const GArray *path, IrEdgeId edge)
{
    const IrFunction *union_cfg = result->union_cfg;
    if ((guint)edge >= union_cfg->edges->len || takes_edge(path, edge))
        return g_array_copy((GArray *)path);

    // For each block on the path, one more than the number of edges before it is last reached.
    g_autofree guint *places = g_new0(guint, union_cfg->blocks->len);
    places[IR_ENTRY_BLOCK] = 1;
    for (guint i = 0; i < path->len; i++)
        places[ir_edge(union_cfg, g_array_index(path, IrEdgeId, i))->to] = i + 2;

    g_autoptr(GArray) detour = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    IrBlockId departure = connect_to_path(union_cfg, ir_edge(union_cfg, edge)->from, BACKWARD, places, detour);
    if (departure == IR_NO_BLOCK)
        return g_array_copy((GArray *)path);
    g_array_append_val(detour, edge);
    IrBlockId arrival = connect_to_path(union_cfg, ir_edge(union_cfg, edge)->to, FORWARD, places, detour);

    GArray *route = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    append_part(route, path, 0, places[departure] - 1);
    append_part(route, detour, 0, detour->len);
    if (arrival != IR_NO_BLOCK && places[arrival] != 0)
        append_part(route, path, places[arrival] - 1, path->len);
    return route;
}
