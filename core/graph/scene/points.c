// Finds the rows of the insertion points that a view shows.
#include "core/graph/scene/scene-private.h"
#include "core/result/dataflow.h"

enum { MAX_INSERTIONS = 64 };

// A point may lie before what has no row. Then it stands above the next row of its node, or else below the last.
static GraphInsertion find_unplaced(const GraphLayout *layout, ResultInsertionPoint point)
{
    const IrFunction *function = layout->result->union_cfg;
    IrBlockId block = ir_value(function, point.before)->block;
    const GraphNode *node = layout->node_of[block] == GRAPH_NO_NODE ? NULL : graph_node(layout, layout->node_of[block]);
    if (!node || node->n_rows == 0)
        return (GraphInsertion){.row = GRAPH_NO_ROW};
    for (IrValueId id = point.before; block != IR_NO_BLOCK;) {
        if (layout->row_of[id] != GRAPH_NO_ROW)
            return (GraphInsertion){.walk = point.walk, .row = layout->row_of[id]};
        id = ir_next(function, id);
        if (id != IR_NO_VALUE)
            continue;
        block = graph_next_block(layout, node, block);
        id = block == IR_NO_BLOCK ? IR_NO_VALUE : ir_block(function, block)->first;
    }
    return (GraphInsertion){point.walk, node->first_row + (int)node->n_rows - 1, .below = true};
}

// The row that is kept for the call that placement puts at a point, among the created ones just above it.
static GraphRowId find_placed(const GraphScene *scene, ResultInsertionPoint point)
{
    const IrFunction *function = scene->layout->result->union_cfg;
    IrRuntime runtime = point.walk == JOURNAL_TOP_DOWN ? IR_RUNTIME_RETAIN : IR_RUNTIME_RELEASE;
    for (IrValueId id = ir_value(function, point.before)->previous; id >= (int)function->info.n_loaded;
         id = ir_value(function, id)->previous) {
        GraphRowId row = scene->layout->row_of[id];
        if (ir_value(function, id)->runtime == runtime && row != GRAPH_NO_ROW &&
            graph_row(scene->layout, row)->instruction == id && result_pointer_of(function, id) == scene->pointer)
            return row;
    }
    return GRAPH_NO_ROW;
}

// During the walks, those found so far for the pointer in focus; afterwards, those that explain the selection's move.
static GArray *find_points(const GraphScene *scene)
{
    const Result *result = scene->layout->result;
    if (!graph_scene_has_ribbons(scene))
        return NULL;
    JournalStep step = result_position_step(result, scene->view.to);
    if (scene->current.walking)
        return result_points_so_far(result, scene->pointer, scene->round, step);
    bool decided = scene->verdict && scene->verdict->decision < step && scene->verdict->root == scene->pointer;
    return decided ? result_points_of_move(result, scene->verdict) : NULL;
}

void graph_find_insertions(GraphScene *scene)
{
    scene->insertions = g_array_new(FALSE, FALSE, sizeof(GraphInsertion));
    g_autoptr(GArray) points = find_points(scene);
    for (guint i = 0; points && i < points->len && scene->insertions->len < MAX_INSERTIONS; i++) {
        ResultInsertionPoint point = g_array_index(points, ResultInsertionPoint, i);
        GraphRowId placed = find_placed(scene, point);
        GraphInsertion insertion = placed == GRAPH_NO_ROW ? find_unplaced(scene->layout, point)
                                                          : (GraphInsertion){point.walk, placed, .placed = true};
        if (insertion.row != GRAPH_NO_ROW && graph_scene_shows_walk(scene, point.walk))
            g_array_append_val(scene->insertions, insertion);
    }
}

const char *graph_insertion_label(const GraphScene *scene, GraphRowId id, JournalWalk walk)
{
    for (guint i = 0; i < scene->insertions->len; i++) {
        const GraphInsertion *insertion = &g_array_index(scene->insertions, GraphInsertion, i);
        if (insertion->placed && insertion->row == id && insertion->walk == walk && !scene->layout->fitting.initials &&
            !graph_row_names_cell(scene, id, graph_row_cell(scene, id, walk)))
            return walk == JOURNAL_TOP_DOWN ? "sinks to here" : "rises to here";
    }
    return NULL;
}
