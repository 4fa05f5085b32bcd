// A scene's blocks and lines in words, for a screen reader.
#include "core/graph/scene/scene-private.h"

enum { MAX_SPOKEN_EDGES = 8 };

static void clear_item(gpointer data)
{
    g_free(((GraphOutlineItem *)data)->text);
}

static void add_cell(GString *text, JournalWalk walk, ResultCell cell)
{
    if (cell.kind != RESULT_CELL_UNKNOWN)
        g_string_append_printf(text, "; %s %s%s%s", walk == JOURNAL_TOP_DOWN ? "top-down" : "bottom-up",
                               result_cell_label(cell), cell.known_safe ? ", KnownSafe" : "",
                               cell.hazard ? ", hazard" : "");
}

static char *describe_node(const GraphScene *scene, const GraphNode *node)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, node->region ? "Folded block %s" : "Block %s", node->name);
    if (node->region && node->n_blocks > 1)
        g_string_append_printf(text, " and %u more", node->n_blocks - 1);
    else if (node->role_label)
        g_string_append_printf(text, "; %s",
                               node->role.loop_header                                    ? "loop header"
                               : node->role.in_loop && node->role.path == IR_PATH_NORMAL ? "in a loop"
                                                                                         : node->role_label);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene) && !node->region; walk++)
        add_cell(text, walk, graph_node_cell(scene, node, walk, RESULT_TOP));
    for (guint i = 0; i < MIN(node->n_edges, MAX_SPOKEN_EDGES); i++) {
        const GraphEdge *edge = graph_edge(scene->layout, node->first_edge + (int)i);
        g_string_append_printf(text, "; to %s", graph_node(scene->layout, edge->to)->name);
        if (edge->label && !edge->stub)
            g_string_append_printf(text, " on %s", edge->label);
    }
    if (node->n_edges > MAX_SPOKEN_EDGES)
        g_string_append_printf(text, "; and to %u more", node->n_edges - MAX_SPOKEN_EDGES);
    return g_string_free(text, FALSE);
}

static char *describe_line(const GraphScene *scene, GraphRowId id)
{
    const GraphLine *line = &scene->lines[id];
    const ResultVerdict *verdict = graph_row_verdict(scene, id);
    GString *text = g_string_new(line->text);
    if (verdict && verdict->fate == RESULT_MOVED && (line->status == GRAPH_ADDED || line->status == GRAPH_REMOVED))
        g_string_append(text, line->status == GRAPH_ADDED ? "; moved here" : "; moved away");
    else if (graph_line_mark(scene, id) != GRAPH_NO_MARK)
        g_string_append_printf(text, "; %s", graph_line_style(scene, id)->meaning);
    const IrFunction *function = scene->layout->result->union_cfg;
    const IrValue *value = ir_value(function, graph_row(scene->layout, id)->instruction);
    if (value->opcode == IR_OP_INVOKE) {
        IrBlockId pad = ir_edge(function, ir_block(function, value->block)->edges + 1)->to;
        g_string_append_printf(text, "; unwinds to %s", graph_node(scene->layout, scene->layout->node_of[pad])->name);
    }
    guint numbers[GRAPH_MAX_BADGES];
    for (guint i = 0, count = graph_row_badges(scene, id, numbers); i < count; i++)
        g_string_append_printf(text, "; evidence %u", numbers[i]);
    for (ResultLifeEvent event = 0; event < RESULT_N_LIFE_EVENTS; event++) {
        if (result_life_has(line->life, event))
            g_string_append_printf(text, "; %s", graph_life_style(event)->meaning);
    }
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene); walk++) {
        ResultCell cell = graph_row_cell(scene, id, walk);
        if (graph_row_names_cell(scene, id, cell))
            add_cell(text, walk, cell);
    }
    return g_string_free(text, FALSE);
}

GArray *graph_scene_outline(const GraphScene *scene, guint most)
{
    const GraphLayout *layout = scene->layout;
    GArray *items = g_array_new(FALSE, FALSE, sizeof(GraphOutlineItem));
    g_array_set_clear_func(items, clear_item);
    // In whole steps, so that the items stay the same while the selection moves a little.
    int step = (int)most / 4;
    GraphRowId selected = graph_scene_row(scene, scene->view.selection);
    GraphRowId first = layout->rows->len > most ? MAX(selected / step - 2, 0) * step : 0;
    GraphRowId end = first + (int)most;
    GRAPH_FOR_NODES (layout, id) {
        const GraphNode *node = graph_node(layout, id);
        GraphRowId past = node->first_row + (int)node->n_rows;
        if (past < first || node->first_row >= end)
            continue;
        g_array_append_vals(items, &(GraphOutlineItem){true, false, node->rect, describe_node(scene, node)}, 1);
        for (GraphRowId row = MAX(first, node->first_row); row < MIN(end, past); row++) {
            if (scene->lines[row].status != GRAPH_ABSENT)
                g_array_append_vals(
                    items,
                    &(GraphOutlineItem){false, row == selected, graph_row_rect(layout, row), describe_line(scene, row)},
                    1);
        }
    }
    return items;
}
