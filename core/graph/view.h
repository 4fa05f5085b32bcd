// One plain value that says what a picture shows. The window, `export` and a slide all render it.
#pragma once

#include "core/explain/steps/story.h"
#include "core/result/selection.h"

typedef enum { GRAPH_MODE_BEFORE, GRAPH_MODE_AFTER, GRAPH_MODE_DIFF, GRAPH_N_MODES } GraphMode;

typedef enum {
    GRAPH_THEME_LIGHT,
    GRAPH_THEME_DARK,
    GRAPH_THEME_CONTRAST,
    GRAPH_THEME_CONTRAST_DARK,
    GRAPH_THEME_PROJECTOR,
    GRAPH_N_THEMES,
} GraphTheme;

enum { GRAPH_MAX_WAYPOINTS = 16, GRAPH_MAX_OPENED = 64, GRAPH_MAX_PINNED = 64 };

// Ids are those of the result's union CFG. One that the union CFG lacks is ignored, so a view may come from a file.
typedef struct {
    IrFunctionId function;
    GraphMode mode;
    // Before shows `from`, After shows `to`, and Diff what changed between them. `to` is also the place on the
    // timeline: the states are those known by then, and the spot where the optimizer stands is highlighted.
    ResultPosition from;
    ResultPosition to;
    IrValueId selection;
    IrValueId pointer; // the root that has the ribbons; IR_NO_VALUE follows the selection
    bool hide_reasons; // leaves out the evidence, the path and the fates, which a story tells last
    guint n_waypoints;
    IrEdgeId waypoints[GRAPH_MAX_WAYPOINTS]; // edges that the user chose for the path, oldest first
    bool focus;                              // folds what does not matter to the selection
    guint n_opened;
    IrValueId opened[GRAPH_MAX_OPENED]; // folds, each known by its first instruction
    guint n_pinned;
    IrValueId pinned[GRAPH_MAX_PINNED]; // lines that never fold; see graph_view_pin_notes()
    bool exact;                         // exact IR, and a result with graph_view_naming()
    GraphTheme theme;
} GraphView;

// The whole run's diff in the light theme, with nothing selected.
GraphView graph_view_default(IrFunctionId function);
static inline ResultNaming graph_view_naming(const GraphView *view)
{
    return view->exact ? RESULT_IR_NAMES : RESULT_SOURCE_NAMES;
}

bool graph_view_same_folds(const GraphView *a, const GraphView *b);

// Also forgets the pointer and the path that were chosen for the last selection. IR_NO_VALUE selects nothing.
void graph_view_select(GraphView *view, IrValueId instruction);
// The same for a choice that is made outside the picture: in a large function, the first call selected opens in focus.
void graph_view_open(GraphView *view, const IrFunction *function, IrValueId instruction);
// Makes the path take an edge. When there is no room, the oldest turn is forgotten.
void graph_view_add_waypoint(GraphView *view, IrEdgeId edge);
// Opens a fold, or closes it again. When there is no room, the oldest closes.
void graph_view_toggle_fold(GraphView *view, IrValueId fold);
bool graph_view_is_open(const GraphView *view, IrValueId fold);
// NULL unless the view selects an ARC call.
ResultSelection *graph_view_selection(const GraphView *view, Result *result);

// The view that shows one step of the selection's story. All steps share the layout of `view`.
GraphView graph_view_at_story_step(const GraphView *view, const ExplainStoryStep *story_step);

// "before", "contrast-dark" and so on. Each parser is false for another name.
const char *graph_mode_name(GraphMode mode);
bool graph_mode_parse(const char *name, GraphMode *mode);
const char *graph_theme_name(GraphTheme theme);
bool graph_theme_parse(const char *name, GraphTheme *theme);
