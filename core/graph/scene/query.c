// Finds things in a scene: by place, by id and by text.
#include "core/explain/text/labels.h"
#include "core/graph/curve.h"
#include "core/graph/scene/scene-private.h"
#include "core/result/dataflow.h"

#include <string.h>

enum { EDGE_HIT_DISTANCE = 7 };

GraphRect graph_scene_bounds(const GraphScene *scene)
{
    return scene->layout->bounds;
}

GraphRect graph_scene_block_rect(const GraphScene *scene, IrBlockId block)
{
    const GraphLayout *layout = scene->layout;
    return (guint)block < layout->result->union_cfg->blocks->len ? graph_node(layout, layout->node_of[block])->rect
                                                                 : (GraphRect){0};
}

bool graph_scene_block_is_cold(const GraphScene *scene, IrBlockId block)
{
    return graph_node(scene->layout, scene->layout->node_of[block])->role.path != IR_PATH_NORMAL;
}

GraphRect graph_scene_instruction_rect(const GraphScene *scene, IrValueId instruction)
{
    const GraphLayout *layout = scene->layout;
    if (!graph_is_instruction(layout->result, instruction))
        return (GraphRect){0};
    if (layout->row_of[instruction] != GRAPH_NO_ROW)
        return graph_row_rect(layout, layout->row_of[instruction]);
    GraphRect header = graph_scene_block_rect(scene, ir_value(layout->result->union_cfg, instruction)->block);
    header.height = GRAPH_HEADER_HEIGHT;
    return header;
}

GraphRect graph_scene_selection_rect(const GraphScene *scene)
{
    GraphRect rect = graph_scene_instruction_rect(scene, scene->view.selection);
    for (GraphRowId row = 0; row < (int)scene->layout->rows->len; row++) {
        if (scene->lines[row].emphasis & (GRAPH_PARTNER | GRAPH_EVIDENCE | GRAPH_IN_LIFE))
            rect = graph_rect_union(rect, graph_row_rect(scene->layout, row));
    }
    return rect;
}

ExplainSpot graph_scene_current(const GraphScene *scene)
{
    return scene->current;
}

GraphRect graph_scene_current_rect(const GraphScene *scene)
{
    if (scene->current.instruction != IR_NO_VALUE)
        return graph_scene_instruction_rect(scene, scene->current.instruction);
    return graph_scene_block_rect(scene, scene->current.block);
}

// `label` is empty where the state is not named.
static bool hit_state(const GraphScene *scene, GraphRect line, GraphRect label, JournalWalk walk, GraphPoint point,
                      GraphHit *hit)
{
    GraphRect rect = graph_rect_contains(label, point) ? label : graph_ribbon_rect(line, walk);
    if (!graph_rect_contains(rect, point))
        return false;
    hit->kind = GRAPH_HIT_STATE;
    hit->rect = rect;
    hit->walk = walk;
    hit->root = scene->pointer;
    return true;
}

// The shortest, since an expression's name may hold a variable's.
static IrValueId root_named_at(const GraphScene *scene, GraphRowId id, GraphPoint point)
{
    const char *text = scene->lines[id].text;
    g_autoptr(GArray) names = graph_row_names(scene, id, text, NULL);
    const GraphName *best = NULL;
    for (guint i = 0; i < names->len; i++) {
        const GraphName *name = &g_array_index(names, GraphName, i);
        if (graph_rect_contains(graph_name_rect(scene, id, text, name), point) &&
            (!best || name->end - name->start < best->end - best->start))
            best = name;
    }
    return best ? best->root : IR_NO_VALUE;
}

static void hit_row(const GraphScene *scene, GraphRowId id, GraphPoint point, GraphHit *hit)
{
    const GraphLayout *layout = scene->layout;
    const GraphRow *row = graph_row(layout, id);
    const GraphLine *line = &scene->lines[id];
    bool loaded = row->kind == GRAPH_ROW_LINE && row->instruction < (int)line->function->info.n_loaded;
    if (line->status == GRAPH_ABSENT && !(loaded && graph_row_verdict(scene, id)))
        return;
    GraphRect rect = graph_row_rect(layout, id);
    hit->instruction = row->instruction;
    hit->block = ir_value(layout->result->union_cfg, row->instruction)->block;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene); walk++) {
        if (graph_row_cell(scene, id, walk).kind != RESULT_CELL_UNKNOWN &&
            hit_state(scene, rect, graph_row_label_rect(scene, id, walk), walk, point, hit))
            return;
    }
    if (!graph_rect_contains(rect, point))
        return;
    hit->kind = row->kind == GRAPH_ROW_FOLD ? GRAPH_HIT_FOLD : GRAPH_HIT_INSTRUCTION;
    hit->rect = rect;
    hit->root = line->status == GRAPH_ABSENT ? IR_NO_VALUE : root_named_at(scene, id, point);
    guint numbers[GRAPH_MAX_BADGES];
    guint count = row->kind == GRAPH_ROW_FOLD ? 0 : graph_row_badges(scene, id, numbers);
    for (guint i = 0; i < count; i++) {
        if (graph_rect_contains(graph_badge_rect(layout, id, i), point)) {
            hit->kind = GRAPH_HIT_BADGE;
            hit->rect = graph_badge_rect(layout, id, i);
        }
    }
}

