// The inside of a figure: its pages, and the parts that stand round a page's graph.
#pragma once

#include "core/export/figure/figure.h"
#include "core/graph/callouts.h"
#include "core/graph/scene/scene-private.h"

// A slide is composed at this size and enlarged to 1920 by 1080. Its fonts then come to 32 and at least 24 pixels.
enum { EXPORT_SLIDE_WIDTH = 1280, EXPORT_SLIDE_HEIGHT = 720, EXPORT_SLIDE_MARGIN = 44 };
#define EXPORT_SLIDE_SCALE 1.5
#define EXPORT_SLIDE_CODE_SIZE 21.3
#define EXPORT_SLIDE_MIN_SIZE 16.0
// The smallest text of a figure that has a width.
#define EXPORT_MIN_POINTS 6.0

enum { EXPORT_PAIR_HEADING = 26 };

// The entries that a legend needs. The lowest bits are the JournalStates, though a legend begins with the marks.
typedef enum {
    EXPORT_KEY_PAIRED = JOURNAL_N_STATES,
    EXPORT_KEY_LOST,
    EXPORT_KEY_KNOWN_SAFE,
    EXPORT_KEY_HAZARD,
    EXPORT_KEY_MARKS, // one for each GraphMark, from here
    EXPORT_KEY_MOVE = EXPORT_KEY_MARKS + GRAPH_N_MARKS,
    EXPORT_KEY_INSERTION,
    EXPORT_KEY_SELECTED,
    EXPORT_KEY_PARTNER,
    EXPORT_KEY_PATH,
    EXPORT_KEY_THROW,
    EXPORT_KEY_INDIRECT,
    EXPORT_KEY_CURRENT,
    EXPORT_KEY_FINDING,
    EXPORT_KEY_LIFE, // one for each ResultLifeEvent, from here
    EXPORT_N_KEYS = EXPORT_KEY_LIFE + RESULT_N_LIFE_EVENTS,
} ExportLegendKey;

typedef guint32 ExportLegendKeys;

// Where the parts of a page go. Pages that share a layout share these.
typedef struct {
    double width;
    double height;
    GraphRect graphs; // the room for one, or for two side by side
    double graph_scale;
    GraphRect panel; // or a slide's listing or machine
    // The rest are not for slides.
    enum { EXPORT_PANEL_BESIDE, EXPORT_PANEL_ACROSS, EXPORT_PANEL_BELOW } panel_place;
    ExportLegendKeys keys;
    double margin;
    double caption_top;
    double legend_top;
} ExportPageLayout;

typedef struct {
    const ExportPage *page; // one of the figure's `given`
    GraphView view;         // the page's, or in a story that of its step
    ExplainSpot spot;       // where the optimizer stands in that view, if there is a result
    GraphScene *scenes[2];  // the second only for side by side, and neither for a kind without a graph
    GArray *callouts;       // GraphCallout, if there is a scene
    GraphRect extent;       // of a scene with its notes, and of those of the pages that share its layout
    bool pair_stacked;      // before stands above after
    GraphMachineMark mark;
    char *title;
    char *subtitle;
    char *caption; // or NULL
    // In a story: where this page stands, and a bit for each chapter that the story has. Otherwise no bits.
    ExplainChapter chapter;
    guint chapters;
    ExportPageLayout layout;
} ExportComposedPage;

struct ExportFigure {
    ExportFigureOptions options;
    GraphMetrics *metrics;
    GArray *given; // ExportPage
    GArray *pages; // ExportComposedPage
};

static inline const ExportComposedPage *export_figure_page(const ExportFigure *figure, guint page)
{
    return &g_array_index(figure->pages, ExportComposedPage, page);
}

// The one whose selection, states and findings the page describes.
static inline const GraphScene *export_page_scene(const ExportComposedPage *page)
{
    return page->scenes[page->scenes[1] != NULL];
}

static inline bool export_page_shows_walk(const ExportComposedPage *page, JournalWalk walk)
{
    return !(page->page->hidden & (walk == JOURNAL_TOP_DOWN ? EXPORT_PART_TOP_DOWN : EXPORT_PART_BOTTOM_UP));
}

