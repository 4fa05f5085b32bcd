// The inside of a layout, for the files that build and draw it.
#pragma once

#include "core/graph/layout/layout.h"
#include "core/graph/text.h"
#include "core/ir/block-roles.h"
#include "core/result/diff.h"
#include "core/result/rationale.h"
#include "core/result/states.h"

IR_DEFINE_ID(GraphRowId, GRAPH_NO_ROW);
IR_DEFINE_ID(GraphNodeId, GRAPH_NO_NODE);
IR_DEFINE_ID(GraphEdgeId, GRAPH_NO_EDGE);

enum {
    GRAPH_HEADER_HEIGHT = 26,
    GRAPH_ROW_HEIGHT = 24,
    GRAPH_PADDING = 4,
    GRAPH_GUTTER = 26, // from a block's edge to its code, for the marks
    GRAPH_BADGE_SPACE = 32,
    GRAPH_SIGN_SPACE = 24, // for the signs of a value's life, beside a badge
    GRAPH_RIBBON_WIDTH = 8,
    GRAPH_RIBBON_SPACE = 13,   // what a ribbon takes of its block's width
    GRAPH_LABEL_GAP = 5,       // between a block and the names of its states
    GRAPH_HEADING_HEIGHT = 18, // of the walks' names, above the first block
    GRAPH_TAG_HEIGHT = 18,
    GRAPH_LOOP_STEP = 11, // between the edges that run beside a block
};

#define GRAPH_CODE_FONT ((GraphFont){GRAPH_MONO, 13.5})
#define GRAPH_NAME_FONT ((GraphFont){GRAPH_SANS_BOLD, 13})
#define GRAPH_STATE_FONT ((GraphFont){GRAPH_SANS_BOLD, 11.5})
#define GRAPH_SMALL_FONT ((GraphFont){GRAPH_SANS, 11.5})

// How much a layout leaves out to fit a page. Each keeps the selection, its evidence and the pinned lines.
typedef enum {
    GRAPH_CUT_NOTHING,  // only what the view folds
    GRAPH_CUT_TO_FOCUS, // as if the view were in focus
    // The rest are excerpts, which have no node for the blocks that do not matter.
    GRAPH_CUT_BLOCKS,
    GRAPH_CUT_LINES,    // nor lines for branches, changes of state, or partners that only a throw reaches
    GRAPH_CUT_PARTNERS, // nor for folds, or any partner that is no evidence
    GRAPH_CUT_HEADERS,  // nor a header for a node that has lines, which say where they are themselves
    GRAPH_N_CUTS,
} GraphCut;

// How a layout is made to fit a page. Zeroed, it is the window's.
typedef struct {
    bool compact; // less space, and no line for a plain jump
    GraphCut cut;
    guint columns; // of a line, if fewer than usual
    bool stacked;  // a rank for each node
    bool initials; // for the names of states
    bool hidden_walks[JOURNAL_N_WALKS];
    bool without_evidence; // for a step of a story that does not tell of it yet
    // What the pages point at and say, so that they name no block that is left out. Used only while folding.
    const GArray *spots;        // ExplainSpot, or NULL
    const GArray *instructions; // IrValueId, or NULL
    const char *captions;       // or NULL
    // For making many layouts.
    const ResultRationale *rationale; // of the call in focus; found if NULL. Used only while folding.
    bool quick;                       // see graph_arrange()
} GraphFitting;

typedef enum IR_SMALL {
    GRAPH_ROW_LINE,
    GRAPH_ROW_REWRITE, // follows the line of a call that is rewritten, for a diff to show what it becomes
    GRAPH_ROW_FOLD,
} GraphRowKind;

typedef struct {
    GraphRowKind kind;
    bool varies;     // its text may differ from step to step
    bool minor;      // it does not matter to the pair in focus, or seldom runs, so it may not widen its block much
    guint8 n_badges; // the most that a page has on it, if the layout is compact
    bool after_gap;  // lines above it are left out, with no fold to say so
    GraphNodeId node;
    IrValueId instruction;        // the first, for a fold
    IrValueId last;               // of a fold
    const ResultVerdict *verdict; // of the call on a line, or NULL
    const char *text;             // as loaded or created, and cut to fit
    const char *tag;              // the assumptions made of it, or NULL
    const char *place;            // its source line or its block, if its node has no header; or NULL
} GraphRow;

