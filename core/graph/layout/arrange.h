// The horizontal half of a layered layout: where each vertex stands in its rank. Graphviz does it where it can.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

// A block, or the place where a long edge crosses a rank.
typedef struct {
    double width; // with its margins, so that vertices may touch
    double x;     // of its middle: the answer
    guint32 rank;
} GraphVertex;

// From one rank to the next. The heavier it is, the straighter.
typedef struct {
    guint32 tail;
    guint32 head;
    guint32 weight;
} GraphArc;

// Every vertex below the first rank has an arc from above.
typedef struct {
    GArray *vertices; // GraphVertex
    GArray *arcs;     // GraphArc
    guint n_ranks;
} GraphLayers;

// What the layout program reads, the widths and the arcs, and what it writes, each x.
#define GRAPH_ARRANGE_REQUEST "(ada(uuu))"
#define GRAPH_ARRANGE_REPLY "ad"

// Gives the reason when Graphviz was wanted and not used, or else NULL. With `quick`, it is wanted only where the
// simple arrangement has many crossings, since starting it takes longer than all the rest of a small picture.
char *graph_arrange(GraphLayers *layers, bool quick, GCancellable *cancellable);

// The first is from the top, and arranges any graph. A sweep up and then down again can undo crossings.
typedef enum { GRAPH_FIRST_SWEEP, GRAPH_SWEEP_UP, GRAPH_SWEEP_DOWN } GraphSweep;
void graph_arrange_simply(GraphLayers *layers, GraphSweep sweep);
