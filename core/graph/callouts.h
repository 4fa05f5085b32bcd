// Notes in their places. These depend only on the layout, so they stay put through before, after and every step.
#pragma once

#include "core/graph/layout/layout.h"
#include "core/graph/notes.h"
#include "core/graph/render/display-list.h"

typedef struct {
    GraphAnchorKind kind;
    GraphRect anchor; // empty when the layout has no such thing
    GraphRect box;    // empty for a highlight
    GStrv lines;
    GArray *leader; // the curve from the anchor to the box, or NULL
} GraphCallout;

// A GraphCallout for each note, in the layout's units. Those that the author did not move stand clear of the graph and
// of one another. `notes` may be NULL.
GArray *graph_callouts_new(const GraphLayout *layout, const GArray *notes);

// What a page knows besides the layout.
typedef struct {
    const GPtrArray *arrows; // the curves of its scenes' moves and throws, or NULL
    bool narrow;             // it has height to spare, and no width
} GraphCalloutRoom;

GArray *graph_callouts_new_in(const GraphLayout *layout, const GArray *notes, const GraphCalloutRoom *room);
// The layout's bounds, grown to hold them.
GraphRect graph_callouts_bounds(const GArray *callouts, const GraphLayout *layout);
void graph_callouts_draw(const GArray *callouts, GraphList *list);

#define GRAPH_NOTE_PEN ((GraphPen){.fill = GRAPH_COLOR_NOTE_FILL, .stroke = GRAPH_COLOR_NOTE, .width = 1})
#define GRAPH_HIGHLIGHT_PEN ((GraphPen){.stroke = GRAPH_COLOR_HIGHLIGHT, .width = 2.6})