// A block, a chain of blocks that only invokes divide, or a region of blocks folded into one box.
typedef struct {
    IrBlockId block;      // the first
    IrBlockId last_block; // of a chain
    guint n_blocks;
    IrBlockRole role;
    const char *role_label; // for the header, or NULL
    bool region;
    bool headless;
    bool apart; // it unwinds and stands below all else, so the edges that throw to it are drawn short
    const char *name;
    GraphRowId first_row;
    guint n_rows;
    IrValueId fold;         // the region, or the lines left out of the block; or IR_NO_VALUE
    const char *fold_label; // for the header, or NULL
    GraphEdgeId first_edge;
    guint n_edges;
    guint n_loops;             // back edges that run beside it
    guint n_in_stubs;          // links into it that are drawn short
    const char *in_stub_label; // which stands for those
    guint n_exit_lanes;        // edges that leave a chain at its side
    guint rank;
    double label_space[JOURNAL_N_WALKS]; // for the names of states: top-down on its left, bottom-up on its right
    double stub_space;                   // on its right, beyond all else
    GraphRect rect;
} GraphNode;

// All the edges from one node to another.
typedef struct {
    GraphNodeId from;
    GraphNodeId to;
    IrEdgeId cfg_edge; // the first
    bool back;
    bool stub;
    bool indirect;     // it passes through blocks that an excerpt leaves out
    guint exit_lane;   // counted from 1, if it leaves a chain at its side
    const char *label; // or NULL
    GraphRect label_rect;
    GArray *curve;
    GraphRect bounds;
} GraphEdge;

// The way from one invoke of a chain to the start of the edge by which it unwinds. A throw to a node that stands apart
// has no edge, and its exit is only a short arrow.
typedef struct {
    IrEdgeId cfg_edge;
    GArray *curve;
    GraphRect bounds;
} GraphExit;

// The nodes of one rank, which share their top.
typedef struct {
    double top;
    double bottom;
    GArray *nodes; // GraphNodeId, from the left
} GraphRank;

struct GraphLayout {
    Result *result;
    GraphView view; // the one that it was made for
    GraphFitting fitting;
    GraphLayout *base; // whose metrics, diff, states, timeline and roles it borrows, or NULL
    GraphMetrics *metrics;
    GStringChunk *strings;
    // What most scenes need.
    ResultDiff *diff;     // of the whole run
    ResultStates *states; // of the first round
    ExplainTimeline *timeline;
    IrBlockRole *roles; // by block
    bool has_states;
    GraphNodeId headed; // the node that has the walks' names above it, if there are states
    bool focused;       // on a pair

