// Draws what the walks know: a ribbon along each side of a block, named where it changes, and the insertion points.
#include "core/explain/text/labels.h"
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum { ZIGZAG_STEP = 4, RIBBON_END_INSET = 3, POINTER_SIZE = 5, MAX_TITLED_POINTERS = 8 };

static void draw_zigzag(GraphList *list, GraphRect rect, GraphPen pen)
{
    double middle = graph_rect_centre(rect).x;
    g_autoptr(GArray) curve = graph_curve_new((GraphPoint){middle, rect.y});
    for (int step = 1; step * ZIGZAG_STEP < rect.height; step++)
        graph_curve_line(curve, (GraphPoint){middle + (step % 2 ? -2.2 : 2.2), rect.y + step * ZIGZAG_STEP});
    graph_list_curve(list, curve, pen);
}

void graph_draw_ribbon(GraphList *list, GraphRect rect, JournalState state)
{
    GraphColor color = graph_ribbon_color(state);
    GraphPoint top = {graph_rect_centre(rect).x, rect.y};
    GraphPoint bottom = {top.x, graph_rect_bottom(rect)};
    if (state == JOURNAL_STATE_NONE) {
        graph_list_line(list, top, bottom, (GraphPen){.stroke = color, .width = 1});
    } else if (state == JOURNAL_STATE_MOVABLE_RELEASE) {
        graph_list_box(list, graph_rect_grow(rect, -0.75, -0.75), 0,
                       (GraphPen){.fill = graph_state_color(state), .stroke = color, .width = 1.5});
    } else {
        graph_list_box(list, rect, 0, (GraphPen){.fill = color});
        GraphPen pattern = {.stroke = GRAPH_COLOR_BLOCK, .width = 1.8, .dashed = state == JOURNAL_STATE_USE};
        if (state == JOURNAL_STATE_CAN_RELEASE)
            draw_zigzag(list, rect, (GraphPen){.stroke = GRAPH_COLOR_BLOCK, .width = 1.1});
        else if (state != JOURNAL_STATE_RETAIN)
            graph_list_line(list, top, bottom, pattern);
    }
}

// A ribbon as it is drawn, in the direction of its walk.
typedef struct {
    const GraphDrawing *drawing;
    GraphRect lane;
    bool begun;
    JournalState state;
    double start;   // where that state began
    double reached; // the last place at which it is known
} Ribbon;

static void draw_stretch(const Ribbon *ribbon)
{
    GraphRect rect = {ribbon->lane.x, fmin(ribbon->start, ribbon->reached), ribbon->lane.width,
                      fabs(ribbon->reached - ribbon->start)};
    GraphPartKey key = {
        .numbers = {GRAPH_PART_STRETCH, (gint32)rect.x, (gint32)rect.y, (gint32)rect.height, ribbon->state}};
    if (rect.height == 0 || !graph_list_begin_part(ribbon->drawing->list, &key))
        return;
    if (ribbon->drawing->detail == GRAPH_DETAIL_TEXT)
        graph_draw_ribbon(ribbon->drawing->list, rect, ribbon->state);
    else if (ribbon->state != JOURNAL_STATE_NONE)
        graph_list_box(ribbon->drawing->list, graph_rect_grow(rect, 4, 0), 0,
                       (GraphPen){.fill = graph_ribbon_color(ribbon->state)});
    graph_list_end_part(ribbon->drawing->list);
}

static inline void extend(Ribbon *ribbon, double y, ResultCell cell)
{
    if (cell.kind == RESULT_CELL_UNKNOWN)
        return;
    ribbon->reached = y;
    if (ribbon->begun && cell.state == ribbon->state)
        return;
    if (ribbon->begun)
        draw_stretch(ribbon);
    *ribbon = (Ribbon){ribbon->drawing, ribbon->lane, true, cell.state, y, y};
}

