// Draws a scene: links, then nodes, then moves, and only what is in sight.
#include "core/graph/scene/draw.h"

#include "core/graph/curve.h"

#include <math.h>

#define TEXT_ZOOM 0.3
#define BARS_ZOOM 0.09

// A summary takes time in proportion to its function, so calls times values bounds the time for all of them.
enum { MAX_SUMMARY_WORK = 4000000, EDGE_BADGE_RADIUS = 9 };

char *graph_put_numbered(char *at, const char *text, int number)
{
    char *end = g_stpcpy(at, text) + 1;
    for (int rest = number; rest >= 10; rest /= 10)
        end++;
    *end = '\0';
    at = end;
    do
        *--at = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return end;
}

void graph_draw_open(const GraphDrawing *drawing, const char *kind, int number, const GraphGroup *group)
{
    if (!drawing->ids)
        return;
    char id[64];
    graph_put_numbered(g_stpcpy(g_stpcpy(id, drawing->ids), kind), "-", number);
    GraphGroup named = *group;
    named.id = id;
    graph_list_open(drawing->list, &named);
}

void graph_draw_close(const GraphDrawing *drawing)
{
    if (drawing->ids)
        graph_list_close(drawing->list);
}

static bool edge_recedes(const GraphScene *scene, const GraphEdge *edge)
{
    return graph_node_recedes(scene, edge->from) || graph_node_recedes(scene, edge->to) ||
           ir_edge(scene->layout->result->union_cfg, edge->cfg_edge)->kind == IR_EDGE_UNWIND;
}

static GraphPen edge_pen(const GraphDrawing *drawing, const GraphEdge *edge, GraphEmphasis emphasis)
{
    GraphPen pen = {.stroke = drawing->scene->has_path ? GRAPH_COLOR_BORDER : GRAPH_COLOR_EDGE, .width = 1.4};
    if (edge_recedes(drawing->scene, edge) && emphasis == 0)
        pen = (GraphPen){.stroke = drawing->layout->fitting.compact ? GRAPH_COLOR_BORDER : GRAPH_COLOR_RULE,
                         .width = 1.1};
    else if (edge->back)
        pen = (GraphPen){.stroke = GRAPH_COLOR_LOOP, .width = 1.8};
    else if (emphasis & GRAPH_EVIDENCE)
        pen = (GraphPen){.stroke = GRAPH_COLOR_ACCENT, .width = 1.6};
    if (emphasis & GRAPH_ON_PATH)
        pen = GRAPH_PATH_PEN;
    if (emphasis & GRAPH_CURRENT)
        pen = (GraphPen){.stroke = GRAPH_COLOR_CURRENT, .width = 3.4};
    pen.dashed = edge->indirect;
    if (drawing->detail < GRAPH_DETAIL_TEXT)
        pen.width = fmax(pen.width, 0.8 / drawing->frame.zoom);
    return pen;
}

static void draw_edge(const GraphDrawing *drawing, GraphEdgeId id)
{
    const GraphEdge *edge = graph_edge(drawing->layout, id);
    GraphEmphasis emphasis = drawing->scene->edge_emphasis[id];
    GraphPen pen = edge_pen(drawing, edge, emphasis);
    if (drawing->detail < GRAPH_DETAIL_TEXT) {
        if (!edge->stub && edge->bounds.height * drawing->frame.zoom > 2)
            graph_list_curve(drawing->list, edge->curve, pen);
        return;
    }
    GraphPartKey key = {.numbers = {GRAPH_PART_EDGE, id, emphasis, pen.stroke, (gint32)(pen.width * 10)}};
    if (!graph_list_begin_part(drawing->list, &key))
        return;
    g_autofree char *classes =
        g_strconcat("edge", edge->stub ? " stub" : "", edge->back ? " back" : "", edge->indirect ? " indirect" : "",
                    emphasis & GRAPH_ON_PATH ? " witness" : "", NULL);
    graph_draw_open(drawing, edge->indirect ? "path" : "edge", edge->indirect ? (int)id : (int)edge->cfg_edge,
                    &(GraphGroup){.classes = classes});
    graph_list_arrow(drawing->list, edge->curve, pen);
    graph_draw_close(drawing);
    graph_list_end_part(drawing->list);
}

static bool is_drawn_whole(const GraphScene *scene, IrEdgeId edge)
{
    for (guint i = 0; i < scene->throws->len; i++) {
        if (g_array_index(scene->throws, GraphExit, i).cfg_edge == edge)
            return true;
    }
    return false;
}

