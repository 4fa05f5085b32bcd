// Draws a node: its box, its header and the states at its top and bottom.
#include "core/explain/text/labels.h"
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum { RADIUS = 7, NAME_INSET = 11 };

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

// Evidence that is folded away with the plumbing has its number beside the fold.
static void draw_folded_badge(const GraphDrawing *drawing, GraphNodeId id, GraphRect fold)
{
    const GraphLayout *layout = drawing->layout;
    const GArray *evidence = drawing->scene->rationale->evidence;
    for (guint i = 0; i < evidence->len; i++) {
        IrValueId instruction = g_array_index(evidence, ResultEvidence, i).instruction;
        if (layout->row_of[instruction] == GRAPH_NO_ROW &&
            layout->node_of[ir_value(layout->result->union_cfg, instruction)->block] == id) {
            graph_list_badge(drawing->list, (GraphPoint){fold.x - 12, graph_rect_centre(fold).y}, 9.5, i + 1);
            return;
        }
    }
}

static void draw_lane_titles(const GraphDrawing *drawing, GraphRect header, GraphEmphasis emphasis)
{
    static const char *const titles[JOURNAL_N_WALKS] = {"↓ top-down", "↑ bottom-up"};
    const ExplainSpot *current = &drawing->scene->current;
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        bool walking = (emphasis & GRAPH_CURRENT) && current->walking && current->walk == walk;
        graph_list_text(drawing->list, graph_rect_centre(graph_chip_rect(header, walk)), GRAPH_ALIGN_MIDDLE,
                        (GraphFont){walking ? GRAPH_SANS_BOLD : GRAPH_SANS, GRAPH_SMALL_FONT.size},
                        walking ? GRAPH_COLOR_TEXT : GRAPH_COLOR_MUTED, titles[walk]);
    }
}

static void draw_header(const GraphDrawing *drawing, GraphNodeId id, bool dimmed)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    GraphEmphasis emphasis = drawing->scene->node_emphasis[id];
    bool region = node->region;
    GraphRect header = node->rect;
    header.height = region ? header.height : GRAPH_HEADER_HEIGHT;
    graph_list_text(drawing->list, (GraphPoint){header.x + NAME_INSET, graph_rect_centre(header).y}, GRAPH_ALIGN_START,
                    GRAPH_NAME_FONT, dimmed || region ? GRAPH_COLOR_MUTED : GRAPH_COLOR_TEXT, node->name);
    if (node->fold_label) {
        GraphRect fold = graph_fold_rect(drawing->layout, node);
        bool holds_selection = (emphasis & GRAPH_SELECTED) &&
                               graph_scene_row(drawing->scene, drawing->scene->view.selection) == GRAPH_NO_ROW;
        GraphPen pen = holds_selection ? GRAPH_SELECTION_PEN : (GraphPen){0};
        pen.fill = GRAPH_COLOR_BLOCK;
        graph_list_pill(drawing->list, fold, pen, GRAPH_SMALL_FONT, GRAPH_COLOR_MUTED, node->fold_label);
        if (emphasis & GRAPH_EVIDENCE)
            draw_folded_badge(drawing, id, fold);
    }
    if (drawing->layout->lanes && !region)
        draw_lane_titles(drawing, header, emphasis);
}

void graph_draw_chip(const GraphDrawing *drawing, GraphRect line, JournalWalk walk, ResultCell cell, bool quiet)
{
    if (cell.kind == RESULT_CELL_UNKNOWN)
        return;
    GraphRect rect = graph_chip_rect(line, walk);
    GraphColor fill = graph_cell_color(cell);
    bool none = fill == GRAPH_COLOR_NONE_FILL;
    if (drawing->detail < GRAPH_DETAIL_TEXT) {
        if (!none)
            graph_list_box(drawing->list, rect, 0, (GraphPen){.fill = fill});
        return;
    }
    bool happens = cell.kind > RESULT_CELL_SAME && !quiet && !none;
    GraphColor color = cell.kind == RESULT_CELL_LOST ? GRAPH_COLOR_REMOVED
                       : none || quiet               ? GRAPH_COLOR_FAINT
                                                     : GRAPH_COLOR_TEXT;
    GraphPen pen = {.fill = quiet ? GRAPH_COLOR_NONE_FILL : fill,
                    .stroke = happens ? GRAPH_COLOR_MUTED : GRAPH_NO_COLOR,
                    .width = 0.9};
    g_autofree char *text = graph_cell_text(cell);
    graph_list_box(drawing->list, rect, 4, pen);
    graph_list_text(drawing->list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, GRAPH_SMALL_FONT, color, text);
}