static void draw_walk(const GraphDrawing *drawing, const GraphNode *node, JournalWalk walk, GraphRowId first,
                      GraphRowId end, const GraphRowCells *cells)
{
    const GraphScene *scene = drawing->scene;
    Ribbon ribbon = {.drawing = drawing,
                     .lane = graph_ribbon_rect(graph_rect_grow(node->rect, 0, -RIBBON_END_INSET), walk)};
    bool down = walk == JOURNAL_TOP_DOWN;
    // The stops are the rows, with the node's top before them and its bottom after.
    GraphRowId from = first == node->first_row ? first - 1 : first;
    GraphRowId past_rows = node->first_row + (int)node->n_rows;
    GraphRowId to = end == past_rows ? end : end - 1;
    double first_y = first < end ? graph_rect_centre(graph_row_rect(drawing->layout, first)).y : 0;
    for (GraphRowId id = down ? from : to; id >= from && id <= to; id += down ? 1 : -1) {
        if (id < node->first_row)
            extend(&ribbon, ribbon.lane.y, graph_node_cell(scene, node, walk, RESULT_TOP));
        else if (id == past_rows)
            extend(&ribbon, graph_rect_bottom(ribbon.lane), graph_node_cell(scene, node, walk, RESULT_BOTTOM));
        else
            extend(&ribbon, first_y + (id - first) * (double)GRAPH_ROW_HEIGHT, cells[id - node->first_row].walks[walk]);
    }
    draw_stretch(&ribbon);
}

void graph_draw_ribbons(const GraphDrawing *drawing, const GraphNode *node, GraphRowId first, GraphRowId end,
                        const GraphRowCells *cells)
{
    if (!graph_scene_has_ribbons(drawing->scene) || (node->region && node->n_blocks > 1))
        return;
    if (graph_list_begin_part(drawing->list, &(GraphPartKey){.numbers = {GRAPH_PART_RIBBONS, node->block}})) {
        graph_draw_open(drawing, "ribbons", node->block, &(GraphGroup){.classes = "ribbons"});
        graph_list_end_part(drawing->list);
    }
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        draw_walk(drawing, node, walk, first, end, cells);
    graph_draw_close(drawing);
}

static void draw_beside(const GraphDrawing *drawing, GraphRect line, JournalWalk walk, GraphFont font, GraphColor color,
                        const char *text)
{
    bool left = walk == JOURNAL_TOP_DOWN;
    GraphPoint at = {left ? line.x - GRAPH_LABEL_GAP - 2 : graph_rect_right(line) + GRAPH_LABEL_GAP + 2,
                     graph_rect_centre(line).y};
    graph_list_text(drawing->list, at, left ? GRAPH_ALIGN_END : GRAPH_ALIGN_START, font, color, text);
}

// A pill where something happens, and plain words where a state is only carried along.
static void draw_cell(const GraphDrawing *drawing, GraphRect line, JournalWalk walk, ResultCell cell)
{
    GraphPartKey key = {.numbers = {GRAPH_PART_CELL, (gint32)line.x, (gint32)line.y, walk, cell.kind, cell.state,
                                    cell.known_safe, cell.hazard}};
    if (cell.kind == RESULT_CELL_UNKNOWN || !graph_list_begin_part(drawing->list, &key))
        return;
    g_autofree char *text = graph_cell_label(drawing->layout, cell);
    if (cell.kind > RESULT_CELL_SAME)
        graph_list_pill(drawing->list, graph_label_rect(drawing->layout, line, walk, text),
                        (GraphPen){.fill = graph_cell_color(cell)}, GRAPH_STATE_FONT,
                        cell.kind == RESULT_CELL_LOST ? GRAPH_COLOR_REMOVED : GRAPH_COLOR_TEXT, text);
    else if (!drawing->layout->fitting.compact)
        draw_beside(drawing, line, walk, GRAPH_SMALL_FONT,
                    cell.state == JOURNAL_STATE_NONE ? GRAPH_COLOR_FAINT : GRAPH_COLOR_MUTED, text);
    graph_list_end_part(drawing->list);
}

// In SVG, the group of one end of a block has every pointer's state there as its title.
static void open_side(const GraphDrawing *drawing, IrBlockId block, ResultSide side)
{
    if (!drawing->ids || drawing->frame.untitled)
        return;
    const Result *result = drawing->layout->result;
    g_autoptr(GString) title = g_string_new(side == RESULT_TOP ? "At the top" : "At the bottom");
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        guint count = result_states_count(drawing->scene->states, walk, block, side);
        g_string_append(title, walk == JOURNAL_TOP_DOWN ? "\ntop-down:" : "\nbottom-up:");
        if (count == 0 || count > MAX_TITLED_POINTERS) {
            g_string_append_printf(title, " %u open", count);
            continue;
        }
        g_autoptr(GArray) table = result_states_table(drawing->scene->states, walk, block, side);
        for (guint i = 0; i < table->len; i++) {
            const ResultTracked *tracked = &g_array_index(table, ResultTracked, i);
            g_autofree char *name = explain_value_label(result, tracked->root);
            g_string_append_printf(title, "%s %s in %s", i > 0 ? "," : "", name,
                                   journal_state_name(tracked->sequence.state));
        }
    }
    graph_draw_open(drawing, side == RESULT_TOP ? "top" : "bottom", block,
                    &(GraphGroup){.classes = "states", .title = title->str});
}

