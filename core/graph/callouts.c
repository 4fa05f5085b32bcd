// Finds free room for each note near its anchor, and draws it there.
#include "core/graph/callouts.h"

#include "core/graph/curve.h"
#include "core/graph/layout/layout-private.h"

#include <math.h>

enum {
    TEXT_WIDTH = 190,
    LINE_HEIGHT = 18,
    PADDING = 7,
    CLEARANCE = 8,
    ARROW_SPACE = 22, // beside a node, where the arrows of moves run
    GRID = 16,
    N_ROWS = 20, // of candidates above the anchor, and as many below
    N_COLUMNS = 20,
    CURVE_SAMPLES = 16,
    LEADER_SAMPLES = 12,
    CROSSING_COST = 300,
    N_LANES = 4,
    LANE_STEP = 4,
};

#define NOTE_FONT ((GraphFont){GRAPH_SANS, 13.5})

static GraphRect anchor_rect(const GraphLayout *layout, GraphAnchor anchor)
{
    const IrFunction *function = layout->result->union_cfg;
    if (!graph_anchor_exists(anchor, layout->result))
        return (GraphRect){0};
    if (anchor.kind == GRAPH_ANCHOR_EDGE && layout->edge_of[anchor.edge] != GRAPH_NO_EDGE) {
        const GraphEdge *edge = graph_edge(layout, layout->edge_of[anchor.edge]);
        const GraphPoint *last = &g_array_index(edge->curve, GraphPoint, edge->curve->len - 4);
        GraphPoint middle = graph_curve_at(last, 0.5);
        if (edge->label && graph_rect_contains(graph_rect_grow(edge->label_rect, GRID, CLEARANCE), middle))
            middle = graph_curve_at(last, 0.85);
        return (GraphRect){middle.x - 3, middle.y - 3, 6, 6};
    }
    // An edge that is not drawn is found at the line that it leaves.
    IrValueId line = graph_anchor_instruction(anchor, layout->result);
    if (anchor.kind != GRAPH_ANCHOR_BLOCK && layout->row_of[line] != GRAPH_NO_ROW)
        return graph_rect_grow(graph_code_rect(layout, graph_row_rect(layout, layout->row_of[line])), -1, -1);
    const GraphNode *node = graph_node(layout, layout->node_of[ir_value(function, line)->block]);
    return node->rect;
}

static void add_curve(GArray *obstacles, const GArray *curve)
{
    const GraphPoint *points = &g_array_index(curve, GraphPoint, 0);
    for (const GraphPoint *segment = points; segment + 3 < points + curve->len; segment += 3) {
        GraphPoint from = *segment;
        for (int i = 1; i <= CURVE_SAMPLES; i++) {
            GraphPoint to = graph_curve_at(segment, (double)i / CURVE_SAMPLES);
            GraphRect piece = {fmin(from.x, to.x), fmin(from.y, to.y), fabs(to.x - from.x), fabs(to.y - from.y)};
            g_array_append_val(obstacles, piece);
            from = to;
        }
    }
}

static GraphRect node_extent(const GraphNode *node)
{
    double left = graph_overhang(node, GRAPH_LEFT) + ARROW_SPACE;
    double right = graph_overhang(node, GRAPH_RIGHT) + ARROW_SPACE;
    return (GraphRect){node->rect.x - left, node->rect.y - GRAPH_HEADING_HEIGHT, node->rect.width + left + right,
                       node->rect.height + GRAPH_HEADING_HEIGHT};
}

// GraphRect: all that a note may not cover within `area`.
static GArray *find_obstacles(const GraphLayout *layout, const GraphCalloutRoom *room, const GArray *callouts,
                              GraphRect area)
{
    GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(GraphRect));
    GRAPH_FOR_NODES (layout, id) {
        GraphRect extent = node_extent(graph_node(layout, id));
        if (graph_rect_intersects(extent, area))
            g_array_append_val(obstacles, extent);
    }
    GRAPH_FOR_EDGES (layout, id) {
        const GraphEdge *edge = graph_edge(layout, id);
        if (!graph_rect_intersects(edge->bounds, area))
            continue;
        add_curve(obstacles, edge->curve);
        if (edge->label)
            g_array_append_val(obstacles, edge->label_rect);
    }
    for (guint i = 0; room->arrows && i < room->arrows->len; i++) {
        if (graph_rect_intersects(graph_curve_bounds(room->arrows->pdata[i]), area))
            add_curve(obstacles, room->arrows->pdata[i]);
    }
    for (guint i = 0; i < callouts->len; i++) {
        const GraphCallout *callout = &g_array_index(callouts, GraphCallout, i);
        if (callout->leader) {
            g_array_append_val(obstacles, callout->box);
            add_curve(obstacles, callout->leader);
        }
    }
    return obstacles;
}

