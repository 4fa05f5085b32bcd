// Draws a node: its box, its header and its blocks.
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum { RADIUS = 7, NAME_INSET = 9, TAG_GAP = 8, RIBBON_OVERSCAN = 9, BADGE_STEP = 24 };

static void draw_header_fill(GraphList *list, GraphRect rect, GraphColor color)
{
    double right = graph_rect_right(rect);
    g_autoptr(GArray) outline = graph_curve_new((GraphPoint){rect.x, rect.y + GRAPH_HEADER_HEIGHT});
    graph_curve_line(outline, (GraphPoint){rect.x, rect.y + RADIUS});
    graph_curve_round_corner(outline, (GraphPoint){rect.x, rect.y}, (GraphPoint){rect.x + RADIUS, rect.y});
    graph_curve_line(outline, (GraphPoint){right - RADIUS, rect.y});
    graph_curve_round_corner(outline, (GraphPoint){right, rect.y}, (GraphPoint){right, rect.y + RADIUS});
    graph_curve_line(outline, (GraphPoint){right, rect.y + GRAPH_HEADER_HEIGHT});
    graph_list_curve(list, outline, (GraphPen){.fill = color});
}

// Evidence that is folded away with the plumbing has its number at the right of `room`, and takes that much of it.
static void draw_folded_badge(const GraphDrawing *drawing, GraphNodeId id, GraphRect *room)
{
    const GraphLayout *layout = drawing->layout;
    const GArray *evidence = drawing->scene->rationale->evidence;
    for (guint i = 0; i < evidence->len; i++) {
        IrValueId instruction = g_array_index(evidence, ResultEvidence, i).instruction;
        if (layout->row_of[instruction] == GRAPH_NO_ROW &&
            layout->node_of[ir_value(layout->result->union_cfg, instruction)->block] == id) {
            graph_list_badge(drawing->list,
                             (GraphPoint){graph_rect_right(*room) - BADGE_STEP / 2.0, graph_rect_centre(*room).y}, 9.5,
                             i + 1);
            room->width -= BADGE_STEP;
            return;
        }
    }
}

static void draw_header(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphLayout *layout = drawing->layout;
    const GraphNode *node = graph_node(layout, id);
    GraphEmphasis emphasis = drawing->scene->node_emphasis[id];
    GraphRect header = graph_code_rect(layout, graph_header_rect(node));
    GraphPoint at = {header.x + NAME_INSET, graph_rect_centre(header).y};
    graph_list_text(drawing->list, at, GRAPH_ALIGN_START, GRAPH_NAME_FONT,
                    graph_node_recedes(drawing->scene, id) ? GRAPH_COLOR_FAINT : GRAPH_COLOR_MUTED, node->name);
    at.x += fmax(graph_text_width(layout->metrics, GRAPH_NAME_FONT, node->name) + TAG_GAP,
                 graph_text_max_width(layout->metrics, GRAPH_NAME_FONT, node->name) + 2);
    if (node->role_label) {
        bool loop = node->role.loop_header || (node->role.in_loop && node->role.path == IR_PATH_NORMAL);
        graph_list_text(drawing->list, at, GRAPH_ALIGN_START, loop ? GRAPH_STATE_FONT : GRAPH_SMALL_FONT,
                        loop ? GRAPH_COLOR_LOOP : GRAPH_COLOR_FAINT, node->role_label);
        at.x += graph_tag_width(layout, node->role_label);
    }
    if (node->in_stub_label) {
        GraphRect pill = {at.x, at.y - GRAPH_TAG_HEIGHT / 2.0, graph_tag_width(layout, node->in_stub_label),
                          GRAPH_TAG_HEIGHT};
        graph_list_pill(drawing->list, pill, (GraphPen){.fill = GRAPH_COLOR_HEADER}, GRAPH_SMALL_FONT,
                        GRAPH_COLOR_MUTED, node->in_stub_label);
        at.x += pill.width;
    }
    GraphRect room = {at.x, header.y, graph_rect_right(header) - GRAPH_PADDING - at.x, header.height};
    if (node->fold_label) {
        GraphRect fold = graph_fold_rect(layout, node);
        bool holds_selection = (emphasis & GRAPH_SELECTED) &&
                               graph_scene_row(drawing->scene, drawing->scene->view.selection) == GRAPH_NO_ROW;
        if (holds_selection)
            graph_list_box(drawing->list, fold, fold.height / 2, GRAPH_SELECTION_PEN);
        graph_list_text(drawing->list, graph_rect_centre(fold), GRAPH_ALIGN_MIDDLE, GRAPH_SMALL_FONT, GRAPH_COLOR_FAINT,
                        node->fold_label);
        room.width -= fold.width;
    }
    if (emphasis & GRAPH_EVIDENCE)
        draw_folded_badge(drawing, id, &room);
    if (drawing->scene->life)
        graph_draw_life_signs(drawing, drawing->scene->folded_life[id], room);
}

