// The inside of a layout, for the files that build and draw it.
#pragma once

#include "core/graph/layout/layout.h"
#include "core/graph/text.h"
#include "core/result/diff.h"
#include "core/result/states.h"

IR_DEFINE_ID(GraphRowId, GRAPH_NO_ROW);
IR_DEFINE_ID(GraphNodeId, GRAPH_NO_NODE);
IR_DEFINE_ID(GraphEdgeId, GRAPH_NO_EDGE);

enum {
    GRAPH_HEADER_HEIGHT = 27,
    GRAPH_SIDE_HEIGHT = 22, // of a line of states at a block's top or bottom
    GRAPH_ROW_HEIGHT = 24,
    GRAPH_PADDING = 4,
    GRAPH_GUTTER = 26, // from a block's edge to its code, for the marks
    GRAPH_BADGE_SPACE = 28,
    GRAPH_LANE_WIDTH = 110,
    GRAPH_TAG_HEIGHT = 18,
    GRAPH_MAX_SIDE_LINES = 3,
    GRAPH_LOOP_STEP = 11, // between the back edges beside a block
};

#define GRAPH_CODE_FONT ((GraphFont){GRAPH_MONO, 13.5})
#define GRAPH_NAME_FONT ((GraphFont){GRAPH_SANS_BOLD, 13})
#define GRAPH_POINTER_FONT ((GraphFont){GRAPH_MONO, 11.5})
#define GRAPH_SMALL_FONT ((GraphFont){GRAPH_SANS, 11.5})

typedef enum IR_SMALL {
    GRAPH_ROW_LINE,
    GRAPH_ROW_REWRITE, // follows the line of a call that is rewritten, for a diff to show what it becomes
    GRAPH_ROW_FOLD,
} GraphRowKind;

typedef struct {
    GraphRowKind kind;
    bool varies; // its text may differ from step to step
    bool minor;  // it does not matter to the pair in focus, so it may not widen its block
    GraphNodeId node;
    IrValueId instruction; // the first, for a fold
    IrValueId last;        // of a fold
    const char *text;      // as loaded or created, and cut to fit
    const char *tag;       // the assumptions made of it, or NULL
} GraphRow;

// A block, or a region of blocks folded into one box.
typedef struct {
    IrBlockId block; // the first
    guint n_blocks;
    bool region;
    const char *name;
    GraphRowId first_row;
    guint n_rows;
    guint side_lines[RESULT_N_SIDES];
    IrValueId fold;         // the region, or the lines left out of the block; or IR_NO_VALUE
    const char *fold_label; // for the header, or NULL
    GraphEdgeId first_edge;
    guint n_edges;
    guint n_loops;             // back edges that run beside it
    guint n_in_stubs;          // links into it that are drawn short
    const char *in_stub_label; // which stands for those
    GraphRect in_stub_rect;
    guint rank;
    double overhang; // how far its loops and stubs extend to either side
    GraphRect rect;
} GraphNode;

// All the edges from one node to another.
typedef struct {
    GraphNodeId from;
    GraphNodeId to;
    IrEdgeId cfg_edge; // the first
    bool back;
    bool stub;
    const char *label; // or NULL
    GraphRect label_rect;
    GArray *curve;
    GraphRect bounds;
} GraphEdge;

// The nodes of one rank, which share their top.
typedef struct {
    double top;
    double bottom;
    GArray *nodes; // GraphNodeId, from the left
} GraphRank;

struct GraphLayout {
    Result *result;
    GraphView view; // the one that it was made for
    GraphMetrics *metrics;
    GStringChunk *strings;
    // What most scenes need.
    ResultDiff *diff;     // of the whole run
    ResultStates *states; // of the first round
    ExplainTimeline *timeline;
    bool lanes;
    bool focused; // on a pair

