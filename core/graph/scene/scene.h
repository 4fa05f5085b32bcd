// The quick half of a picture: one view of a layout, to paint and to ask about. Immutable.
#pragma once

#include "core/graph/layout/layout.h"
#include "core/graph/machine.h"
#include "core/graph/render/painter.h"
#include "core/graph/render/palette.h"
#include "core/result/life.h"
#include "core/result/safety.h"

typedef struct GraphScene GraphScene;

// Quick enough for the UI thread. `layout` must suit `view`, and `selection` is that of graph_view_selection().
// It has the result's safety findings if they are known by now.
GraphScene *graph_scene_new(GraphLayout *layout, const GraphView *view, ResultSelection *selection);

// What one scene of a layout has worked out that later ones can use. It is for one thread.
typedef struct GraphSceneCache GraphSceneCache;
GraphSceneCache *graph_scene_cache_new(GraphLayout *layout);
void graph_scene_cache_unref(GraphSceneCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphSceneCache, graph_scene_cache_unref)
GraphScene *graph_scene_new_cached(GraphSceneCache *cache, const GraphView *view, ResultSelection *selection);

GraphScene *graph_scene_ref(GraphScene *scene);
void graph_scene_unref(GraphScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphScene, graph_scene_unref)

GraphLayout *graph_scene_layout(const GraphScene *scene);
const GraphView *graph_scene_view(const GraphScene *scene);
// The pairing round whose states it shows, counted from 1.
guint graph_scene_round(const GraphScene *scene);
// The root that has the ribbons, or IR_NO_VALUE.
IrValueId graph_scene_pointer(const GraphScene *scene);

// The life of the value that the view selects, or NULL.
const ResultLife *graph_scene_life(const GraphScene *scene);
// What an instruction of the union CFG does in that life, if this view has the instruction.
ResultLifeEvents graph_scene_life_events(const GraphScene *scene, IrValueId instruction);
// "key, a parameter: 1 retain, 3 uses, 2 possible releases, 1 release". The scene must have a life.
char *graph_scene_describe_life(const GraphScene *scene);

typedef struct {
    const char *symbol; // "+1"
    const char *meaning;
    GraphColor color;
} GraphLifeStyle;

const GraphLifeStyle *graph_life_style(ResultLifeEvent event);
// Of one or more events, the one to show where there is room for only one.
ResultLifeEvent graph_main_event(ResultLifeEvents events);

// What the screen adds to a scene. All but the first two may be left zero.
typedef struct {
    GraphRect visible; // in the scene's units; nothing outside it is drawn
    double zoom;       // pixels to a unit; small text is left out
    // Calls that `previous` showed elsewhere are drawn `progress` of the way, 0 to 1, from there to their places.
    const GraphScene *previous;
    double progress;
    const GArray *matches;     // IrValueId, as from graph_scene_search(): lines to highlight
    const ResultLife *hovered; // a value whose uses to mark
    bool untitled;             // groups that have ids get no titles, which are slow to write
    bool inert;                // nothing answers to the pointer
} GraphFrame;

// Paints in the scene's units, so transform `cr` first. The background is left to graph_paint_background().
void graph_scene_paint(const GraphScene *scene, GraphPainter *painter, cairo_t *cr, const GraphFrame *frame);

// With a margin. The same for every scene of one layout.
GraphRect graph_scene_bounds(const GraphScene *scene);
// Each is empty when there is no such thing. What is folded has the place of its fold.
GraphRect graph_scene_block_rect(const GraphScene *scene, IrBlockId block);
GraphRect graph_scene_instruction_rect(const GraphScene *scene, IrValueId instruction);
// Whether a block is drawn as one that seldom runs.
bool graph_scene_block_is_cold(const GraphScene *scene, IrBlockId block);
// The selection with its partners, its evidence and the places that they moved to.
GraphRect graph_scene_selection_rect(const GraphScene *scene);
// Where the optimizer stands at the view's position.
GraphRect graph_scene_current_rect(const GraphScene *scene);
ExplainSpot graph_scene_current(const GraphScene *scene);

typedef enum {
    GRAPH_HIT_NOTHING,
    GRAPH_HIT_INSTRUCTION,
    GRAPH_HIT_BADGE, // the evidence number on `instruction`
    GRAPH_HIT_STATE, // a ribbon or its label: `root` in one walk, at `instruction` or at the top of `block`
    GRAPH_HIT_BLOCK, // its header, or a part with no other meaning
    GRAPH_HIT_EDGE,  // for graph_view_add_waypoint()
    GRAPH_HIT_STUB,  // an `edge` drawn short; `block` is its far end
    GRAPH_HIT_FOLD,  // `instruction` is for graph_view_toggle_fold()
} GraphHitKind;

// Ids that do not apply are none.
typedef struct {
    GraphHitKind kind;
    GraphRect rect;
    IrBlockId block;
    IrValueId instruction;
    IrEdgeId edge;
    IrValueId root; // also of the value that an instruction's line names at that point
    JournalWalk walk;
} GraphHit;

GraphHit graph_scene_hit(const GraphScene *scene, GraphPoint point);
// Whether the view stands in a walk.
bool graph_scene_is_walking(const GraphScene *scene);
// What to light in the state machines: the step of the walk that the view is in, if any; or a state that was hit.
GraphMachineMark graph_scene_current_mark(const GraphScene *scene);
GraphMachineMark graph_scene_hit_mark(const GraphScene *scene, const GraphHit *hit);
// Plain UTF-8, perhaps on several lines; NULL when there is nothing to say.
char *graph_scene_tooltip(const GraphScene *scene, const GraphHit *hit);

// IrValueId: the instructions that have a line in this view, in the function's order. For the keyboard.
GArray *graph_scene_lines(const GraphScene *scene);
// IrValueId, in the function's order: the instructions of this view, folded or not, whose whole text contains `text`
// in any case, and the first of each block whose name does.
GArray *graph_scene_search(const GraphScene *scene, const char *text);

// A block or a line, in words for a screen reader.
typedef struct {
    bool is_block; // the lines up to the next block are its own
    bool selected;
    GraphRect rect;
    char *text;
} GraphOutlineItem;

// GraphOutlineItem, in the function's order. Of more than `most` lines, those nearest to the selection.
GArray *graph_scene_outline(const GraphScene *scene, guint most);
