// The inside of a scene, for the files that build, draw and search it.
#pragma once

#include "core/graph/layout/layout-private.h"
#include "core/graph/render/display-list.h"
#include "core/graph/scene/scene.h"

typedef enum IR_SMALL { GRAPH_ABSENT, GRAPH_PRESENT, GRAPH_REMOVED, GRAPH_ADDED, GRAPH_CHANGED } GraphStatus;

typedef enum IR_SMALL {
    GRAPH_SELECTED = 1 << 0,
    GRAPH_PARTNER = 1 << 1, // also a call that stands for the selection or a partner
    GRAPH_EVIDENCE = 1 << 2,
    GRAPH_ON_PATH = 1 << 3,
    GRAPH_CURRENT = 1 << 4,
    GRAPH_HAS_FINDING = 1 << 5,
    GRAPH_IN_LIFE = 1 << 6, // of a value that is selected by itself, and not by way of an ARC call
} GraphEmphasis;

// A row as one view shows it.
typedef struct {
    GraphStatus status;
    GraphEmphasis emphasis;
    IrValueId instruction;      // the row's, or the one that stands in for it
    const IrFunction *function; // in which to spell it
    const char *text;
    ResultLifeEvents life;
} GraphLine;

// The code that the rows show in one mode between two steps, before anything is emphasised. A reference-counted box.
typedef struct {
    GraphMode mode;
    JournalStep from;
    JournalStep to;
    ResultDiff *diff;
    bool owns_diff;    // or else it is the layout's
    GraphLine lines[]; // by row
} GraphCode;

enum { GRAPH_CACHED_CODES = 16 };

struct GraphSceneCache {
    GraphLayout *layout;
    GStringChunk *texts;                  // each once, so that equal lines have equal addresses
    GraphCode *codes[GRAPH_CACHED_CODES]; // the latest first
    GHashTable *states;                   // from a round after the first to its ResultStates
    GHashTable *successors;               // from a verdict to those of its rationale
    GHashTable *lives;                    // from a root to its ResultLife
};

// The arrow from where a call stood to where it stands.
typedef struct {
    GraphRowId from;
    GraphRowId to;
    guint track; // which keeps it apart from its neighbours
    GArray *curve;
} GraphMove;

// An insertion point.
typedef struct {
    JournalWalk walk;
    GraphRowId row; // of the call that was placed there, or else the row below the point
    bool placed;
    bool below; // it lies under `row`, since no line follows
} GraphInsertion;

struct GraphScene {
    GraphLayout *layout;
    GraphView view;
    GArray *findings; // ResultFinding: those that this view shows
    GraphSceneCache *cache;
    GraphCode *code;
    ResultStates *states;
    guint round;
    ExplainSpot current;
    ResultSelection *selection; // NULL unless an ARC call is selected, as are its two parts below
    const ResultVerdict *verdict;
    const ResultRationale *rationale;
    IrValueId pointer;
    const ResultLife *life;        // or NULL
    ResultLifeEvents *folded_life; // by node, for what has no row; NULL without a life
    bool has_path;
    GraphLine *lines;                 // by row
    GraphEmphasis *node_emphasis;     // by node
    GraphEmphasis *edge_emphasis;     // by link
    GraphEmphasis *cfg_edge_emphasis; // by edge of the union CFG
    GArray *insertions;               // GraphInsertion
    GArray *moves;                    // GraphMove
    GArray *throws;                   // GraphExit: the whole way of each short throw that is emphasised
};

// Before a compact layout is placed: makes room beside its nodes for the labels that one view of it has, and on
// its rows for the badges. False if its ribbons would be None throughout.
bool graph_reserve_labels(GraphLayout *layout, const GraphView *view, ResultSelection *selection);
// What those take on one side of a node.
double graph_labels_width(const GraphScene *scene, GraphNodeId id, JournalWalk walk);
// The layout's bounds, grown to hold the arrows and the words above the nodes.
GraphRect graph_scene_extent(const GraphScene *scene);

// cache.c
GraphCode *graph_cached_code(GraphSceneCache *cache, const GraphView *view);
void graph_code_unref(GraphCode *code);
// These last as long as the cache.
const ResultStates *graph_cached_states(GraphSceneCache *cache, guint round);
const GArray *graph_cached_successors(GraphSceneCache *cache, const ResultVerdict *verdict);
const ResultLife *graph_cached_life(GraphSceneCache *cache, IrValueId root);

// Steps of making a scene.
void graph_emphasise_block(GraphScene *scene, IrBlockId block, GraphEmphasis emphasis);
void graph_find_life(GraphScene *scene);
void graph_find_insertions(GraphScene *scene);
void graph_find_moves(GraphScene *scene);
void graph_find_throws(GraphScene *scene);

// Where an arrow that runs between the nodes begins or ends: beyond the labels of a row, or without one at `y`.
typedef struct {
    const GraphNode *node;
    GraphRowId row;
    double y;
} GraphArrowEnd;