static bool is_free(const GArray *obstacles, GraphRect box)
{
    box = graph_rect_grow(box, CLEARANCE, CLEARANCE);
    for (guint i = 0; i < obstacles->len; i++)
        if (graph_rect_intersects(box, g_array_index(obstacles, GraphRect, i)))
            return false;
    return true;
}

static GraphPoint nearest_point(GraphRect rect, GraphPoint to)
{
    return (GraphPoint){CLAMP(to.x, rect.x, graph_rect_right(rect)), CLAMP(to.y, rect.y, graph_rect_bottom(rect))};
}

// The node that holds the anchor, or NULL for a point on an edge.
static const GraphNode *node_at(const GraphLayout *layout, GraphPoint point)
{
    GRAPH_FOR_NODES (layout, id)
        if (graph_rect_contains(graph_node(layout, id)->rect, point))
            return graph_node(layout, id);
    return NULL;
}

// A leader leaves a node level with the gap between two lines, so that it passes the names of states.
static void route(const GraphNode *node, GraphRect anchor, GraphRect box, GraphPoint points[3])
{
    GraphPoint centre = graph_rect_centre(box);
    points[0] = points[1] = graph_rect_centre(anchor);
    if (node) {
        GraphSide side = centre.x < points[0].x ? GRAPH_LEFT : GRAPH_RIGHT;
        double y = anchor.height > GRAPH_ROW_HEIGHT ? graph_rect_bottom(graph_header_rect(node))
                   : centre.y < points[0].y         ? anchor.y
                                                    : graph_rect_bottom(anchor);
        double clear = node->label_space[side];
        points[0] = (GraphPoint){side == GRAPH_LEFT ? anchor.x : graph_rect_right(anchor), y};
        points[1] = (GraphPoint){side == GRAPH_LEFT ? node->rect.x - clear : graph_rect_right(node->rect) + clear, y};
    }
    points[2] = nearest_point(box, points[1]);
}

// The length of the leader, more where it crosses a node or a note, and what the picture would have to grow by.
static double cost_of(const GArray *obstacles, GraphRect bounds, const GraphNode *node, GraphRect anchor, GraphRect box)
{
    GraphPoint points[3];
    route(node, anchor, box, points);
    GraphRect grown = graph_rect_union(bounds, box);
    double cost = hypot(points[2].x - points[1].x, points[2].y - points[1].y) + (grown.width - bounds.width) / 4 +
                  grown.height - bounds.height + fabs(graph_rect_centre(box).y - points[1].y) / 8;
    GraphRect own = node ? node_extent(node) : anchor;
    for (int i = 1; i < LEADER_SAMPLES; i++) {
        double t = (double)i / LEADER_SAMPLES;
        GraphPoint at = {points[1].x + t * (points[2].x - points[1].x), points[1].y + t * (points[2].y - points[1].y)};
        if (node && at.x > node->rect.x - node->label_space[GRAPH_LEFT] + 1 &&
            at.x < graph_rect_right(node->rect) + node->label_space[GRAPH_RIGHT] - 1 && graph_rect_contains(own, at))
            return cost + CROSSING_COST;
        for (guint j = 0; j < obstacles->len && !graph_rect_contains(own, at); j++) {
            GraphRect obstacle = g_array_index(obstacles, GraphRect, j);
            if (obstacle.width > GRID && obstacle.height > GRID && graph_rect_contains(obstacle, at))
                return cost + CROSSING_COST;
        }
    }
    return cost;
}

