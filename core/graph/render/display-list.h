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
    GraphShapeKind kind; // the end of a group has nothing else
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

// Tells a part of a picture, such as one line, from every part that would be drawn differently.
typedef struct {
    const char *text; // compared by its address
    gint32 numbers[10];
    gsize n_more; // for a part with too much to say in those
    const guint64 *more;
} GraphPartKey;

typedef struct GraphPart {
    GraphPartKey key;
    struct GraphPart *next; // what followed it last time, which mostly saves a search
    // For the reader of the lists: where it has put the part's shapes.
    guint stored_first;
    guint stored_end;
} GraphPart;

// A place in a list where a part belongs. Only the first has its shapes.
typedef struct {
    GraphPart *part;
    bool is_first;
    guint first; // in the list's shapes
    guint end;
    guint n_inner; // how many of the next uses lie within this one
    guint outer;   // while it is being drawn: the list's `open` before
} GraphPartUse;

typedef struct GraphList {
    // This and `uses` are appended to so often that GArrays would take a tenth of the time.
    GraphShape *shapes;
    guint n_shapes;
    guint room_for_shapes;
    GArray *points; // GraphPoint
    GStringChunk *strings;
    GHashTable *parts; // GraphPart: those of this list and of earlier ones; or NULL, and then every shape is there
    GraphPartUse *uses;
    guint n_uses;
    guint room_for_uses;
    guint open; // the use that is being drawn
} GraphList;

GraphList *graph_list_new(void);
void graph_list_free(GraphList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphList, graph_list_free)

// For many pictures that differ little: a list that leaves out each part that an earlier one has had.
GraphList *graph_list_new_in_parts(void);
// Empties it for the next picture.
void graph_list_restart(GraphList *list);
// Whether the part must be drawn, and then ended. It may hold other parts.
bool graph_list_begin_part(GraphList *list, const GraphPartKey *key);
void graph_list_end_part(GraphList *list);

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