    GArray *rows;           // GraphRow
    GArray *nodes;          // GraphNode
    GArray *edges;          // GraphEdge
    GArray *exits;          // GraphExit
    GArray *ranks;          // GraphRank
    GraphRowId *row_of;     // by value: its line or its fold; none for plumbing and inside regions
    IrValueId *next_in_row; // by value: the next instruction that shares its line
    GraphNodeId *node_of;   // by block; none for one that an excerpt leaves out
    GraphEdgeId *edge_of;   // by edge; none inside a region or a chain, or for a short throw
    bool *cited; // by block: whether the rationale in focus names an edge out of it, which is then drawn whole
    bool *named; // by block: whether a page's words name it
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

// The block that follows in a chain, or IR_NO_BLOCK.
static inline IrBlockId graph_next_block(const GraphLayout *layout, const GraphNode *node, IrBlockId block)
{
    const IrFunction *function = layout->result->union_cfg;
    return block == node->last_block ? IR_NO_BLOCK : ir_normal_destination(function, ir_block(function, block)->last);
}

#define GRAPH_FOR_BLOCKS(layout, node, id) \
    for (IrBlockId id = (node)->block; (id) != IR_NO_BLOCK; (id) = graph_next_block(layout, node, id))

static inline bool graph_is_excerpt(const GraphLayout *layout)
{
    return layout->fitting.cut >= GRAPH_CUT_BLOCKS;
}

static inline bool graph_is_short_throw(const GraphLayout *layout, IrEdgeId id)
{
    const IrEdge *edge = ir_edge(layout->result->union_cfg, id);
    return edge->kind == IR_EDGE_UNWIND && !graph_is_excerpt(layout) &&
           graph_node(layout, layout->node_of[edge->to])->apart &&
           !graph_node(layout, layout->node_of[edge->from])->apart && !layout->cited[edge->from];
}

// The first half of a layout: its nodes, lines and edges, without sizes. NULL for an excerpt that is empty or that no
// page could hold. `base`, another layout of the same result, saves work; it may be NULL.
GraphLayout *graph_layout_fold(Result *result, const GraphView *view, const GraphFitting *fitting, GraphLayout *base);
// Whether two layouts that differ only in the call in focus have the same nodes, lines and edges.
bool graph_layouts_fold_alike(const GraphLayout *first, const GraphLayout *second);
// After graph_measure_nodes(): a size that no placement can go below.
GraphRect graph_layout_least_size(const GraphLayout *layout);

// The steps of making a layout, in their order.
// For each value of the union CFG, whether it matters enough never to be folded.
bool *graph_find_relevant(const GraphLayout *layout);
bool graph_block_is_relevant(const IrFunction *function, const bool *relevant, IrBlockId block);
// By block: the first block of the region that it is folded into, if any; and whether it stands apart.
void graph_find_regions(const GraphLayout *layout, const bool *relevant, const IrBlockRole *roles, IrBlockId *leaders,
                        bool *apart);
void graph_make_nodes(GraphLayout *layout, const bool *relevant);
void graph_make_rows(GraphLayout *layout, const bool *relevant);
void graph_make_edges(GraphLayout *layout);
void graph_join_excerpt(GraphLayout *layout);
// Before it is placed: gives up the room for ribbons and their names.
void graph_drop_states(GraphLayout *layout);
void graph_measure_nodes(GraphLayout *layout);
void graph_place_nodes(GraphLayout *layout, GCancellable *cancellable);

// None if there is none. In time linear in the edges out of `from`.
GraphEdgeId graph_find_edge(const GraphLayout *layout, GraphNodeId from, GraphNodeId to);
// The label of the edges of an excerpt that begin with this one, or NULL.
const char *graph_excerpt_label(GraphLayout *layout, IrEdgeId id);
// An array of `count` ids that are all none.
gpointer graph_new_ids(guint count);
// Takes the string, and keeps it as long as the layout.
const char *graph_layout_intern(GraphLayout *layout, char *string);
// Whether an id from a view is an instruction of the union CFG.
bool graph_is_instruction(const Result *result, IrValueId id);
// Whether an instruction is an ARC call that emits no code.
bool graph_is_marker(const Result *result, IrValueId id);
// Each is NULL unless the view selects an ARC call; the second also unless it focuses on it.
const ResultVerdict *graph_selected_verdict(const Result *result, const GraphView *view);
const ResultVerdict *graph_focused_verdict(const Result *result, const GraphView *view);
// An instruction's whole line in the layout's spelling.
char *graph_print_instruction(const GraphLayout *layout, const IrFunction *function, IrValueId instruction);
// The same, cut to the longest line that a block may have.
char *graph_print_line(const GraphLayout *layout, const IrFunction *function, IrValueId instruction);
// The width of a pill that holds `text` in the small font.
double graph_tag_width(const GraphLayout *layout, const char *text);
// The parts of a node. Rectangles of lines span the whole node.
GraphRect graph_header_rect(const GraphNode *node);
GraphRect graph_row_rect(const GraphLayout *layout, GraphRowId row);
// The part of a line that lies between the ribbons, and the part that one ribbon takes.
GraphRect graph_code_rect(const GraphLayout *layout, GraphRect line);
GraphRect graph_ribbon_rect(GraphRect line, JournalWalk walk);
// A pill that holds `text`, outside the block on a walk's side of a line.
GraphRect graph_label_rect(const GraphLayout *layout, GraphRect line, JournalWalk walk, const char *text);
GraphRect graph_fold_rect(const GraphLayout *layout, const GraphNode *node);
// The badge that is `index` places from the right of a row's code.
GraphRect graph_badge_rect(const GraphLayout *layout, GraphRowId row, guint index);

typedef enum { GRAPH_LEFT = JOURNAL_TOP_DOWN, GRAPH_RIGHT = JOURNAL_BOTTOM_UP } GraphSide;

// What stands beside a node, from the inside out: labels, the lanes of exits, back edges and stubs. Each says how far
// from the node something begins, and the last where all of it ends.
double graph_exit_lane_offset(const GraphNode *node, GraphSide side, guint lane);
double graph_loops_offset(const GraphNode *node, GraphSide side);
double graph_stubs_offset(const GraphNode *node, GraphSide side);
double graph_overhang(const GraphNode *node, GraphSide side);
