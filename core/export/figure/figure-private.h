// The inside of a figure: its pages, and the parts that stand round a page's graph.
#pragma once

#include "core/export/figure/figure.h"
#include "core/graph/scene/scene-private.h"

// The entries that a legend needs. The lowest bits are the JournalStates, though a legend begins with the marks.
typedef enum {
    GRAPH_KEY_PAIRED = JOURNAL_N_STATES,
    GRAPH_KEY_LOST,
    GRAPH_KEY_KNOWN_SAFE,
    GRAPH_KEY_HAZARD,
    GRAPH_KEY_MARKS, // one for each GraphMark, from here
    GRAPH_KEY_MOVE = GRAPH_KEY_MARKS + GRAPH_N_MARKS,
    GRAPH_KEY_SELECTED,
    GRAPH_KEY_PARTNER,
    GRAPH_KEY_PATH,
    GRAPH_KEY_SPOT,
    GRAPH_KEY_ALERT,
    GRAPH_N_KEYS,
} GraphKey;

typedef guint32 GraphKeys;

// Where the parts of a page go. The pages of one story share these.
typedef struct {
    double width;
    double height;
    GraphKeys keys;
    double title_width;
    GraphRect graphs; // the room for one, or for two side by side
    double graph_scale;
    GraphRect panel;
    double panel_scale;
    bool panel_below;
    GraphRect caption;
    double legend_top;
} GraphFurniture;

typedef struct {
    GraphScene *scenes[2]; // the second only for side by side
    char *title;
    char *subtitle;
    char *caption; // or NULL
    // In a story: where this page stands, and a bit for each chapter that the story has. Otherwise no bits.
    ExplainChapter chapter;
    guint chapters;
    GraphFurniture furniture;
} GraphSheet;

struct GraphFigure {
    GraphFigureOptions options;
    GArray *sheets; // GraphSheet
};

static inline const GraphSheet *graph_figure_sheet(const GraphFigure *figure, guint page)
{
    return &g_array_index(figure->sheets, GraphSheet, page);
}

// The one whose selection, states and findings the page describes.
static inline const GraphScene *graph_sheet_scene(const GraphSheet *sheet)
{
    return sheet->scenes[sheet->scenes[1] != NULL];
}

// Gives every sheet of a story, or the one sheet of a plain page, the same furniture.
void graph_furnish(GraphSheet *sheets, guint count, const GraphFigureOptions *options);
// A zoom of zero draws everything, with ids and titles. Otherwise text too small to see at that zoom is left out.
GraphList *graph_figure_draw(const GraphFigure *figure, guint page, double zoom);
GBytes *graph_dot_write(const GraphSheet *sheet, bool transparent);

// Writes down a column.
typedef struct {
    GraphList *list;
    const GraphMetrics *metrics;
    double x;
    double y; // the top of what comes next
    double width;
} GraphColumn;

// One line, cut to fit.
void graph_column_line(GraphColumn *column, GraphFont font, GraphInk ink, const char *text);
void graph_column_paragraph(GraphColumn *column, GraphFont font, GraphInk ink, const char *text);

// The parts of a page. Each moves the column on, so drawing one into a spare list measures it.
void graph_draw_title(GraphColumn *column, const GraphSheet *sheet, bool bare);
void graph_draw_panel(GraphColumn *column, const GraphSheet *sheet, bool across);
void graph_draw_legend(GraphColumn *column, const GraphSheet *sheet, GraphKeys keys);
GraphKeys graph_scene_keys(const GraphScene *scene);