static void close_side(const GraphDrawing *drawing)
{
    if (!drawing->frame.untitled)
        graph_draw_close(drawing);
}

void graph_draw_top_labels(const GraphDrawing *drawing, const GraphNode *node, IrBlockId block)
{
    if (!drawing->layout->has_states || drawing->detail < GRAPH_DETAIL_TEXT)
        return;
    open_side(drawing, block, RESULT_TOP);
    for (JournalWalk walk = 0;
         walk < JOURNAL_N_WALKS && block == node->block && graph_scene_has_ribbons(drawing->scene); walk++) {
        // With no header, the state at the top takes the first line's place if that is free.
        if (!node->headless || graph_rect_is_empty(graph_row_label_rect(drawing->scene, node->first_row, walk)))
            draw_cell(drawing,
                      node->headless ? graph_row_rect(drawing->layout, node->first_row) : graph_header_rect(node), walk,
                      graph_node_cell(drawing->scene, node, walk, RESULT_TOP));
    }
    close_side(drawing);
}

void graph_draw_row_labels(const GraphDrawing *drawing, GraphRowId id, const GraphRowCells *cells)
{
    const GraphScene *scene = drawing->scene;
    const GraphRow *row = graph_row(drawing->layout, id);
    if (!drawing->layout->has_states || drawing->detail < GRAPH_DETAIL_TEXT)
        return;
    const char *fate = graph_fate_label(scene, id);
    if (fate)
        graph_list_pill(drawing->list,
                        graph_label_rect(drawing->layout, graph_row_rect(drawing->layout, id), JOURNAL_BOTTOM_UP, fate),
                        (GraphPen){.fill = graph_fate_color(graph_row_verdict(scene, id)->fate)}, GRAPH_STATE_FONT,
                        GRAPH_COLOR_TEXT, fate);
    // A terminator's states are those at its block's bottom.
    const IrValue *value = ir_value(drawing->layout->result->union_cfg, row->instruction);
    bool at_bottom = ir_is_terminator(value) && row->kind == GRAPH_ROW_LINE;
    if (at_bottom)
        open_side(drawing, value->block, RESULT_BOTTOM);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene); walk++) {
        if (graph_row_names_cell(scene, id, cells->walks[walk]))
            draw_cell(drawing, graph_row_rect(drawing->layout, id), walk, cells->walks[walk]);
    }
    if (at_bottom)
        close_side(drawing);
}

static const char *walk_heading(const GraphLayout *layout, JournalWalk walk)
{
    static const char *const titles[][JOURNAL_N_WALKS] = {{"↓ top-down", "↑ bottom-up"}, {"↓", "↑"}};
    return titles[layout->fitting.initials][walk];
}

double graph_labels_width(const GraphScene *scene, GraphNodeId id, JournalWalk walk)
{
    const GraphLayout *layout = scene->layout;
    const GraphNode *node = graph_node(layout, id);
    double width = 0;
    GRAPH_FOR_ROWS (node, row)
        width = fmax(width, graph_row_label_rect(scene, row, walk).width);
    if (graph_scene_shows_walk(scene, walk) && !node->region) {
        ResultCell top = graph_node_cell(scene, node, walk, RESULT_TOP);
        g_autofree char *name = graph_cell_label(layout, top);
        if (top.kind > RESULT_CELL_SAME)
            width = fmax(width, graph_label_rect(layout, node->rect, walk, name).width);
        if (id == layout->headed)
            width = fmax(width, graph_label_rect(layout, node->rect, walk, walk_heading(layout, walk)).width);
    }
    return width > 0 ? width + GRAPH_LABEL_GAP : 0;
}

