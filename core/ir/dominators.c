// Dominators by Cooper, Harvey and Kennedy's iteration in reverse postorder. The tree is then numbered in preorder, so
// that a query is two comparisons.
#include "core/ir/dominators.h"

#include "core/ir/dfs.h"

typedef struct {
    IrBlockId parent;
    guint finish; // postorder number
    guint first;  // the subtree takes the numbers from this one on
    guint size;   // of the subtree; 0 for an unreachable block
    guint taken;  // how many of those numbers are assigned
    guint passed; // the last search for a parent that climbed through it
} Node;

struct IrDominators {
    Node *nodes;
};

// What this search has climbed through lies below `a`. Stopping there keeps a block with many predecessors linear.
static IrBlockId common_ancestor(Node *nodes, IrBlockId a, IrBlockId b, guint search)
{
    while (a != b && nodes[b].passed != search) {
        IrBlockId *lower = nodes[a].finish < nodes[b].finish ? &a : &b;
        nodes[*lower].passed = search;
        *lower = nodes[*lower].parent;
    }
    return a;
}

static bool refine_parent(const IrFunction *function, Node *nodes, IrBlockId block, guint search)
{
    IrBlockId parent = IR_NO_BLOCK;
    IR_FOR_PREDECESSORS (function, block, edge) {
        IrBlockId from = ir_edge(function, edge)->from;
        if (nodes[from].size > 0)
            parent = parent == IR_NO_BLOCK ? from : common_ancestor(nodes, parent, from, search);
    }
    bool changed = parent != nodes[block].parent;
    nodes[block].parent = parent;
    nodes[block].size = 1;
    return changed;
}

IrDominators *ir_dominators_new(const IrFunction *function)
{
    g_auto(IrDfs) search = ir_dfs(function);
    const IrBlockId *order = &g_array_index(search.postorder, IrBlockId, 0);
    guint below_entry = search.postorder->len - 1;
    Node *nodes = g_new(Node, function->blocks->len);
    for (guint i = 0; i < function->blocks->len; i++)
        nodes[i] = (Node){.parent = IR_NO_BLOCK, .size = i == IR_ENTRY_BLOCK, .taken = 1};
    for (guint i = 0; i <= below_entry; i++)
        nodes[order[i]].finish = i;

    guint searches = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = below_entry; i-- > 0;)
            changed |= refine_parent(function, nodes, order[i], ++searches);
    }
    for (guint i = 0; i < below_entry; i++)
        nodes[nodes[order[i]].parent].size += nodes[order[i]].size;
    for (guint i = below_entry; i-- > 0;) {
        Node *node = &nodes[order[i]];
        node->first = nodes[node->parent].first + nodes[node->parent].taken;
        nodes[node->parent].taken += node->size;
    }

    IrDominators *dominators = g_new(IrDominators, 1);
    dominators->nodes = nodes;
    return dominators;
}

void ir_dominators_free(IrDominators *dominators)
{
    g_free(dominators->nodes);
    g_free(dominators);
}

bool ir_is_reachable(const IrDominators *dominators, IrBlockId block)
{
    return dominators->nodes[block].size > 0;
}

bool ir_dominates(const IrDominators *dominators, IrBlockId above, IrBlockId below)
{
    const Node *top = &dominators->nodes[above];
    const Node *bottom = &dominators->nodes[below];
    return bottom->size > 0 && top->first <= bottom->first && bottom->first < top->first + top->size;
}
