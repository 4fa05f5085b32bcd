// Making and changing views.
#include "core/graph/view.h"

#include <string.h>

enum { LARGE_FUNCTION_BLOCKS = 12 };

static const char *const mode_names[GRAPH_N_MODES] = {"before", "after", "diff"};
static const char *const theme_names[GRAPH_N_THEMES] = {"light", "dark", "contrast", "contrast-dark", "projector"};

GraphView graph_view_default(IrFunctionId function)
{
    return (GraphView){
        .function = function,
        .mode = GRAPH_MODE_DIFF,
        .from = RESULT_INPUT,
        .to = RESULT_OUTPUT,
        .selection = IR_NO_VALUE,
        .pointer = IR_NO_VALUE,
    };
}

bool graph_view_same_folds(const GraphView *a, const GraphView *b)
{
    return a->n_opened == b->n_opened && memcmp(a->opened, b->opened, a->n_opened * sizeof *a->opened) == 0 &&
           a->n_pinned == b->n_pinned && memcmp(a->pinned, b->pinned, a->n_pinned * sizeof *a->pinned) == 0;
}

void graph_view_select(GraphView *view, IrValueId instruction)
{
    view->selection = instruction;
    view->pointer = IR_NO_VALUE;
    view->n_waypoints = 0;
}

void graph_view_open(GraphView *view, const IrFunction *function, IrValueId instruction)
{
    view->focus |= view->selection == IR_NO_VALUE && function->blocks->len >= LARGE_FUNCTION_BLOCKS &&
                   (guint)instruction < function->info.n_loaded && ir_is_arc_call(ir_value(function, instruction));
    graph_view_select(view, instruction);
}

void graph_view_add_waypoint(GraphView *view, IrEdgeId edge)
{
    if (view->n_waypoints == GRAPH_MAX_WAYPOINTS)
        memmove(view->waypoints, view->waypoints + 1, --view->n_waypoints * sizeof *view->waypoints);
    view->waypoints[view->n_waypoints++] = edge;
}

static guint find_opened(const GraphView *view, IrValueId fold)
{
    guint index = 0;
    while (index < view->n_opened && view->opened[index] != fold)
        index++;
    return index;
}

static void close_fold(GraphView *view, guint index)
{
    memmove(view->opened + index, view->opened + index + 1, (--view->n_opened - index) * sizeof *view->opened);
}

bool graph_view_is_open(const GraphView *view, IrValueId fold)
{
    return find_opened(view, fold) < view->n_opened;
}

void graph_view_toggle_fold(GraphView *view, IrValueId fold)
{
    if (graph_view_is_open(view, fold)) {
        close_fold(view, find_opened(view, fold));
        return;
    }
    if (view->n_opened == GRAPH_MAX_OPENED)
        close_fold(view, 0);
    view->opened[view->n_opened++] = fold;
}

ResultSelection *graph_view_selection(const GraphView *view, Result *result)
{
    return result_select(result, view->selection, view->pointer, view->waypoints, view->n_waypoints);
}

GraphView graph_view_at_story_step(const GraphView *view, const ExplainStoryStep *story_step)
{
    GraphView shown = *view;
    shown.from = RESULT_INPUT;
    shown.to = story_step->position;
    shown.mode = story_step->chapter == EXPLAIN_CHAPTER_RESULT ? GRAPH_MODE_DIFF : GRAPH_MODE_AFTER;
    shown.hide_reasons = story_step->chapter < EXPLAIN_CHAPTER_DECISION;
    return shown;
}

const char *graph_mode_name(GraphMode mode)
{
    return mode_names[mode];
}

bool graph_mode_parse(const char *name, GraphMode *mode)
{
    for (GraphMode each = 0; each < GRAPH_N_MODES; each++) {
        if (g_str_equal(name, mode_names[each])) {
            *mode = each;
            return true;
        }
    }
    return false;
}

const char *graph_theme_name(GraphTheme theme)
{
    return theme_names[theme];
}

bool graph_theme_parse(const char *name, GraphTheme *theme)
{
    for (GraphTheme each = 0; each < GRAPH_N_THEMES; each++) {
        if (g_str_equal(name, theme_names[each])) {
            *theme = each;
            return true;
        }
    }
    return false;
}