// The cheapest free place on a grid round the anchor. If there is none, the first beyond all else on the right.
static GraphRect find_place(const GraphLayout *layout, const GraphCalloutRoom *room, const GArray *placed,
                            const GraphNode *node, GraphRect anchor, GraphRect box)
{
    GraphRect bounds = graph_callouts_bounds(placed, layout);
    GraphRect near = node ? node_extent(node) : anchor;
    near.y = graph_rect_centre(anchor).y;
    near.height = 0;
    GraphRect area = graph_rect_grow(near, (N_COLUMNS + 1) * GRID + box.width, (N_ROWS + 1) * GRID + box.height);
    g_autoptr(GArray) obstacles = find_obstacles(layout, room, placed, area);
    GraphRect best = {graph_rect_right(bounds) + ARROW_SPACE + CLEARANCE, near.y, box.width, box.height};
    double least = INFINITY;
    for (int column = -N_COLUMNS; column <= N_COLUMNS; column++) {
        box.x = column * GRID + (column < 0 ? near.x - box.width : graph_rect_right(near));
        for (int row = -N_ROWS; row <= N_ROWS; row++) {
            box.y = near.y + row * GRID - box.height / 2;
            double cost = is_free(obstacles, box) ? cost_of(obstacles, bounds, node, anchor, box) : INFINITY;
            if (cost < least) {
                least = cost;
                best = box;
            }
        }
    }
    return best;
}

// The side on which a line from the anchor out of the graph meets no other node, or else the right.
static GraphSide find_open_side(const GraphLayout *layout, GraphRect anchor)
{
    bool blocked[2] = {false};
    GRAPH_FOR_NODES (layout, id) {
        GraphRect rect = graph_node(layout, id)->rect;
        if (rect.y <= graph_rect_bottom(anchor) && anchor.y <= graph_rect_bottom(rect) &&
            !graph_rect_intersects(rect, anchor))
            blocked[rect.x < anchor.x ? GRAPH_LEFT : GRAPH_RIGHT] = true;
    }
    return blocked[GRAPH_RIGHT] && !blocked[GRAPH_LEFT] ? GRAPH_LEFT : GRAPH_RIGHT;
}

// Under everything, with a leader that runs down beside the graph in a lane of its own.
static void place_below(const GraphLayout *layout, GArray *callouts, guint index, const GraphNode *node)
{
    GraphCallout *callout = &g_array_index(callouts, GraphCallout, index);
    bool left = find_open_side(layout, callout->anchor) == GRAPH_LEFT;
    double offset = (index % N_LANES + 1) * LANE_STEP;
    double lane = left ? layout->bounds.x - offset : graph_rect_right(layout->bounds) + offset;
    callout->box.x =
        left ? layout->bounds.x + CLEARANCE : graph_rect_right(layout->bounds) - callout->box.width - CLEARANCE;
    callout->box.y = graph_rect_bottom(graph_callouts_bounds(callouts, layout)) + CLEARANCE;
    GraphPoint points[3];
    route(node, callout->anchor, (GraphRect){lane, callout->box.y, 0, 0}, points);
    double y = graph_rect_centre(callout->box).y;
    callout->leader = graph_curve_new(points[0]);
    graph_curve_line(callout->leader, (GraphPoint){lane, points[0].y});
    graph_curve_line(callout->leader, (GraphPoint){lane, y});
    graph_curve_line(callout->leader, (GraphPoint){left ? callout->box.x : graph_rect_right(callout->box), y});
}

// The author moved it on the window's layout. On a compact one that place may be taken.
static bool keeps_place(const GraphLayout *layout, const GraphCalloutRoom *room, const GArray *placed, GraphRect box)
{
    if (!layout->fitting.compact)
        return true;
    g_autoptr(GArray) obstacles = find_obstacles(layout, room, placed, graph_rect_grow(box, CLEARANCE, CLEARANCE));
    return is_free(obstacles, box) && !room->narrow &&
           graph_rect_intersects(graph_rect_grow(layout->bounds, 4 * GRID, 0), box);
}

