// Points and rectangles. One unit is a pixel at natural size, and y grows downward.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double x;
    double y;
} GraphPoint;

typedef struct {
    double x;
    double y;
    double width;
    double height;
} GraphRect;

static inline double graph_rect_right(GraphRect rect)
{
    return rect.x + rect.width;
}

static inline double graph_rect_bottom(GraphRect rect)
{
    return rect.y + rect.height;
}

static inline GraphPoint graph_rect_centre(GraphRect rect)
{
    return (GraphPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool graph_rect_is_empty(GraphRect rect)
{
    return rect.width <= 0 && rect.height <= 0;
}

static inline bool graph_rect_contains(GraphRect rect, GraphPoint point)
{
    return point.x >= rect.x && point.x < graph_rect_right(rect) && point.y >= rect.y &&
           point.y < graph_rect_bottom(rect);
}

static inline bool graph_rect_intersects(GraphRect a, GraphRect b)
{
    return a.x <= graph_rect_right(b) && b.x <= graph_rect_right(a) && a.y <= graph_rect_bottom(b) &&
           b.y <= graph_rect_bottom(a);
}

static inline GraphRect graph_rect_grow(GraphRect rect, double x, double y)
{
    return (GraphRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

// An empty rectangle adds nothing.
static inline GraphRect graph_rect_union(GraphRect a, GraphRect b)
{
    if (graph_rect_is_empty(a) || graph_rect_is_empty(b))
        return graph_rect_is_empty(a) ? b : a;
    double x = MIN(a.x, b.x);
    double y = MIN(a.y, b.y);
    return (GraphRect){x, y, MAX(graph_rect_right(a), graph_rect_right(b)) - x,
                       MAX(graph_rect_bottom(a), graph_rect_bottom(b)) - y};
}
