// The display list: the shapes of a picture in order, for Cairo and the SVG writer alike.
#pragma once

#include "core/graph/geometry.h"
#include "core/graph/render/palette.h"
#include "core/graph/text.h"

typedef struct {
    GraphColor fill;
    GraphColor stroke;
    bool dashed;
    double width;
} GraphPen;

typedef enum { GRAPH_ALIGN_START, GRAPH_ALIGN_MIDDLE, GRAPH_ALIGN_END } GraphAlign;

// Everything but `classes` may be left zero.
typedef struct {
    const char *classes;
    const char *id;
    const char *title; // shown on hovering; may have several lines
    const char *data;  // attributes, written as they are
    double scale;      // with `origin`, moves what the group holds
    GraphPoint origin;
} GraphGroup;

typedef enum { GRAPH_BOX, GRAPH_CURVE, GRAPH_TEXT, GRAPH_OPEN, GRAPH_CLOSE } GraphShapeKind;

typedef struct {
    GraphShapeKind kind;
    GraphPen pen;
    union {
        struct {
            GraphRect rect;
            double radius;
        } box;
        struct {
            guint first; // in the list's points
            guint count;
        } curve;
        struct {
            GraphPoint at; // on the baseline
            GraphAlign align;
            GraphFont font;
            const char *string;
        } text;
        GraphGroup group;
    };
} GraphShape;

typedef struct GraphList {
    GArray *shapes; // GraphShape
    GArray *points; // GraphPoint
    GStringChunk *strings;
} GraphList;

GraphList *graph_list_new(void);
void graph_list_free(GraphList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphList, graph_list_free)

// Each copies what it is given.
void graph_list_box(GraphList *list, GraphRect rect, double radius, GraphPen pen);
void graph_list_curve(GraphList *list, const GArray *curve, GraphPen pen);
void graph_list_line(GraphList *list, GraphPoint from, GraphPoint to, GraphPen pen);
// A curve with a head that reaches GRAPH_ARROW_LENGTH beyond its end.
void graph_list_arrow(GraphList *list, const GArray *curve, GraphPen pen);
// `at` is halfway up the line, and `text` is clean.
void graph_list_text(GraphList *list, GraphPoint at, GraphAlign align, GraphFont font, GraphColor color,
                     const char *text);
// A rounded box with text in its middle.
void graph_list_pill(GraphList *list, GraphRect rect, GraphPen pen, GraphFont font, GraphColor color, const char *text);
// An evidence number in its disc.
void graph_list_badge(GraphList *list, GraphPoint centre, double radius, guint number);
void graph_list_open(GraphList *list, const GraphGroup *group);
void graph_list_close(GraphList *list);

// The size of its smallest text, after the scales of its groups. Infinite if it has none.
double graph_list_smallest_text(const GraphList *list);

enum { GRAPH_ARROW_LENGTH = 8, GRAPH_DASH = 5, GRAPH_DASH_GAP = 4 };