static void draw_throw(const GraphDrawing *drawing, const GraphExit *exit, bool whole)
{
    GraphEmphasis emphasis = drawing->scene->cfg_edge_emphasis[exit->cfg_edge];
    GraphEdge edge = {.cfg_edge = exit->cfg_edge};
    g_autofree char *classes =
        g_strconcat("edge throw", whole ? "" : " stub", emphasis & GRAPH_ON_PATH ? " witness" : "", NULL);
    graph_draw_open(drawing, "edge", exit->cfg_edge, &(GraphGroup){.classes = classes});
    graph_list_arrow(drawing->list, exit->curve, emphasis ? edge_pen(drawing, &edge, emphasis) : GRAPH_THROW_PEN);
    graph_draw_close(drawing);
}

// An exit has the id of its edge in the CFG, unless the edge that it joins has taken that.
static void draw_joining_exit(const GraphDrawing *drawing, const GraphExit *exit, const GraphEdge *edge)
{
    GraphEmphasis emphasis = drawing->scene->cfg_edge_emphasis[exit->cfg_edge];
    graph_draw_open(drawing, edge->cfg_edge == exit->cfg_edge ? "exit" : "edge", exit->cfg_edge,
                    &(GraphGroup){.classes = emphasis & GRAPH_ON_PATH ? "edge witness" : "edge"});
    graph_list_curve(drawing->list, exit->curve, edge_pen(drawing, edge, emphasis));
    graph_draw_close(drawing);
}

static void draw_exit(const GraphDrawing *drawing, const GraphExit *exit)
{
    const GraphScene *scene = drawing->scene;
    if (graph_is_short_throw(drawing->layout, exit->cfg_edge)) {
        if (drawing->detail == GRAPH_DETAIL_TEXT && !is_drawn_whole(scene, exit->cfg_edge))
            draw_throw(drawing, exit, false);
        return;
    }
    const GraphEdge *edge = graph_edge(drawing->layout, drawing->layout->edge_of[exit->cfg_edge]);
    GraphPartKey key = {.numbers = {GRAPH_PART_EXIT, exit->cfg_edge, scene->cfg_edge_emphasis[exit->cfg_edge],
                                    scene->has_path, edge_recedes(scene, edge)}};
    if (graph_list_begin_part(drawing->list, &key)) {
        draw_joining_exit(drawing, exit, edge);
        graph_list_end_part(drawing->list);
    }
}

static void draw_label(const GraphDrawing *drawing, GraphEdgeId id)
{
    const GraphEdge *edge = graph_edge(drawing->layout, id);
    bool marked = drawing->scene->edge_emphasis[id] & (GRAPH_ON_PATH | GRAPH_EVIDENCE);
    bool recedes = edge_recedes(drawing->scene, edge);
    GraphPartKey key = {.numbers = {GRAPH_PART_EDGE_LABEL, id, marked, recedes}};
    if (!graph_list_begin_part(drawing->list, &key))
        return;
    GraphPen pen = {.fill = edge->stub ? GRAPH_COLOR_HEADER : GRAPH_COLOR_BACKGROUND,
                    .stroke = marked ? GRAPH_COLOR_ACCENT : GRAPH_NO_COLOR,
                    .width = 1};
    graph_list_pill(drawing->list, edge->label_rect, pen, GRAPH_SMALL_FONT,
                    marked                   ? GRAPH_COLOR_ACCENT
                    : recedes && !edge->stub ? GRAPH_COLOR_FAINT
                                             : GRAPH_COLOR_MUTED,
                    edge->label);
    graph_list_end_part(drawing->list);
}

// An edge that is evidence repeats the number of its terminator, to say which way out is meant.
static void draw_edge_badge(const GraphDrawing *drawing, GraphEdgeId id)
{
    const GraphEdge *edge = graph_edge(drawing->layout, id);
    const GArray *evidence = drawing->scene->rationale->evidence;
    GraphPoint centre = {graph_rect_right(edge->label_rect) + EDGE_BADGE_RADIUS, graph_rect_centre(edge->label_rect).y};
    if (edge->back && edge->label && g_array_index(edge->curve, GraphPoint, 0).x > edge->label_rect.x && !edge->stub)
        centre.x = edge->label_rect.x - EDGE_BADGE_RADIUS;
    if (!edge->label)
        centre = graph_curve_at(&g_array_index(edge->curve, GraphPoint, edge->curve->len - 4), 0.4);
    for (guint i = 0; i < evidence->len; i++) {
        IrEdgeId cfg_edge = g_array_index(evidence, ResultEvidence, i).edge;
        if (cfg_edge != IR_NO_EDGE && drawing->layout->edge_of[cfg_edge] == id) {
            graph_list_badge(drawing->list, centre, EDGE_BADGE_RADIUS, i + 1);
            return;
        }
    }
}

static bool is_visible(const GraphDrawing *drawing, GraphRect rect)
{
    return graph_rect_intersects(graph_rect_grow(rect, 2 * EDGE_BADGE_RADIUS, 2), drawing->frame.visible);
}