static double label_room(const GraphDrawing *drawing, const GraphNode *node)
{
    return graph_code_width(drawing->layout, node) - 4 * GRAPH_PADDING;
}

static void draw_side_label(const GraphDrawing *drawing, const GraphNode *node, GraphRect line, const char *label,
                            GraphColor color)
{
    if (drawing->detail < GRAPH_DETAIL_TEXT)
        return;
    double width = graph_code_width(drawing->layout, node);
    g_autofree char *text =
        graph_text_ellipsize(drawing->layout->metrics, GRAPH_POINTER_FONT, label, label_room(drawing, node));
    graph_list_text(drawing->list, (GraphPoint){line.x + width - 2 * GRAPH_PADDING, graph_rect_centre(line).y},
                    GRAPH_ALIGN_END, GRAPH_POINTER_FONT, color, text);
}

static void draw_others(const GraphDrawing *drawing, const GraphNode *node, GraphRect line, const GraphSide *shown)
{
    g_autofree char *label = g_strdup_printf("%u %spointers", shown->n_others, shown->n_roots > 0 ? "more " : "");
    draw_side_label(drawing, node, line, label, GRAPH_COLOR_FAINT);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && drawing->detail == GRAPH_DETAIL_TEXT; walk++) {
        GraphRect rect = graph_chip_rect(line, walk);
        g_autofree char *text = g_strdup_printf("%u open", shown->others[walk]);
        graph_list_box(drawing->list, rect, 4, (GraphPen){.fill = GRAPH_COLOR_NONE_FILL});
        graph_list_text(drawing->list, graph_rect_centre(rect), GRAPH_ALIGN_MIDDLE, GRAPH_SMALL_FONT, GRAPH_COLOR_MUTED,
                        text);
    }
}

static void draw_side(const GraphDrawing *drawing, const GraphNode *node, ResultSide side)
{
    const GraphScene *scene = drawing->scene;
    const Result *result = drawing->layout->result;
    GraphSide shown = graph_scene_side(scene, node, side);
    for (guint i = 0; i < shown.n_roots; i++) {
        GraphRect line = graph_side_rect(node, side, i);
        bool quiet = scene->pointer != IR_NO_VALUE && shown.roots[i] != scene->pointer;
        g_autofree char *name = explain_value_label(result, shown.roots[i]);
        g_autofree char *placed = g_strconcat(name, side == RESULT_TOP ? " at top" : " at bottom", NULL);
        bool fits =
            graph_text_max_width(drawing->layout->metrics, GRAPH_POINTER_FONT, placed) <= label_room(drawing, node);
        draw_side_label(drawing, node, line, fits ? placed : name, quiet ? GRAPH_COLOR_FAINT : GRAPH_COLOR_MUTED);
        for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
            graph_draw_chip(drawing, line, walk,
                            result_states_side(scene->states, walk, node->block, side, shown.roots[i]), quiet);
    }
    if (shown.n_others > 0)
        draw_others(drawing, node, graph_side_rect(node, side, shown.n_roots), &shown);
    else if (shown.n_roots == 0 && side == RESULT_TOP &&
             result_states_known(scene->states, JOURNAL_BOTTOM_UP, node->block, side))
        draw_side_label(drawing, node, graph_side_rect(node, side, 0), "nothing open at top", GRAPH_COLOR_FAINT);
}

