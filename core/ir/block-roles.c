// Finds natural loops and cold paths.
#include "core/ir/block-roles.h"

#include "core/ir/dfs.h"
#include "core/ir/dominators.h"

static IrBlockId pop(GArray *stack)
{
    IrBlockId block = g_array_index(stack, IrBlockId, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return block;
}

static void push_predecessors(const IrFunction *function, IrBlockId block, GArray *stack)
{
    IR_FOR_PREDECESSORS (function, block, edge)
        g_array_append_vals(stack, &ir_edge(function, edge)->from, 1);
}

// Walks back from the latches on the stack. An inner loop has been found already, and is crossed at its header.
static void collect_loop(const IrFunction *function, IrBlockId header, GArray *stack, IrBlockRole *roles)
{
    roles[header].in_loop = roles[header].loop_header = true;
    roles[header].loop = header;
    while (stack->len > 0) {
        IrBlockId block = pop(stack);
        if (!roles[block].reachable)
            continue;
        if (roles[block].in_loop) {
            block = roles[block].loop;
            while (roles[block].outer_loop != IR_NO_BLOCK)
                block = roles[block].outer_loop;
            if (block == header)
                continue;
            roles[block].outer_loop = header;
        } else {
            roles[block].in_loop = true;
            roles[block].loop = header;
        }
        push_predecessors(function, block, stack);
    }
}

static void find_loops(const IrFunction *function, const GArray *postorder, IrBlockRole *roles)
{
    g_autoptr(IrDominators) dominators = ir_dominators_new(function);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    for (guint i = 0; i < postorder->len; i++) {
        IrBlockId header = g_array_index(postorder, IrBlockId, i);
        IR_FOR_PREDECESSORS (function, header, edge) {
            if (ir_dominates(dominators, header, ir_edge(function, edge)->from))
                g_array_append_vals(stack, &ir_edge(function, edge)->from, 1);
        }
        if (stack->len > 0)
            collect_loop(function, header, stack, roles);
    }
}

// Whether every way on from a block fails, unless something throws first.
static bool *find_failing(const IrFunction *function, const GArray *postorder, const bool *fails)
{
    bool *failing = g_new0(bool, function->blocks->len);
    for (guint i = 0; i < postorder->len; i++) {
        IrBlockId block = g_array_index(postorder, IrBlockId, i);
        bool all = ir_block(function, block)->n_edges > 0;
        IR_FOR_SUCCESSORS (function, block, edge)
            all &= ir_edge(function, edge)->kind == IR_EDGE_UNWIND || failing[ir_edge(function, edge)->to];
        failing[block] =
            all || fails[block] || ir_value(function, ir_block(function, block)->last)->opcode == IR_OP_UNREACHABLE;
    }
    return failing;
}

// Gives `kind` to the blocks that the entry reaches without throwing or entering one that is `barred`.
static void spread(const IrFunction *function, const bool *barred, IrPathKind kind, IrBlockRole *roles)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IrBlockId));
    g_array_append_vals(stack, &(IrBlockId){IR_ENTRY_BLOCK}, 1);
    while (stack->len > 0) {
        IrBlockId block = pop(stack);
        if (roles[block].path == kind || (barred && barred[block]))
            continue;
        roles[block].path = kind;
        IR_FOR_SUCCESSORS (function, block, edge) {
            if (ir_edge(function, edge)->kind != IR_EDGE_UNWIND)
                g_array_append_vals(stack, &ir_edge(function, edge)->to, 1);
        }
    }
}

IrBlockRole *ir_block_roles(const IrFunction *function, const bool *fails)
{
    IrBlockRole *roles = g_new0(IrBlockRole, function->blocks->len);
    g_auto(IrDfs) search = ir_dfs(function);
    for (guint i = 0; i < search.postorder->len; i++)
        roles[g_array_index(search.postorder, IrBlockId, i)] =
            (IrBlockRole){IR_PATH_UNWIND, .reachable = true, .outer_loop = IR_NO_BLOCK};
    find_loops(function, search.postorder, roles);
    g_autofree bool *failing = find_failing(function, search.postorder, fails);
    spread(function, NULL, IR_PATH_FAILURE, roles);
    // In a function that always fails, that is the normal path.
    spread(function, failing[IR_ENTRY_BLOCK] ? NULL : failing, IR_PATH_NORMAL, roles);
    return roles;
}