enum { GRAPH_N_TRACKS = 3 };
// The first route that crosses no text, or else the one that crosses least. `track` keeps it apart from its neighbours.
GArray *graph_route_arrow(const GraphScene *scene, GraphArrowEnd from, GraphArrowEnd to, guint track,
                          GraphSide preferred);

// Findings are about the result, so they wait for it.
static inline bool graph_view_shows_findings(const GraphView *view)
{
    return !view->hide_reasons && view->mode != GRAPH_MODE_BEFORE && view->to.moment == RESULT_AT_OUTPUT;
}

static inline bool graph_line_is_live(const GraphLine *line)
{
    return line->status != GRAPH_ABSENT && line->status != GRAPH_REMOVED;
}

// None for an id that is no instruction, or that has no line or fold.
GraphRowId graph_scene_row(const GraphScene *scene, IrValueId instruction);
// Of the call on a line, or NULL.
static inline const ResultVerdict *graph_row_verdict(const GraphScene *scene, GraphRowId id)
{
    return graph_row(scene->layout, id)->verdict;
}

// Whether the selection's evidence, path and fate are shown.
bool graph_scene_shows_reasons(const GraphScene *scene);
// The state in which a row leaves the pointer in focus.
ResultCell graph_row_cell(const GraphScene *scene, GraphRowId id, JournalWalk walk);

// Whether there are states, and a pointer in focus to show them for.
bool graph_scene_has_ribbons(const GraphScene *scene);
char *graph_scene_name_pointer(const GraphScene *scene);
bool graph_scene_shows_walk(const GraphScene *scene, JournalWalk walk);
// That pointer's state at a node's top or bottom.
ResultCell graph_node_cell(const GraphScene *scene, const GraphNode *node, JournalWalk walk, ResultSide side);
// Whether a row has its cell's name beside it: where something happens, and at its node's bottom.
bool graph_row_names_cell(const GraphScene *scene, GraphRowId id, ResultCell cell);
// The words that stand beside a row at an insertion point, on a walk's side; or NULL.
const char *graph_insertion_label(const GraphScene *scene, GraphRowId id, JournalWalk walk);
// The fate that stands to the right of a call when no ribbons do; or NULL. A kept call has only its mark.
const char *graph_fate_label(const GraphScene *scene, GraphRowId id);
// Whichever of those three a row has on one side. Empty for none.
GraphRect graph_row_label_rect(const GraphScene *scene, GraphRowId id, JournalWalk walk);
// Whether a node is drawn faint: it seldom runs, and nothing in this view points to it.
bool graph_node_recedes(const GraphScene *scene, GraphNodeId id);

// The instruction whose values a row names: its own, or the folded comparison that a branch spells out.
IrValueId graph_row_subject(const GraphScene *scene, GraphRowId id);

// Where a line's text names a value: from and to which byte.
typedef struct {
    IrValueId root;
    gsize start;
    gsize end;
} GraphName;

// GraphName: the values that `text`, a row's line or the start of it, names. With `life`, only its aliases.
GArray *graph_row_names(const GraphScene *scene, GraphRowId id, const char *text, const ResultLife *life);
GraphRect graph_name_rect(const GraphScene *scene, GraphRowId id, const char *text, const GraphName *name);

// The evidence numbers on a row, counted from 1, as far as there is room. Gives how many.
enum { GRAPH_MAX_BADGES = 3 };
guint graph_row_badges(const GraphScene *scene, GraphRowId row, guint *numbers);
// GraphMove, without curves: the calls that an earlier scene of the same layout showed elsewhere.
GArray *graph_find_transitions(const GraphScene *scene, const GraphScene *previous);

// What stands beside a line: its change in a diff, or else its call's fate.
typedef enum {
    GRAPH_NO_MARK,
    GRAPH_MARK_REMOVED,
    GRAPH_MARK_ADDED,
    GRAPH_MARK_REWRITTEN,
    GRAPH_MARK_MOVED,
    GRAPH_MARK_KEPT,
    GRAPH_N_MARKS,
} GraphMark;

typedef struct {
    const char *symbol;
    const char *meaning;
    GraphColor color;
    GraphColor fill; // under the line
} GraphMarkStyle;

GraphMark graph_line_mark(const GraphScene *scene, GraphRowId row);
const GraphMarkStyle *graph_mark_style(GraphMark mark);
const GraphMarkStyle *graph_line_style(const GraphScene *scene, GraphRowId row);

// A state's name, with its flags.
char *graph_cell_text(ResultCell cell);
// The same as a layout shows it, which may be by its initial.
char *graph_cell_label(const GraphLayout *layout, ResultCell cell);
GraphColor graph_cell_color(ResultCell cell);
// A call's fate, reason and summary, after its whole text. `brief` leaves the summary to the glossary.
char *graph_describe_row(const GraphScene *scene, GraphRowId id, bool brief);