static void place(const GraphLayout *layout, const GraphCalloutRoom *room, GArray *callouts, guint index,
                  const GraphNote *note)
{
    GraphCallout *callout = &g_array_index(callouts, GraphCallout, index);
    callout->kind = note->anchor.kind;
    callout->anchor = anchor_rect(layout, note->anchor);
    if (!*note->text || graph_rect_is_empty(callout->anchor))
        return;
    callout->lines = graph_text_wrap(layout->metrics, NOTE_FONT, note->text, TEXT_WIDTH);
    GraphRect box = {callout->anchor.x + note->offset.x, callout->anchor.y + note->offset.y, 0, 2 * PADDING};
    for (char **line = callout->lines; *line; line++, box.height += LINE_HEIGHT)
        box.width = fmax(box.width, ceil(graph_text_max_width(layout->metrics, NOTE_FONT, *line)) + 2 * PADDING);
    const GraphNode *node = node_at(layout, graph_rect_centre(callout->anchor));
    callout->box = note->moved && keeps_place(layout, room, callouts, box)
                       ? box
                       : find_place(layout, room, callouts, node, callout->anchor, box);
    GraphRect grown = graph_rect_union(layout->bounds, callout->box);
    if (room->narrow && grown.width > layout->bounds.width + GRID) {
        place_below(layout, callouts, index, node);
        return;
    }
    GraphPoint points[3];
    route(node, callout->anchor, callout->box, points);
    callout->leader = graph_curve_new(points[0]);
    graph_curve_line(callout->leader, points[1]);
    graph_curve_line(callout->leader, points[2]);
}

static void clear_callout(gpointer data)
{
    GraphCallout *callout = data;
    g_strfreev(callout->lines);
    g_clear_pointer(&callout->leader, g_array_unref);
}

GArray *graph_callouts_new(const GraphLayout *layout, const GArray *notes)
{
    return graph_callouts_new_in(layout, notes, &(GraphCalloutRoom){0});
}

GArray *graph_callouts_new_in(const GraphLayout *layout, const GArray *notes, const GraphCalloutRoom *room)
{
    GArray *callouts = g_array_new(FALSE, TRUE, sizeof(GraphCallout));
    g_array_set_clear_func(callouts, clear_callout);
    g_array_set_size(callouts, notes ? notes->len : 0);
    // The author's own places come first, so that the others avoid them.
    for (int moved = true; moved >= false && notes; moved--) {
        for (guint i = 0; i < notes->len; i++)
            if (g_array_index(notes, GraphNote, i).moved == moved)
                place(layout, room, callouts, i, &g_array_index(notes, GraphNote, i));
    }
    return callouts;
}

GraphRect graph_callouts_bounds(const GArray *callouts, const GraphLayout *layout)
{
    GraphRect bounds = layout->bounds;
    for (guint i = 0; i < callouts->len; i++) {
        const GraphCallout *callout = &g_array_index(callouts, GraphCallout, i);
        if (callout->leader) {
            bounds = graph_rect_union(bounds, graph_rect_grow(callout->box, CLEARANCE, CLEARANCE));
            bounds = graph_rect_union(bounds, graph_rect_grow(graph_curve_bounds(callout->leader), 1, 1));
        }
    }
    return bounds;
}

static void draw_note(const GraphCallout *callout, GraphList *list)
{
    GraphPen pen = {.stroke = GRAPH_COLOR_NOTE, .width = 1.4};
    bool on_edge = callout->kind == GRAPH_ANCHOR_EDGE && callout->anchor.width == callout->anchor.height;
    graph_list_box(list, callout->anchor, 3, on_edge ? (GraphPen){.fill = GRAPH_COLOR_NOTE} : pen);
    graph_list_curve(list, callout->leader, pen);
    graph_list_box(list, callout->box, 5, GRAPH_NOTE_PEN);
    GraphPoint at = {callout->box.x + PADDING, callout->box.y + PADDING + LINE_HEIGHT / 2.0};
    for (char **line = callout->lines; *line; line++, at.y += LINE_HEIGHT)
        if (**line)
            graph_list_text(list, at, GRAPH_ALIGN_START, NOTE_FONT, GRAPH_COLOR_TEXT, *line);
}

void graph_callouts_draw(const GArray *callouts, GraphList *list)
{
    for (guint i = 0; i < callouts->len; i++) {
        const GraphCallout *callout = &g_array_index(callouts, GraphCallout, i);
        if (graph_rect_is_empty(callout->anchor))
            continue;
        g_autofree char *id = g_strdup_printf("note-%u", i);
        graph_list_open(list, &(GraphGroup){.id = id, .classes = callout->leader ? "note" : "highlight"});
        if (callout->leader)
            draw_note(callout, list);
        else
            graph_list_box(list, callout->anchor, 4, GRAPH_HIGHLIGHT_PEN);
        graph_list_close(list);
    }
}