// Emphasised links go over the others, and labels over both.
static void draw_edges(const GraphDrawing *drawing)
{
    const GraphLayout *layout = drawing->layout;
    const GraphEmphasis *emphasis = drawing->scene->edge_emphasis;
    for (int layer = 0; layer < 2; layer++) {
        GRAPH_FOR_EDGES (layout, id) {
            if ((emphasis[id] != 0) == layer && is_visible(drawing, graph_edge(layout, id)->bounds))
                draw_edge(drawing, id);
        }
        for (guint i = 0; i < layout->exits->len && drawing->detail > GRAPH_DETAIL_OUTLINE; i++) {
            const GraphExit *exit = &g_array_index(layout->exits, GraphExit, i);
            if ((drawing->scene->cfg_edge_emphasis[exit->cfg_edge] != 0) == layer && is_visible(drawing, exit->bounds))
                draw_exit(drawing, exit);
        }
    }
    for (guint i = 0; i < drawing->scene->throws->len; i++)
        draw_throw(drawing, &g_array_index(drawing->scene->throws, GraphExit, i), true);
    if (drawing->detail < GRAPH_DETAIL_TEXT)
        return;
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        if (edge->label && is_visible(drawing, edge->label_rect))
            draw_label(drawing, id);
        if (emphasis[id] & GRAPH_EVIDENCE)
            draw_edge_badge(drawing, id);
    }
}

static void draw_nodes(const GraphDrawing *drawing)
{
    GRAPH_FOR_NODES (drawing->layout, id) {
        const GraphNode *node = graph_node(drawing->layout, id);
        if (is_visible(
                drawing,
                graph_rect_grow(node->rect, fmax(node->label_space[GRAPH_LEFT], node->label_space[GRAPH_RIGHT]), 0)))
            graph_draw_node(drawing, id);
    }
}

static void draw_moves(const GraphDrawing *drawing)
{
    const GArray *moves = drawing->scene->moves;
    for (guint i = 0; i < moves->len && drawing->detail > GRAPH_DETAIL_OUTLINE; i++) {
        graph_draw_open(drawing, "move", (int)i, &(GraphGroup){.classes = "move"});
        graph_list_arrow(drawing->list, g_array_index(moves, GraphMove, i).curve, GRAPH_MOVE_PEN);
        graph_draw_close(drawing);
    }
}

static void draw_transitions(const GraphDrawing *drawing)
{
    double left = 1 - drawing->frame.progress;
    for (guint i = 0; i < drawing->transitions->len; i++) {
        const GraphMove *transition = &g_array_index(drawing->transitions, GraphMove, i);
        GraphRect from = graph_row_rect(drawing->layout, transition->from);
        GraphRect to = graph_row_rect(drawing->layout, transition->to);
        if (is_visible(drawing, graph_rect_union(from, to)))
            graph_draw_code(drawing, transition->to, (GraphPoint){(from.x - to.x) * left, (from.y - to.y) * left});
    }
}

void graph_scene_draw(const GraphScene *scene, GraphList *list, const GraphFrame *frame, const char *ids)
{
    const Result *result = scene->layout->result;
    bool animating =
        frame->previous && frame->previous->layout == scene->layout && frame->progress < 1 && frame->zoom >= TEXT_ZOOM;
    g_autoptr(GArray) transitions = animating ? graph_find_transitions(scene, frame->previous) : NULL;
    GraphDrawing drawing = {
        .scene = scene,
        .layout = scene->layout,
        .list = list,
        .frame = *frame,
        .detail = frame->zoom >= TEXT_ZOOM   ? GRAPH_DETAIL_TEXT
                  : frame->zoom >= BARS_ZOOM ? GRAPH_DETAIL_BARS
                                             : GRAPH_DETAIL_OUTLINE,
        .ids = ids,
        .brief = (gint64)result_n_verdicts(result) * result->union_cfg->values->len > MAX_SUMMARY_WORK,
        .transitions = transitions,
    };
    draw_edges(&drawing);
    draw_nodes(&drawing);
    if (drawing.detail == GRAPH_DETAIL_TEXT) {
        graph_draw_walk_headings(&drawing);
        graph_draw_parameter(&drawing);
        graph_draw_insertions(&drawing);
    }
    draw_moves(&drawing);
    if (transitions)
        draw_transitions(&drawing);
}

void graph_scene_paint(const GraphScene *scene, GraphPainter *painter, cairo_t *cr, const GraphFrame *frame)
{
    g_autoptr(GraphList) list = graph_list_new();
    graph_scene_draw(scene, list, frame, NULL);
    graph_painter_paint(painter, cr, list, scene->view.theme);
}
