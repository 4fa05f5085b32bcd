// Draws a scene: links, then nodes, then moves, and only what is in sight.
#include "core/graph/scene/draw.h"

#include "core/graph/curve.h"

#include <math.h>

#define TEXT_ZOOM 0.3
#define BARS_ZOOM 0.09

// A summary takes time in proportion to its function, so calls times values bounds the time for all of them.
enum { MOST_SUMMARY_WORK = 4000000, EDGE_BADGE_RADIUS = 9 };

void graph_draw_open(const GraphDrawing *drawing, const char *kind, int number, const GraphGroup *group)
{
    if (!drawing->ids)
        return;
    g_autofree char *id = g_strdup_printf("%s%s-%d", drawing->ids, kind, number);
    GraphGroup named = *group;
    named.id = id;
    graph_list_open(drawing->list, &named);
}

void graph_draw_close(const GraphDrawing *drawing)
{
    if (drawing->ids)
        graph_list_close(drawing->list);
}

static GraphPen link_pen(const GraphDrawing *drawing, GraphEmphasis emphasis)
{
    GraphPen pen = {.stroke = drawing->scene->has_path ? GRAPH_INK_BORDER : GRAPH_INK_EDGE, .width = 1.4};
    if (emphasis & GRAPH_ON_PATH)
        pen = GRAPH_PATH_PEN;
    if (emphasis & GRAPH_AT_SPOT)
        pen = (GraphPen){.stroke = GRAPH_INK_SPOT, .width = 3.4};
    if (drawing->detail < GRAPH_DETAIL_TEXT)
        pen.width = fmax(pen.width, 0.8 / drawing->frame.zoom);
    return pen;
}

static void draw_link(const GraphDrawing *drawing, GraphLinkId id)
{
    const GraphLink *link = graph_link(drawing->layout, id);
    GraphEmphasis emphasis = drawing->scene->link_emphasis[id];
    GraphPen pen = link_pen(drawing, emphasis);
    if (drawing->detail < GRAPH_DETAIL_TEXT) {
        if (!link->stub && link->bounds.height * drawing->frame.zoom > 2)
            graph_list_curve(drawing->list, link->curve, pen);
        return;
    }
    g_autofree char *classes = g_strconcat("edge", link->stub ? " stub" : "", link->back ? " back" : "",
                                           emphasis & GRAPH_ON_PATH ? " witness" : "", NULL);
    graph_draw_open(drawing, "edge", link->edge, &(GraphGroup){.classes = classes});
    graph_list_arrow(drawing->list, link->curve, pen);
    graph_draw_close(drawing);
}

static void draw_label(const GraphDrawing *drawing, GraphRect rect, const char *text, GraphEmphasis emphasis, bool stub)
{
    bool marked = emphasis & GRAPH_ON_PATH;
    GraphPen pen = {.fill = stub ? GRAPH_INK_HEADER : GRAPH_INK_PAPER,
                    .stroke = marked ? GRAPH_INK_ACCENT
                              : stub ? GRAPH_INK_BORDER
                                     : GRAPH_INK_RULE,
                    .width = 1};
    graph_list_pill(drawing->list, rect, pen, GRAPH_SMALL_FONT, marked ? GRAPH_INK_ACCENT : GRAPH_INK_MUTED, text);
}

// An edge that is evidence repeats the number of its terminator, to say which way out is meant.
static void draw_link_badge(const GraphDrawing *drawing, GraphLinkId id)
{
    const GraphLink *link = graph_link(drawing->layout, id);
    const GArray *evidence = drawing->scene->rationale->evidence;
    GraphPoint centre = {graph_rect_right(link->label_rect) + EDGE_BADGE_RADIUS, graph_rect_centre(link->label_rect).y};
    if (link->back && link->label && g_array_index(link->curve, GraphPoint, 0).x > link->label_rect.x && !link->stub)
        centre.x = link->label_rect.x - EDGE_BADGE_RADIUS;
    if (!link->label)
        centre = graph_curve_at(&g_array_index(link->curve, GraphPoint, link->curve->len - 4), 0.4);
    for (guint i = 0; i < evidence->len; i++) {
        IrEdgeId edge = g_array_index(evidence, ExplainEvidence, i).edge;
        if (edge != IR_NO_EDGE && drawing->layout->link_of[edge] == id) {
            graph_list_badge(drawing->list, centre, EDGE_BADGE_RADIUS, i + 1);
            return;
        }
    }
}

