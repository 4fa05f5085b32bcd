// How often each block of an optimized function is expected to run.
#include "core/project/weights.h"

#include "core/explain/text/pretty-print.h"
#include "core/ir/dfs.h"

#include <math.h>

enum { ITERATIONS = 10, MAX_WEIGHED_DEPTH = 6 };

// Clang makes two loops of a for-in: the outer one fetches a batch of items, and leads straight into the inner one.
static bool fetches_batches(const Result *result, const IrBlockRole *roles, IrBlockId header)
{
    const IrFunction *function = result->after;
    const IrBlock *block = ir_block(function, header);
    if (block->n_edges != 1 || !roles[ir_edge(function, block->edges)->to].loop_header ||
        roles[ir_edge(function, block->edges)->to].outer_loop != header)
        return false;
    for (IrValueId phi = block->first; ir_value(function, phi)->opcode == IR_OP_PHI; phi = ir_next(function, phi))
        for (guint i = 0; i < ir_value(function, phi)->n_operands; i++)
            if (explain_is_enumeration(result->module, function, ir_operand(function, phi, i)))
                return true;
    return false;
}

static double count_of(const IrFunction *function, IrBlockId id)
{
    const IrBlock *block = ir_block(function, id);
    if (block->split == IR_NO_EDGE)
        return (double)block->count;
    IrBlockId from = ir_edge(function, block->split)->from, to = ir_edge(function, block->edges)->to;
    return (double)MIN(ir_block(function, from)->count, ir_block(function, to)->count);
}

ProjectWeight *project_weigh_blocks(const Result *result)
{
    static const ProjectCategory categories[] = {
        [IR_PATH_NORMAL] = PROJECT_RANKED, [IR_PATH_UNWIND] = PROJECT_EXCEPTION, [IR_PATH_FAILURE] = PROJECT_ASSERTION};
    const IrFunction *function = result->after;
    bool generated = explain_function_is_generated(result->module, result->id);
    g_autofree IrBlockRole *roles = explain_block_roles(result->module, function);
    ProjectWeight *weights = g_new0(ProjectWeight, function->blocks->len);
    g_auto(IrDfs) search = ir_dfs(function);
    // In reverse postorder, a loop's header comes before its other blocks.
    for (guint i = search.postorder->len; i-- > 0;) {
        IrBlockId block = g_array_index(search.postorder, IrBlockId, i);
        IrBlockRole role = roles[block];
        IrBlockId around = role.loop_header ? role.outer_loop : role.in_loop ? role.loop : IR_NO_BLOCK;
        guint depth = (around == IR_NO_BLOCK ? 0 : weights[around].loop_depth) +
                      (role.loop_header && !fetches_batches(result, roles, block));
        double weight = function->info.flags & IR_FUNCTION_PROFILED ? count_of(function, block)
                                                                    : pow(ITERATIONS, MIN(depth, MAX_WEIGHED_DEPTH));
        weights[block] = (ProjectWeight){weight, depth, generated ? PROJECT_GENERATED : categories[role.path]};
    }
    return weights;
}
