// The author's notes and highlights, each on a line, a block or an edge.
#pragma once

#include "core/graph/geometry.h"
#include "core/graph/view.h"

typedef enum { GRAPH_ANCHOR_LINE, GRAPH_ANCHOR_BLOCK, GRAPH_ANCHOR_EDGE, GRAPH_N_ANCHOR_KINDS } GraphAnchorKind;

// Of the union CFG.
typedef struct {
    GraphAnchorKind kind;
    union {
        IrValueId instruction;
        IrBlockId block;
        IrEdgeId edge;
        gint32 id;
    };
} GraphAnchor;

typedef struct {
    GraphAnchor anchor;
    char *text; // valid UTF-8; empty for a highlight, which only a line can have
    bool moved;
    GraphPoint offset; // if the author moved it: from the anchor's top left corner to its own
} GraphNote;

enum { GRAPH_MAX_NOTES = GRAPH_MAX_PINNED / 2, GRAPH_MAX_NOTE_LENGTH = 500, GRAPH_MAX_NOTE_OFFSET = 10000 };

// An array of GraphNote that owns their texts. It is not changed once it is shared. `notes` may be NULL.
GArray *graph_notes_copy(const GArray *notes);
void graph_notes_add(GArray *notes, const GraphNote *note);

// "line", "block" or "edge".
const char *graph_anchor_kind_name(GraphAnchorKind kind);
bool graph_anchor_exists(GraphAnchor anchor, const Result *result);
// The line itself, or the terminator of the block or of the edge.
IrValueId graph_anchor_instruction(GraphAnchor anchor, const Result *result);
// Keeps what the notes point at from being folded. `notes` may be NULL.
void graph_view_pin_notes(GraphView *view, const Result *result, const GArray *notes);