    GArray *rows;           // GraphRow
    GArray *nodes;          // GraphNode
    GArray *edges;          // GraphEdge
    GArray *ranks;          // GraphRank
    GraphRowId *row_of;     // by value: its line or its fold; none for plumbing and inside regions
    IrValueId *next_in_row; // by value: the next instruction that shares its line
    GraphNodeId *node_of;   // by block
    GraphEdgeId *edge_of;   // by edge; none inside a region
    GraphRect bounds;
    char *notice;
};

static inline GraphRow *graph_row(const GraphLayout *layout, GraphRowId id)
{
    return &g_array_index(layout->rows, GraphRow, id);
}

static inline GraphNode *graph_node(const GraphLayout *layout, GraphNodeId id)
{
    return &g_array_index(layout->nodes, GraphNode, id);
}

static inline GraphEdge *graph_edge(const GraphLayout *layout, GraphEdgeId id)
{
    return &g_array_index(layout->edges, GraphEdge, id);
}

static inline GraphRank *graph_rank(const GraphLayout *layout, guint rank)
{
    return &g_array_index(layout->ranks, GraphRank, rank);
}

#define GRAPH_FOR_NODES(layout, id) for (GraphNodeId id = 0; (id) < (int)(layout)->nodes->len; (id)++)
#define GRAPH_FOR_EDGES(layout, id) for (GraphEdgeId id = 0; (id) < (int)(layout)->edges->len; (id)++)
#define GRAPH_FOR_ROWS(node, id) \
    for (GraphRowId id = (node)->first_row; (id) < (node)->first_row + (int)(node)->n_rows; (id)++)
#define GRAPH_FOR_OUT_EDGES(node, id) \
    for (GraphEdgeId id = (node)->first_edge; (id) < (node)->first_edge + (int)(node)->n_edges; (id)++)

// The steps of making a layout, in their order.
// For each value of the union CFG, whether it matters enough never to be folded.
bool *graph_find_relevant(const GraphLayout *layout);
void graph_make_nodes(GraphLayout *layout, const bool *relevant);
void graph_make_rows(GraphLayout *layout, const bool *relevant);
void graph_measure_nodes(GraphLayout *layout);
void graph_make_edges(GraphLayout *layout);
void graph_place_nodes(GraphLayout *layout, GCancellable *cancellable);

// An array of `count` ids that are all none.
gpointer graph_new_ids(guint count);
// Takes the string, and keeps it as long as the layout.
const char *graph_layout_intern(GraphLayout *layout, char *string);
// Whether an id from a view is an instruction of the union CFG.
bool graph_is_instruction(const Result *result, IrValueId id);
// Each is NULL unless the view selects an ARC call; the second also unless it focuses on it.
const ResultVerdict *graph_selected_verdict(const Result *result, const GraphView *view);
const ResultVerdict *graph_focused_verdict(const Result *result, const GraphView *view);
// An instruction's whole line in the layout's spelling.
char *graph_print_instruction(const GraphLayout *layout, const IrFunction *function, IrValueId instruction);
// The same, cut to the longest line that a block may have.
char *graph_print_line(const GraphLayout *layout, const IrFunction *function, IrValueId instruction);
// The width of a pill that holds `text` in the small font.
double graph_tag_width(const GraphLayout *layout, const char *text);
// ResultTracked by rising root, one for each root that either walk has in a sequence there.
GArray *graph_tracked_roots(const ResultStates *states, IrBlockId block, ResultSide side);

// The parts of a node. Rectangles of lines span the whole node.
double graph_code_width(const GraphLayout *layout, const GraphNode *node);
GraphRect graph_row_rect(const GraphLayout *layout, GraphRowId row);
GraphRect graph_side_rect(const GraphNode *node, ResultSide side, guint line);
GraphRect graph_chip_rect(GraphRect line, JournalWalk walk);
GraphRect graph_fold_rect(const GraphLayout *layout, const GraphNode *node);
// The badge that is `index` places from the right of a row's code.
GraphRect graph_badge_rect(const GraphLayout *layout, GraphRowId row, guint index);
// How far the back edges beside a node extend.
double graph_loop_overhang(const GraphNode *node);