static void draw_arrival(const GraphDrawing *drawing, GraphNodeId id)
{
    const GraphNode *node = graph_node(drawing->layout, id);
    double y = graph_rect_centre(node->arrival).y;
    g_autoptr(GArray) curve = graph_curve_new((GraphPoint){graph_rect_right(node->arrival), y});
    graph_curve_line(curve, (GraphPoint){node->rect.x - GRAPH_ARROW_LENGTH, y});
    graph_list_arrow(drawing->list, curve, link_pen(drawing, 0));
    draw_label(drawing, node->arrival, node->arrival_label, 0, true);
}

static bool in_sight(const GraphDrawing *drawing, GraphRect rect)
{
    return graph_rect_meets(graph_rect_grow(rect, 2 * EDGE_BADGE_RADIUS, 2), drawing->frame.visible);
}

// Emphasised links go over the others, and labels over both.
static void draw_links(const GraphDrawing *drawing)
{
    const GraphLayout *layout = drawing->layout;
    const GraphEmphasis *emphasis = drawing->scene->link_emphasis;
    for (int layer = 0; layer < 2; layer++) {
        GRAPH_FOR_LINKS (layout, id) {
            if ((emphasis[id] != 0) == layer && in_sight(drawing, graph_link(layout, id)->bounds))
                draw_link(drawing, id);
        }
    }
    if (drawing->detail < GRAPH_DETAIL_TEXT)
        return;
    GRAPH_FOR_LINKS (layout, id) {
        const GraphLink *link = graph_link(layout, id);
        if (link->label && in_sight(drawing, link->label_rect))
            draw_label(drawing, link->label_rect, link->label, emphasis[id], link->stub);
        if (emphasis[id] & GRAPH_EVIDENCE)
            draw_link_badge(drawing, id);
    }
}

static void draw_nodes(const GraphDrawing *drawing)
{
    GRAPH_FOR_NODES (drawing->layout, id) {
        const GraphNode *node = graph_node(drawing->layout, id);
        if (node->n_stubs_in > 0 && drawing->detail == GRAPH_DETAIL_TEXT &&
            in_sight(drawing, graph_rect_union(node->arrival, node->rect)))
            draw_arrival(drawing, id);
        if (in_sight(drawing, node->rect))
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

static void draw_glides(const GraphDrawing *drawing)
{
    double left = 1 - drawing->frame.progress;
    for (guint i = 0; i < drawing->glides->len; i++) {
        const GraphMove *glide = &g_array_index(drawing->glides, GraphMove, i);
        GraphRect from = graph_row_rect(drawing->layout, glide->from);
        GraphRect to = graph_row_rect(drawing->layout, glide->to);
        if (in_sight(drawing, graph_rect_union(from, to)))
            graph_draw_code(drawing, glide->to, (GraphPoint){(from.x - to.x) * left, (from.y - to.y) * left});
    }
}

void graph_scene_draw(const GraphScene *scene, GraphList *list, const GraphFrame *frame, const char *ids)
{
    const Explanation *explanation = scene->layout->explanation;
    bool gliding =
        frame->previous && frame->previous->layout == scene->layout && frame->progress < 1 && frame->zoom >= TEXT_ZOOM;
    g_autoptr(GArray) glides = gliding ? graph_find_glides(scene, frame->previous) : NULL;
    GraphDrawing drawing = {
        .scene = scene,
        .layout = scene->layout,
        .list = list,
        .frame = *frame,
        .detail = frame->zoom >= TEXT_ZOOM   ? GRAPH_DETAIL_TEXT
                  : frame->zoom >= BARS_ZOOM ? GRAPH_DETAIL_BARS
                                             : GRAPH_DETAIL_OUTLINE,
        .ids = ids,
        .brief = (gint64)explain_n_verdicts(explanation) * explanation->overlay->values->len > MOST_SUMMARY_WORK,
        .glides = glides,
    };
    draw_links(&drawing);
    draw_nodes(&drawing);
    draw_moves(&drawing);
    if (glides)
        draw_glides(&drawing);
}

void graph_scene_paint(const GraphScene *scene, GraphPainter *painter, cairo_t *cr, const GraphFrame *frame)
{
    g_autoptr(GraphList) list = graph_list_new();
    graph_scene_draw(scene, list, frame, NULL);
    graph_painter_paint(painter, cr, list, scene->view.theme);
}