// Where a chain passes from one block to the next, a faint line stands for the invoke's normal edge.
static void draw_normal_edge(const GraphDrawing *drawing, IrBlockId block, GraphRowId below)
{
    IrEdgeId edge = ir_block(drawing->layout->result->union_cfg, block)->first_incoming;
    GraphRect code =
        graph_rect_grow(graph_code_rect(drawing->layout, graph_row_rect(drawing->layout, below)), -GRAPH_PADDING, 0);
    bool on_path = drawing->scene->cfg_edge_emphasis[edge] & GRAPH_ON_PATH;
    graph_draw_open(drawing, "edge", edge, &(GraphGroup){.classes = on_path ? "edge witness" : "edge"});
    graph_list_line(drawing->list, (GraphPoint){code.x, code.y}, (GraphPoint){graph_rect_right(code), code.y},
                    (GraphPen){.stroke = GRAPH_COLOR_RULE, .width = 0.6});
    graph_draw_close(drawing);
}

// Rows of one node, counted from its first.
typedef struct {
    int first;
    int end;
} Rows;

// One block may be far taller than the screen.
static Rows visible_rows(const GraphDrawing *drawing, const GraphNode *node)
{
    double top = graph_rect_bottom(graph_header_rect(node));
    return (Rows){(int)fmax(0, floor((drawing->frame.visible.y - top) / GRAPH_ROW_HEIGHT)),
                  (int)fmin(node->n_rows, ceil((graph_rect_bottom(drawing->frame.visible) - top) / GRAPH_ROW_HEIGHT))};
}

// Ribbons begin out of sight, and on a grid, so that their patterns stay still during a drag.
static Rows rows_of_ribbons(const GraphNode *node, Rows visible)
{
    return (Rows){MAX(visible.first / RIBBON_OVERSCAN - 1, 0) * RIBBON_OVERSCAN,
                  MIN(MAX(visible.end, 0) + RIBBON_OVERSCAN, (int)node->n_rows)};
}

// By the node's rows, or NULL if there are no ribbons.
static GraphRowCells *find_cells(const GraphScene *scene, const GraphNode *node, Rows rows)
{
    GraphRowCells *cells = graph_scene_has_ribbons(scene) ? g_new(GraphRowCells, node->n_rows) : NULL;
    for (int i = rows.first; cells && i < rows.end; i++)
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
            cells[i].walks[walk] = graph_row_cell(scene, node->first_row + i, walk);
    return cells;
}

static void draw_contents(const GraphDrawing *drawing, const GraphNode *node, Rows visible, const GraphRowCells *cells)
{
    const GraphLayout *layout = drawing->layout;
    Rows ribbons = rows_of_ribbons(node, visible);
    graph_draw_ribbons(drawing, node, node->first_row + ribbons.first, node->first_row + ribbons.end, cells);
    graph_draw_top_labels(drawing, node, node->block);
    IrBlockId block = node->block;
    for (GraphRowId id = node->first_row + visible.first; id < node->first_row + visible.end; id++) {
        IrBlockId here = ir_value(layout->result->union_cfg, graph_row(layout, id)->instruction)->block;
        if (here != block && drawing->detail == GRAPH_DETAIL_TEXT) {
            graph_draw_close(drawing);
            graph_draw_open(drawing, "block", here, &(GraphGroup){.classes = "block chained"});
            if (!graph_is_excerpt(layout) &&
                ir_value(layout->result->union_cfg, graph_row(layout, id - 1)->instruction)->block != here)
                draw_normal_edge(drawing, here, id);
            graph_draw_top_labels(drawing, node, here);
        }
        block = here;
        if (graph_row(layout, id)->after_gap) {
            GraphRect code = graph_code_rect(layout, graph_row_rect(layout, id));
            graph_list_line(drawing->list, (GraphPoint){code.x + GRAPH_PADDING, code.y},
                            (GraphPoint){graph_rect_right(code) - GRAPH_PADDING, code.y},
                            (GraphPen){.stroke = GRAPH_COLOR_BORDER, .width = 1, .dashed = true});
        }
        graph_draw_row(drawing, id, cells ? &cells[id - node->first_row] : NULL);
    }
}