static void hit_node(const GraphScene *scene, const GraphNode *node, GraphPoint point, GraphHit *hit)
{
    const GraphLayout *layout = scene->layout;
    hit->kind = graph_rect_contains(node->rect, point) ? GRAPH_HIT_BLOCK : GRAPH_HIT_NOTHING;
    hit->block = node->block;
    hit->rect = node->rect;
    if (node->region ? hit->kind == GRAPH_HIT_BLOCK
                     : node->fold_label && graph_rect_contains(graph_fold_rect(layout, node), point)) {
        hit->kind = GRAPH_HIT_FOLD;
        hit->instruction = node->fold;
        hit->rect = node->region ? node->rect : graph_fold_rect(layout, node);
        return;
    }
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene) && !node->region; walk++) {
        ResultCell cell = graph_node_cell(scene, node, walk, RESULT_TOP);
        g_autofree char *name = graph_cell_text(cell);
        GraphRect header = graph_header_rect(node);
        if (cell.kind != RESULT_CELL_UNKNOWN)
            hit_state(scene, header, graph_label_rect(layout, header, walk, name), walk, point, hit);
    }
    if (node->region)
        return;
    double index = (point.y - graph_row_rect(layout, node->first_row).y) / GRAPH_ROW_HEIGHT;
    if (index >= 0 && index < node->n_rows)
        hit_row(scene, node->first_row + (int)index, point, hit);
}

static void hit_edge(const GraphLayout *layout, GraphPoint point, GraphHit *hit)
{
    double nearest = EDGE_HIT_DISTANCE;
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        if (!graph_rect_contains(graph_rect_grow(edge->bounds, EDGE_HIT_DISTANCE, 0), point))
            continue;
        double distance = graph_rect_contains(edge->label_rect, point) ? 0 : graph_curve_distance(edge->curve, point);
        if (distance < nearest) {
            nearest = distance;
            hit->kind = edge->stub ? GRAPH_HIT_STUB : GRAPH_HIT_EDGE;
            hit->edge = edge->cfg_edge;
            hit->block = ir_edge(layout->result->union_cfg, edge->cfg_edge)->to;
            hit->rect =
                edge->stub ? edge->label_rect
                           : graph_rect_grow((GraphRect){point.x, point.y, 0, 0}, EDGE_HIT_DISTANCE, EDGE_HIT_DISTANCE);
        }
    }
}

static void hit_exit(const GraphLayout *layout, GraphPoint point, GraphHit *hit)
{
    // Of exits that share a lane, the lowest that passes the point is the one that it belongs to most.
    for (guint i = 0; i < layout->exits->len; i++) {
        const GraphExit *exit = &g_array_index(layout->exits, GraphExit, i);
        if (!graph_rect_contains(graph_rect_grow(exit->bounds, EDGE_HIT_DISTANCE, EDGE_HIT_DISTANCE), point))
            continue;
        bool is_short = graph_is_short_throw(layout, exit->cfg_edge);
        if (is_short || graph_curve_distance(exit->curve, point) < EDGE_HIT_DISTANCE / 2.0) {
            hit->kind = is_short ? GRAPH_HIT_STUB : GRAPH_HIT_EDGE;
            hit->edge = exit->cfg_edge;
            hit->block = ir_edge(layout->result->union_cfg, exit->cfg_edge)->to;
            hit->rect = graph_rect_grow((GraphRect){point.x, point.y, 0, 0}, EDGE_HIT_DISTANCE, EDGE_HIT_DISTANCE);
        }
    }
}

