// Depth-first search of the CFG, without recursion.
#include "core/ir/dfs.h"

typedef enum IR_SMALL { UNSEEN, ON_PATH, FINISHED } Mark;

typedef struct {
    IrBlockId block;
    guint next_edge;
} Frame;

IrDfs ir_dfs(const IrFunction *function)
{
    guint n_blocks = function->blocks->len;
    IrDfs search = {
        .postorder = g_array_sized_new(FALSE, FALSE, sizeof(IrBlockId), n_blocks),
        .forward = g_array_sized_new(FALSE, FALSE, sizeof(IrEdgeId), function->edges->len),
    };
    g_autofree Mark *marks = g_new0(Mark, n_blocks);
    g_autofree Frame *path = g_new(Frame, n_blocks);
    guint depth = 0;
    path[depth++] = (Frame){IR_ENTRY_BLOCK, 0};
    marks[IR_ENTRY_BLOCK] = ON_PATH;
    while (depth > 0) {
        Frame *frame = &path[depth - 1];
        const IrBlock *block = ir_block(function, frame->block);
        if (frame->next_edge == block->n_edges) {
            marks[frame->block] = FINISHED;
            g_array_append_val(search.postorder, frame->block);
            depth--;
            continue;
        }
        IrEdgeId edge = block->edges + (int)frame->next_edge++;
        IrBlockId to = ir_edge(function, edge)->to;
        if (marks[to] != ON_PATH)
            g_array_append_val(search.forward, edge);
        if (marks[to] == UNSEEN) {
            marks[to] = ON_PATH;
            path[depth++] = (Frame){to, 0};
        }
    }
    return search;
}

void ir_dfs_clear(IrDfs *search)
{
    g_clear_pointer(&search->postorder, g_array_unref);
    g_clear_pointer(&search->forward, g_array_unref);
}