// Above the first node. A compact layout has them beside its header, if no state is named there.
static GraphRect headings_rect(const GraphScene *scene)
{
    const GraphNode *node = graph_node(scene->layout, scene->layout->headed);
    bool beside = scene->layout->fitting.compact && !node->headless;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        beside &= graph_node_cell(scene, node, walk, RESULT_TOP).kind <= RESULT_CELL_SAME;
    return (GraphRect){node->rect.x, node->rect.y + GRAPH_PADDING - (beside ? 0 : GRAPH_HEADING_HEIGHT),
                       node->rect.width, GRAPH_HEADING_HEIGHT};
}

GraphRect graph_scene_extent(const GraphScene *scene)
{
    GraphRect extent = scene->layout->bounds;
    if (graph_scene_has_ribbons(scene) && scene->layout->headed != GRAPH_NO_NODE)
        extent = graph_rect_union(extent, headings_rect(scene));
    for (guint i = 0; i < scene->moves->len; i++)
        extent = graph_rect_union(
            extent, graph_rect_grow(graph_curve_bounds(g_array_index(scene->moves, GraphMove, i).curve), 2, 2));
    for (guint i = 0; i < scene->throws->len; i++)
        extent = graph_rect_union(extent, graph_rect_grow(g_array_index(scene->throws, GraphExit, i).bounds, 2, 2));
    return graph_rect_union(extent, graph_parameter_rect(scene));
}

void graph_draw_walk_headings(const GraphDrawing *drawing)
{
    if (!graph_scene_has_ribbons(drawing->scene) || drawing->layout->headed == GRAPH_NO_NODE)
        return;
    GraphRect line = headings_rect(drawing->scene);
    const ExplainSpot *current = &drawing->scene->current;
    for (JournalWalk walk = 0;
         walk < JOURNAL_N_WALKS && graph_rect_intersects(graph_rect_grow(line, line.width, 0), drawing->frame.visible);
         walk++) {
        bool walking = current->walking && current->walk == walk;
        if (graph_scene_shows_walk(drawing->scene, walk))
            draw_beside(drawing, line, walk, walking ? GRAPH_STATE_FONT : GRAPH_SMALL_FONT,
                        walking ? GRAPH_COLOR_TEXT : GRAPH_COLOR_MUTED, walk_heading(drawing->layout, walk));
    }
}

void graph_draw_insertion(GraphList *list, GraphRect rect, JournalWalk walk, bool with_line)
{
    double y = graph_rect_centre(rect).y;
    bool left = walk == JOURNAL_TOP_DOWN;
    double base = left ? rect.x : graph_rect_right(rect);
    GraphPoint tip = {base + (left ? 1.6 : -1.6) * POINTER_SIZE, y};
    if (with_line)
        graph_list_line(list, tip, (GraphPoint){left ? graph_rect_right(rect) : rect.x, y},
                        (GraphPen){.stroke = GRAPH_COLOR_MOVE, .width = 1.3, .dashed = true});
    g_autoptr(GArray) pointer = graph_curve_new((GraphPoint){base, y - POINTER_SIZE});
    graph_curve_line(pointer, tip);
    graph_curve_line(pointer, (GraphPoint){base, y + POINTER_SIZE});
    graph_list_curve(list, pointer, (GraphPen){.fill = GRAPH_COLOR_MOVE});
}

void graph_draw_insertions(const GraphDrawing *drawing)
{
    const GraphScene *scene = drawing->scene;
    for (guint i = 0; i < scene->insertions->len; i++) {
        const GraphInsertion *insertion = &g_array_index(scene->insertions, GraphInsertion, i);
        GraphRect line = graph_row_rect(drawing->layout, insertion->row);
        GraphRect code = graph_code_rect(drawing->layout, line);
        code.y += insertion->below ? code.height : 0;
        code.height = insertion->placed ? code.height : 0;
        graph_draw_open(drawing, "point", (int)i, &(GraphGroup){.classes = "insertion-point"});
        graph_draw_insertion(drawing->list, code, insertion->walk,
                             !insertion->placed || scene->lines[insertion->row].status == GRAPH_ABSENT);
        const char *label = insertion->placed ? graph_insertion_label(scene, insertion->row, insertion->walk) : NULL;
        if (label)
            draw_beside(drawing, line, insertion->walk, GRAPH_STATE_FONT, GRAPH_COLOR_MOVE, label);
        graph_draw_close(drawing);
    }
}
