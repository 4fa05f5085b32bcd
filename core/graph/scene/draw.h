// Turns a scene into a display list.
#pragma once

#include "core/graph/scene/scene-private.h"

typedef enum {
    GRAPH_DETAIL_OUTLINE, // blocks and links alone
    GRAPH_DETAIL_BARS,    // and a bar for each line and state
    GRAPH_DETAIL_TEXT,
} GraphDetail;

typedef struct {
    const GraphScene *scene;
    const GraphLayout *layout;
    GraphList *list;
    GraphFrame frame;
    GraphDetail detail;
    const char *ids;     // the short start of every id; with NULL nothing gets an id, a class or a title
    bool brief;          // titles do without summaries, of which there would be too many to write
    GArray *transitions; // GraphMove, or NULL
} GraphDrawing;

// A list in parts needs the same `frame` and `ids` each time, and scenes of one GraphSceneCache.
void graph_scene_draw(const GraphScene *scene, GraphList *list, const GraphFrame *frame, const char *ids);

// The first number of a GraphPartKey. The rest must hold all that the part's drawing reads of the scene.
typedef enum {
    GRAPH_PART_EDGE,
    GRAPH_PART_EXIT,
    GRAPH_PART_EDGE_LABEL,
    GRAPH_PART_NODE,
    GRAPH_PART_BOX,
    GRAPH_PART_RIBBONS,
    GRAPH_PART_STRETCH,
    GRAPH_PART_CELL,
    GRAPH_PART_ROW,
    GRAPH_N_PART_KINDS, // and the first that is free for what is drawn over a scene
} GraphPartKind;

// What a row leaves the pointer in, in each walk.
typedef struct {
    ResultCell walks[JOURNAL_N_WALKS];
} GraphRowCells;

void graph_draw_node(const GraphDrawing *drawing, GraphNodeId id);
void graph_draw_row(const GraphDrawing *drawing, GraphRowId id, const GraphRowCells *cells);
// A line's fill, mark and text, `shift` away from its place.
void graph_draw_code(const GraphDrawing *drawing, GraphRowId id, GraphPoint shift);

// draw-states.c
// Both ribbons of a node, past its rows from `first` up to `end` at least. `cells` is by the node's rows.
void graph_draw_ribbons(const GraphDrawing *drawing, const GraphNode *node, GraphRowId first, GraphRowId end,
                        const GraphRowCells *cells);
// The states at the top of a block of a node, and what stands beside a row.
void graph_draw_top_labels(const GraphDrawing *drawing, const GraphNode *node, IrBlockId block);
void graph_draw_row_labels(const GraphDrawing *drawing, GraphRowId id, const GraphRowCells *cells);
void graph_draw_walk_headings(const GraphDrawing *drawing);
void graph_draw_insertions(const GraphDrawing *drawing);
// A stretch of ribbon. Each state has its own pattern as well as its own colour.
void graph_draw_ribbon(GraphList *list, GraphRect rect, JournalState state);
// A dashed line across `rect`, from a pointer on the walk's side.
void graph_draw_insertion(GraphList *list, GraphRect rect, JournalWalk walk, bool with_line);

// draw-life.c
// A compact layout that explains a call leaves the life out.
bool graph_draws_life(const GraphScene *scene);
// Whether a line with these events has the value in its text.
bool graph_events_name_value(ResultLifeEvents events);
// Where the origin of a parameter is named, or empty.
GraphRect graph_parameter_rect(const GraphScene *scene);
// What lies under a line's `text`, and what stands at the right of the `room` that it leaves.
void graph_draw_names(const GraphDrawing *drawing, GraphRowId id, const char *text);
void graph_draw_life_signs(const GraphDrawing *drawing, ResultLifeEvents events, GraphRect room);
void graph_draw_parameter(const GraphDrawing *drawing);

// The sign of a safety finding.
void graph_draw_alert(GraphList *list, GraphRect rect);

// Writes `text` and a number that is not negative, and gives the end. printf would take a tenth of the time to draw.
char *graph_put_numbered(char *at, const char *text, int number);
// Each does nothing in a drawing without ids. The group's id is made of `kind` and `number`.
void graph_draw_open(const GraphDrawing *drawing, const char *kind, int number, const GraphGroup *group);
void graph_draw_close(const GraphDrawing *drawing);

#define GRAPH_SELECTION_PEN ((GraphPen){.stroke = GRAPH_COLOR_ACCENT, .width = 2.2})
#define GRAPH_PARTNER_PEN ((GraphPen){.stroke = GRAPH_COLOR_ACCENT, .width = 1})
#define GRAPH_PATH_PEN ((GraphPen){.stroke = GRAPH_COLOR_ACCENT, .width = 2.6})
#define GRAPH_THROW_PEN ((GraphPen){.stroke = GRAPH_COLOR_BORDER, .width = 1})
#define GRAPH_MOVE_PEN ((GraphPen){.stroke = GRAPH_COLOR_MOVE, .width = 1.7, .dashed = true})
#define GRAPH_CURRENT_PEN ((GraphPen){.fill = GRAPH_COLOR_CURRENT_FILL, .stroke = GRAPH_COLOR_CURRENT, .width = 1.5})
