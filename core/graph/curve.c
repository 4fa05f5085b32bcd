// Builds and measures curves.
#include "core/graph/curve.h"

#include <math.h>

enum { SAMPLES = 24 };

GArray *graph_curve_new(GraphPoint start)
{
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(GraphPoint));
    return g_array_append_val(curve, start);
}

GraphPoint graph_curve_end(const GArray *curve)
{
    return g_array_index(curve, GraphPoint, curve->len - 1);
}

static void add_segment(GArray *curve, GraphPoint first, GraphPoint second, GraphPoint to)
{
    GraphPoint points[] = {first, second, to};
    g_array_append_vals(curve, points, G_N_ELEMENTS(points));
}

static bool coincide(GraphPoint a, GraphPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static GraphPoint between(GraphPoint a, GraphPoint b, double t)
{
    return (GraphPoint){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

void graph_curve_line(GArray *curve, GraphPoint to)
{
    if (!coincide(graph_curve_end(curve), to))
        add_segment(curve, graph_curve_end(curve), to, to);
}

void graph_curve_s_bend(GArray *curve, GraphPoint to)
{
    GraphPoint from = graph_curve_end(curve);
    double pull = (to.y - from.y) * 0.62;
    if (from.x == to.x)
        graph_curve_line(curve, to);
    else
        add_segment(curve, (GraphPoint){from.x, from.y + pull}, (GraphPoint){to.x, to.y - pull}, to);
}

void graph_curve_u_turn(GArray *curve, double x, double depth)
{
    GraphPoint from = graph_curve_end(curve);
    double y = from.y + depth * 4 / 3;
    add_segment(curve, (GraphPoint){from.x, y}, (GraphPoint){x, y}, (GraphPoint){x, from.y});
}

void graph_curve_round_corner(GArray *curve, GraphPoint corner, GraphPoint to)
{
    add_segment(curve, between(graph_curve_end(curve), corner, 0.55), between(to, corner, 0.55), to);
}

GraphPoint graph_curve_at(const GraphPoint *segment, double t)
{
    GraphPoint middle = between(segment[1], segment[2], t);
    return between(between(between(segment[0], segment[1], t), middle, t),
                   between(middle, between(segment[2], segment[3], t), t), t);
}

bool graph_curve_is_straight(const GraphPoint *segment)
{
    return coincide(segment[0], segment[1]) && coincide(segment[2], segment[3]);
}

GraphRect graph_curve_bounds(const GArray *curve)
{
    GraphRect bounds = {0};
    for (guint i = 0; i < curve->len; i++) {
        GraphPoint point = g_array_index(curve, GraphPoint, i);
        bounds = graph_rect_union(bounds, (GraphRect){point.x - 1, point.y - 1, 2, 2});
    }
    return bounds;
}

static double distance_to_line(GraphPoint a, GraphPoint b, GraphPoint point)
{
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / MAX(dx * dx + dy * dy, 1e-9);
    GraphPoint nearest = between(a, b, CLAMP(along, 0, 1));
    return hypot(nearest.x - point.x, nearest.y - point.y);
}

double graph_curve_distance(const GArray *curve, GraphPoint point)
{
    double distance = INFINITY;
    for (guint i = 0; i + 3 < curve->len; i += 3) {
        const GraphPoint *segment = &g_array_index(curve, GraphPoint, i);
        for (int step = 0; step < SAMPLES; step++)
            distance = fmin(distance, distance_to_line(graph_curve_at(segment, (double)step / SAMPLES),
                                                       graph_curve_at(segment, (step + 1.0) / SAMPLES), point));
    }
    return distance;
}