// A zoom of zero draws everything, with ids and titles. Otherwise text too small to see at that zoom is left out.
GraphList *export_figure_draw(const ExportFigure *figure, guint index, double zoom);
GBytes *export_dot_write(const ExportComposedPage *page, const GraphMetrics *metrics, bool transparent);

// Writes down a column.
typedef struct {
    GraphList *list;
    const GraphMetrics *metrics;
    double x;
    double y; // the top of what comes next
    double width;
} ExportColumn;

// One line, cut to fit.
void export_column_line(ExportColumn *column, GraphFont font, GraphColor color, const char *text);
void export_column_paragraph(ExportColumn *column, GraphFont font, GraphColor color, const char *text);

// The parts of a page. Each moves the column on, so drawing one into a spare list measures it.
void export_draw_title(ExportColumn *column, const ExportComposedPage *page);
// Assumptions, notices and safety findings, each in at most `max_lines`. They need no scene.
void export_draw_warnings(ExportColumn *column, const ExportComposedPage *page, double size, guint max_lines);
void export_draw_panel(ExportColumn *column, const ExportComposedPage *page, bool across);
bool export_page_has_plot(const ExportComposedPage *page);
void export_draw_other_steps(ExportColumn *column, const ExportComposedPage *page, GraphFont font);
void export_draw_legend(ExportColumn *column, const ExportComposedPage *page, ExportLegendKeys keys);
// In the order of a legend.
ExportLegendKey export_nth_legend_key(guint index);
// One entry alone. Gives its width, with the gap that follows it.
double export_draw_key(ExportColumn *column, ExportLegendKey key);
ExportLegendKeys export_legend_keys(const GraphScene *scene);

// fit.c
// What the graphs of a page may take, and the scales at which their text is legible and comfortable.
typedef struct {
    double width;
    double height; // may be infinite
    double least_scale;
    double wanted_scale;
    bool optional; // no layout is better than an illegible one
} ExportRoom;

// Gives pages of one result their scenes and notes, on one layout. With no `room`, that is the window's.
// False when cancelled, or when the room is optional and too small.
bool export_fit_graphs(ExportComposedPage *pages, guint count, const ExportRoom *room, GCancellable *cancellable);
GraphRect export_graphs_size(const ExportComposedPage *page);
// "Excerpt from 3 of 42 blocks", or NULL if the graph is whole.
char *export_describe_excerpt(const ExportComposedPage *page);
void export_draw_graphs(GraphList *list, const ExportComposedPage *page, double zoom);

// page-layout.c and graph-slide.c
// Each lays out pages that may share a layout, and is false when cancelled.
bool export_lay_out_pages(const ExportFigure *figure, ExportComposedPage *pages, guint count,
                          GCancellable *cancellable);
bool export_lay_out_slides(const ExportFigure *figure, ExportComposedPage *pages, guint count,
                           GCancellable *cancellable);
void export_draw_graph_page(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page, double zoom);
void export_draw_graph_slide(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page, double zoom);
// The widest that a page may be for its smallest text to be legible at the figure's width; infinite without one.
double export_widest_page(const ExportFigure *figure);

// machines.c
// Both machines with their key: side by side, or one above the other in a narrow column.
void export_draw_machines(ExportColumn *column, const ExportComposedPage *page);
// The one that is lit, as large as fits.
void export_draw_machine(GraphList *list, const GraphMetrics *metrics, GraphRect room, const GraphMachineMark *mark);
// A page of the machines alone: its size, its shapes and its DOT.
void export_lay_out_machines(const ExportFigure *figure, ExportComposedPage *page);
void export_draw_machines_page(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page);
GBytes *export_machines_dot(const ExportComposedPage *page);

// slide.c
// A slide's title and the band of its caption. Gives the room between them.
GraphRect export_draw_slide_frame(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page);
// A whole slide of a kind that has no graph, other than the machines.
void export_draw_plain_slide(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page);

// listing.c
// The page's source or diff, with as many lines as `room` holds.
void export_draw_source(GraphList *list, const GraphMetrics *metrics, const ExportPage *page, GraphRect room);
void export_draw_diff(GraphList *list, const GraphMetrics *metrics, const ExportPage *page, GraphRect room);