static void draw_contents(const GraphDrawing *drawing, const GraphNode *node)
{
    // One block may be far taller than the screen.
    double top = graph_row_rect(drawing->layout, node->first_row).y;
    double first = fmax(0, floor((drawing->frame.visible.y - top) / GRAPH_ROW_HEIGHT));
    double end = fmin(node->n_rows, ceil((graph_rect_bottom(drawing->frame.visible) - top) / GRAPH_ROW_HEIGHT));
    for (ResultSide side = 0; side < RESULT_N_SIDES; side++) {
        if (node->side_lines[side] == 0)
            continue;
        graph_draw_open(drawing, side == RESULT_TOP ? "top" : "bottom", node->block,
                        &(GraphGroup){.classes = "states"});
        draw_side(drawing, node, side);
        graph_draw_close(drawing);
    }
    for (int index = (int)first; index < (int)end; index++)
        graph_draw_row(drawing, node->first_row + index);
}

static void draw_outline(const GraphDrawing *drawing, const GraphNode *node, GraphEmphasis emphasis)
{
    GraphColor color = emphasis & GRAPH_CURRENT                      ? GRAPH_COLOR_CURRENT
                       : emphasis & GRAPH_HAS_FINDING                ? GRAPH_COLOR_REMOVED
                       : emphasis & (GRAPH_SELECTED | GRAPH_PARTNER) ? GRAPH_COLOR_ACCENT
                                                                     : GRAPH_COLOR_BORDER;
    double least = color == GRAPH_COLOR_BORDER ? 0 : 1.5 / drawing->frame.zoom;
    graph_list_box(drawing->list, graph_rect_grow(node->rect, least, least), 0, (GraphPen){.fill = color});
}

static void draw_box(const GraphDrawing *drawing, const GraphNode *node, GraphEmphasis emphasis, bool dimmed)
{
    bool region = node->region;
    bool is_current = emphasis & GRAPH_CURRENT;
    GraphColor header = is_current ? GRAPH_COLOR_CURRENT_FILL : GRAPH_COLOR_HEADER;
    GraphColor border = is_current ? GRAPH_COLOR_CURRENT : dimmed && !region ? GRAPH_COLOR_RULE : GRAPH_COLOR_BORDER;
    if (drawing->detail < GRAPH_DETAIL_TEXT) {
        double line = 0.9 / drawing->frame.zoom;
        GraphRect body = {node->rect.x, node->rect.y + GRAPH_HEADER_HEIGHT, node->rect.width,
                          node->rect.height - GRAPH_HEADER_HEIGHT};
        graph_list_box(drawing->list, graph_rect_grow(node->rect, line, line), 0,
                       (GraphPen){.fill = is_current ? border : GRAPH_COLOR_BORDER});
        graph_list_box(drawing->list, node->rect, 0, (GraphPen){.fill = header});
        graph_list_box(drawing->list, body, 0, (GraphPen){.fill = GRAPH_COLOR_BLOCK});
        return;
    }
    graph_list_box(drawing->list, node->rect, RADIUS, (GraphPen){.fill = region ? header : GRAPH_COLOR_BLOCK});
    if (!region)
        draw_header_fill(drawing->list, node->rect, header);
    graph_list_box(drawing->list, node->rect, RADIUS,
                   (GraphPen){.stroke = border, .width = is_current ? 2 : 1.2, .dashed = region});
}

void graph_draw_node(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    GraphEmphasis emphasis = drawing->scene->node_emphasis[id];
    if (drawing->detail == GRAPH_DETAIL_OUTLINE) {
        draw_outline(drawing, node, emphasis);
        return;
    }
    bool dimmed = drawing->scene->has_path && emphasis == 0;
    graph_draw_open(drawing, "block", node->block, &(GraphGroup){.classes = node->region ? "block fold" : "block"});
    draw_box(drawing, node, emphasis, dimmed);
    if (drawing->detail == GRAPH_DETAIL_TEXT)
        draw_header(drawing, id, dimmed);
    if (node->n_rows > 0)
        draw_contents(drawing, node);
    graph_draw_close(drawing);
}