static GraphColor outline_color(const GraphScene *scene, GraphNodeId id)
{
    GraphEmphasis emphasis = scene->node_emphasis[id];
    if (emphasis & (GRAPH_CURRENT | GRAPH_HAS_FINDING))
        return emphasis & GRAPH_CURRENT ? GRAPH_COLOR_CURRENT : GRAPH_COLOR_REMOVED;
    if (emphasis & (GRAPH_SELECTED | GRAPH_PARTNER | GRAPH_IN_LIFE))
        return GRAPH_COLOR_ACCENT;
    GRAPH_FOR_ROWS (graph_node(scene->layout, id), row) {
        if (scene->view.selection == IR_NO_VALUE && scene->lines[row].status > GRAPH_PRESENT)
            return graph_line_style(scene, row)->color;
    }
    return graph_node_recedes(scene, id) ? GRAPH_COLOR_RULE : GRAPH_COLOR_BORDER;
}

static void draw_outline(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    GraphColor color = outline_color(drawing->scene, id);
    double least = color == GRAPH_COLOR_BORDER || color == GRAPH_COLOR_RULE ? 0 : 1.5 / drawing->frame.zoom;
    graph_list_box(drawing->list, graph_rect_grow(node->rect, least, least), 0, (GraphPen){.fill = color});
}

static void draw_box(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    GraphEmphasis emphasis = drawing->scene->node_emphasis[id];
    bool is_current = emphasis & GRAPH_CURRENT;
    bool recedes = graph_node_recedes(drawing->scene, id);
    bool dimmed = recedes || (drawing->scene->has_path && emphasis == 0 && !node->region);
    dimmed &= !drawing->layout->fitting.compact;
    GraphColor header = is_current                       ? GRAPH_COLOR_CURRENT_FILL
                        : node->role.in_loop && !recedes ? GRAPH_COLOR_LOOP_FILL
                                                         : GRAPH_NO_COLOR;
    GraphColor border = is_current ? GRAPH_COLOR_CURRENT : dimmed ? GRAPH_COLOR_RULE : GRAPH_COLOR_BORDER;
    GraphColor fill = recedes ? GRAPH_COLOR_BACKGROUND : GRAPH_COLOR_BLOCK;
    if (node->region)
        fill = is_current ? header : recedes ? fill : GRAPH_COLOR_NONE_FILL;
    if (drawing->detail < GRAPH_DETAIL_TEXT) {
        double line = 0.9 / drawing->frame.zoom;
        graph_list_box(drawing->list, graph_rect_grow(node->rect, line, line), 0,
                       (GraphPen){.fill = is_current || recedes ? border : GRAPH_COLOR_BORDER});
        graph_list_box(drawing->list, node->rect, 0, (GraphPen){.fill = fill});
        if (header)
            graph_list_box(drawing->list, graph_header_rect(node), 0, (GraphPen){.fill = header});
        return;
    }
    graph_list_box(drawing->list, node->rect, RADIUS, (GraphPen){.fill = fill});
    if (header && !node->region && !node->headless)
        draw_header_fill(drawing->list, node->rect, header);
    graph_list_box(
        drawing->list, node->rect, RADIUS,
        (GraphPen){.stroke = border,
                   .width = is_current ? 2 : 1.2,
                   .dashed = node->region || recedes || (node->headless && node->role.path != IR_PATH_NORMAL)});
}