GraphHit graph_scene_hit(const GraphScene *scene, GraphPoint point)
{
    const GraphHit nothing = {
        .block = IR_NO_BLOCK, .instruction = IR_NO_VALUE, .edge = IR_NO_EDGE, .root = IR_NO_VALUE};
    GraphHit hit = nothing;
    GRAPH_FOR_NODES (scene->layout, id) {
        const GraphNode *node = graph_node(scene->layout, id);
        if (!graph_rect_contains(graph_rect_grow(node->rect, node->label_space[GRAPH_RIGHT], 0), point))
            continue;
        hit_node(scene, node, point, &hit);
        if (hit.kind != GRAPH_HIT_NOTHING)
            return hit;
        hit = nothing;
    }
    hit_exit(scene->layout, point, &hit);
    hit_edge(scene->layout, point, &hit);
    return hit;
}

bool graph_scene_is_walking(const GraphScene *scene)
{
    return scene->current.walking;
}

GraphMachineMark graph_scene_current_mark(const GraphScene *scene)
{
    const ExplainSpot *spot = &scene->current;
    ResultPosition position = scene->view.to;
    if (!spot->walking || spot->block == IR_NO_BLOCK || scene->pointer == IR_NO_VALUE)
        return (GraphMachineMark){.walk = spot->walk};
    ResultSide side =
        (position.moment == RESULT_AT_ENTERING) == (spot->walk == JOURNAL_TOP_DOWN) ? RESULT_TOP : RESULT_BOTTOM;
    ResultCell cell = position.moment == RESULT_AT_INSTRUCTION
                          ? result_states_lane(scene->states, spot->walk, position.instruction, scene->pointer)
                          : result_states_side(scene->states, spot->walk, spot->block, side, scene->pointer);
    return (GraphMachineMark){true, spot->walk, cell.kind, cell.state,
                              result_transition_at(scene->layout->result, spot->walk, scene->pointer, position)};
}

GraphMachineMark graph_scene_hit_mark(const GraphScene *scene, const GraphHit *hit)
{
    ResultCell cell = hit->instruction == IR_NO_VALUE
                          ? result_states_side(scene->states, hit->walk, hit->block, RESULT_TOP, hit->root)
                          : graph_row_cell(scene, graph_scene_row(scene, hit->instruction), hit->walk);
    return (GraphMachineMark){true, hit->walk, cell.kind, cell.state, NULL};
}

GArray *graph_scene_lines(const GraphScene *scene)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (GraphRowId id = 0; id < (int)scene->layout->rows->len; id++) {
        const GraphRow *row = graph_row(scene->layout, id);
        if (row->kind == GRAPH_ROW_LINE && scene->lines[id].status != GRAPH_ABSENT)
            g_array_append_val(lines, row->instruction);
    }
    return lines;
}

static bool contains(char *taken, const char *folded_text)
{
    g_autofree char *text = taken;
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return strstr(folded, folded_text) != NULL;
}

// A row of the diff without the side that the view leaves out.
static ResultDiffRow as_shown(const GraphScene *scene, ResultDiffRow row)
{
    if (scene->view.mode == GRAPH_MODE_AFTER)
        row.before = IR_NO_VALUE;
    if (scene->view.mode == GRAPH_MODE_BEFORE || (row.before != IR_NO_VALUE && row.kind == RESULT_DIFF_SAME))
        row.after = IR_NO_VALUE;
    return row;
}

static bool side_matches(const GraphScene *scene, const IrFunction *function, IrValueId instruction, const char *folded)
{
    return instruction != IR_NO_VALUE &&
           contains(graph_print_instruction(scene->layout, function, instruction), folded);
}

GArray *graph_scene_search(const GraphScene *scene, const char *text)
{
    const Result *result = scene->layout->result;
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autofree char *folded = g_utf8_casefold(text, -1);
    bool block_matches = false;
    for (guint i = 0; *folded && i < scene->code->diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(scene->code->diff->rows, ResultDiffRow, i);
        if (result_diff_is_header(row)) {
            block_matches = contains(explain_block_label(result, row->block), folded);
            continue;
        }
        ResultDiffRow shown = as_shown(scene, *row);
        IrValueId instruction = row->before != IR_NO_VALUE ? row->before : row->after;
        if (shown.before == IR_NO_VALUE && shown.after == IR_NO_VALUE)
            continue;
        if (block_matches || side_matches(scene, scene->code->diff->before, shown.before, folded) ||
            side_matches(scene, scene->code->diff->after, shown.after, folded))
            g_array_append_val(matches, instruction);
        block_matches = false;
    }
    return matches;
}