static GraphPartKey box_key(const GraphScene *scene, GraphNodeId id)
{
    GraphEmphasis emphasis = scene->node_emphasis[id];
    return (GraphPartKey){.numbers = {GRAPH_PART_BOX, id, emphasis, scene->has_path && emphasis == 0,
                                      emphasis & (GRAPH_SELECTED | GRAPH_EVIDENCE) ? scene->view.selection : 0,
                                      graph_draws_life(scene) ? scene->folded_life[id] : 0}};
}

// Opens the node's group.
static void draw_box_and_header(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    GraphPartKey key = box_key(drawing->scene, id);
    if (!graph_list_begin_part(drawing->list, &key))
        return;
    g_autofree char *classes = g_strconcat("block", node->region ? " fold" : "", node->role.in_loop ? " loop" : "",
                                           node->role.path != IR_PATH_NORMAL ? " cold" : "",
                                           drawing->scene->node_emphasis[id] & GRAPH_CURRENT ? " entered" : "", NULL);
    graph_draw_open(drawing, "block", node->block, &(GraphGroup){.classes = classes});
    draw_box(drawing, id);
    if (drawing->detail == GRAPH_DETAIL_TEXT && !node->headless)
        draw_header(drawing, id);
    graph_list_end_part(drawing->list);
}

static guint64 pack_cell(ResultCell cell)
{
    return cell.kind | cell.state << 3 | cell.known_safe << 6 | cell.hazard << 7;
}

// Most views leave most nodes as an earlier one had them. The key is that of the box, with all that the rows show.
static bool begin_node(const GraphDrawing *drawing, GraphNodeId id, Rows visible, const GraphRowCells *cells)
{
    if (!drawing->list->parts)
        return true;
    const GraphScene *scene = drawing->scene;
    const GraphNode *node = graph_node(drawing->layout, id);
    // The labels of a node without a header also depend on the insertion points.
    g_assert(!node->headless);
    g_autofree guint64 *more = g_new(guint64, 1 + 2 * (gsize)node->n_rows);
    GraphPartKey key = box_key(scene, id);
    key.numbers[0] = GRAPH_PART_NODE;
    key.more = more;
    bool has_life = false;
    for (int i = visible.first; i < visible.end; i++) {
        const GraphLine *line = &scene->lines[node->first_row + i];
        guint64 states = cells ? pack_cell(cells[i].walks[0]) | pack_cell(cells[i].walks[1]) << 8 : 0;
        more[key.n_more++] = (guintptr)line->text;
        more[key.n_more++] =
            (guint64)line->instruction << 36 | states << 20 | line->life << 12 | line->emphasis << 4 | line->status;
        has_life |= line->life != 0;
    }
    guint64 ends = 0;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && graph_scene_has_ribbons(scene); walk++)
        ends = ends << 16 | pack_cell(graph_node_cell(scene, node, walk, RESULT_TOP)) << 8 |
               pack_cell(graph_node_cell(scene, node, walk, RESULT_BOTTOM));
    more[key.n_more++] = ends;
    key.numbers[6] = has_life ? scene->life->root : 0;
    key.numbers[7] = graph_scene_has_ribbons(scene) | (graph_scene_shows_reasons(scene) || scene->life) << 1 |
                     (!scene->view.hide_reasons && scene->view.to.moment == RESULT_AT_OUTPUT) << 2 |
                     (has_life && graph_draws_life(scene)) << 3;
    // The selection's path may leave a chain at any of its invokes.
    key.numbers[8] = node->n_blocks > 1 && (scene->node_emphasis[id] & GRAPH_ON_PATH) ? scene->view.selection : 0;
    return graph_list_begin_part(drawing->list, &key);
}

void graph_draw_node(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    if (drawing->detail == GRAPH_DETAIL_OUTLINE) {
        draw_outline(drawing, id);
        return;
    }
    Rows visible = node->region ? (Rows){0} : visible_rows(drawing, node);
    g_autofree GraphRowCells *cells =
        node->region ? NULL : find_cells(drawing->scene, node, rows_of_ribbons(node, visible));
    if (!begin_node(drawing, id, visible, cells))
        return;
    draw_box_and_header(drawing, id);
    if (node->region)
        graph_draw_ribbons(drawing, node, node->first_row, node->first_row, NULL);
    else
        draw_contents(drawing, node, visible, cells);
    graph_draw_close(drawing);
    graph_list_end_part(drawing->list);
}
