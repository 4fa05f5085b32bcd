// A figure that is no slide: at natural size, or in one column if that would be illegible at the width asked for.
#include "core/export/figure/figure-private.h"

#include <math.h>

enum {
    MARGIN = 26,
    NARROW_MARGIN = 4,
    GAP = 12,
    PANEL_WIDTH = 370,
    MIN_WIDTH = 660,
    MIN_WIDTH_ACROSS = 1040, // for the panel's sections side by side
    MAX_WIDTH_BESIDE_PANEL = 1400,
    MAX_TEXT_WIDTH = 1500,
    MAX_CAPTION_LINES = 6,
    WARNING_SIZE = 14,
};

#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 20})
#define NARROW_CAPTION_SIZE 15

typedef enum { PART_TITLE, PART_PANEL, PART_CAPTION, PART_LEGEND } Part;

typedef struct {
    const ExportFigure *figure;
    const ExportComposedPage *pages;
    guint count;
    ExportPageLayout layout;
} Composer;

static void draw_caption(ExportColumn *column, const char *caption)
{
    GraphFont font = {CAPTION_FONT.face, column->width < MIN_WIDTH ? NARROW_CAPTION_SIZE : CAPTION_FONT.size};
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, font, caption, column->width);
    font.size *= fmin(1, sqrt((double)MAX_CAPTION_LINES / MAX(g_strv_length(lines), 1)));
    font.size = fmax(font.size, GRAPH_SMALL_FONT.size);
    graph_list_open(column->list, &(GraphGroup){.id = "caption", .classes = "caption"});
    export_column_paragraph(column, font, GRAPH_COLOR_TEXT, caption);
    graph_list_close(column->list);
}

static void draw_heading(ExportColumn *column, const ExportComposedPage *page)
{
    if (!(page->page->hidden & EXPORT_PART_TITLE))
        export_draw_title(column, page);
    g_autofree char *excerpt = export_describe_excerpt(page);
    if (excerpt)
        export_column_line(column, (GraphFont){GRAPH_SANS, WARNING_SIZE}, GRAPH_COLOR_MUTED, excerpt);
    export_draw_warnings(column, page, WARNING_SIZE, G_MAXUINT);
}

// Gives its height.
static double draw_part(GraphList *list, const Composer *composer, const ExportComposedPage *page, Part part,
                        GraphRect place)
{
    ExportColumn column = {list, composer->figure->metrics, place.x, place.y, fmin(place.width, MAX_TEXT_WIDTH)};
    if (part == PART_LEGEND && composer->figure->options.machines) {
        export_draw_machines(&column, page);
        column.y += GAP;
    }
    if (part == PART_TITLE)
        draw_heading(&column, page);
    else if (part == PART_LEGEND && !(page->page->hidden & EXPORT_PART_LEGEND))
        export_draw_legend(&column, page, composer->layout.keys);
    else if (part == PART_CAPTION && page->caption)
        draw_caption(&column, page->caption);
    else if (part == PART_PANEL && export_page_scene(page)->rationale)
        export_draw_panel(&column, page, composer->layout.panel_place == EXPORT_PANEL_ACROSS);
    return column.y - place.y;
}

// The most that a part needs on any of the pages.
static double measure(const Composer *composer, Part part, double width)
{
    g_autoptr(GraphList) scratch = graph_list_new();
    double height = 0;
    for (guint i = 0; i < composer->count; i++)
        height = fmax(height, draw_part(scratch, composer, &composer->pages[i], part, (GraphRect){.width = width}));
    return ceil(height);
}

static double with_gap(double size)
{
    return size > 0 ? size + GAP : 0;
}

// From the top down, once the margin, the graph's scale and the panel's place are chosen.
static void stack_parts(Composer *composer, double inner)
{
    ExportPageLayout *layout = &composer->layout;
    for (guint i = 0; i < composer->count; i++) {
        for (guint side = 0; side < G_N_ELEMENTS(composer->pages->scenes) && composer->pages[i].scenes[side]; side++)
            layout->keys |= export_legend_keys(composer->pages[i].scenes[side]);
    }
    // The machines explain the states, and the legend the rest.
    if (composer->figure->options.machines)
        layout->keys &= ~((1U << EXPORT_KEY_MARKS) - 1);
    double top = layout->margin + with_gap(measure(composer, PART_TITLE, inner));
    layout->graphs =
        (GraphRect){layout->margin, top, inner, export_graphs_size(composer->pages).height * layout->graph_scale};
    bool beside = layout->panel_place == EXPORT_PANEL_BESIDE;
    layout->panel = (GraphRect){layout->margin, beside ? top : graph_rect_bottom(layout->graphs) + GAP,
                                beside ? PANEL_WIDTH : inner, 0};
    layout->panel.height = measure(composer, PART_PANEL, layout->panel.width);
    double bottom = graph_rect_bottom(layout->graphs);
    if (layout->panel.height > 0) {
        bottom = fmax(bottom, graph_rect_bottom(layout->panel));
        layout->graphs.x += beside ? PANEL_WIDTH + GAP : 0;
        layout->graphs.width -= beside ? PANEL_WIDTH + GAP : 0;
    }
    layout->caption_top = bottom + GAP;
    layout->legend_top = layout->caption_top + with_gap(measure(composer, PART_CAPTION, inner));
    layout->width = inner + 2 * layout->margin;
    layout->height = ceil(layout->legend_top + with_gap(measure(composer, PART_LEGEND, inner)) - GAP + layout->margin);
}

static void lay_out_natural_size(Composer *composer)
{
    composer->layout = (ExportPageLayout){.margin = MARGIN, .graph_scale = 1};
    GraphRect graphs = export_graphs_size(composer->pages);
    bool has_panel = measure(composer, PART_PANEL, PANEL_WIDTH) > 0;
    bool below = has_panel && (composer->pages->scenes[1] || graphs.width > MAX_WIDTH_BESIDE_PANEL);
    composer->layout.panel_place = below ? EXPORT_PANEL_ACROSS : EXPORT_PANEL_BESIDE;
    stack_parts(composer, ceil(below ? fmax(graphs.width, MIN_WIDTH_ACROSS)
                                     : fmax(graphs.width + (has_panel ? PANEL_WIDTH + GAP : 0), MIN_WIDTH)));
}

// The page is no wider than the graph needs, so that its text comes out as large as it can.
static void lay_out_column(Composer *composer, double room)
{
    enum { MIN_COLUMN = 300 };
    double width = export_graphs_size(composer->pages).width;
    double inner = fmin(room, ceil(fmax(width, fmax(room * 0.8, MIN_COLUMN))));
    composer->layout = (ExportPageLayout){.margin = NARROW_MARGIN,
                                          .graph_scale = fmin(1, inner / width),
                                          .panel_place = inner < MIN_WIDTH ? EXPORT_PANEL_BELOW : EXPORT_PANEL_ACROSS};
    stack_parts(composer, inner);
}

double export_widest_page(const ExportFigure *figure)
{
    double points = export_length_points(figure->options.width);
    return points > 0 ? floor(points * GRAPH_SMALL_FONT.size / EXPORT_MIN_POINTS) - 1 : INFINITY;
}

bool export_lay_out_pages(const ExportFigure *figure, ExportComposedPage *pages, guint count, GCancellable *cancellable)
{
    Composer composer = {.figure = figure, .pages = pages, .count = count};
    if (!export_fit_graphs(pages, count, NULL, cancellable))
        return false;
    lay_out_natural_size(&composer);
    if (composer.layout.width > export_widest_page(figure)) {
        ExportRoom room = {export_widest_page(figure) - 2 * NARROW_MARGIN, INFINITY, .least_scale = 1,
                           .wanted_scale = 1};
        if (export_graphs_size(pages).width > room.width && !export_fit_graphs(pages, count, &room, cancellable))
            return false;
        lay_out_column(&composer, room.width);
    }
    for (guint i = 0; i < count; i++)
        pages[i].layout = composer.layout;
    return true;
}

void export_draw_graph_page(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page, double zoom)
{
    const ExportPageLayout *layout = &page->layout;
    Composer composer = {figure, page, 1, *layout};
    double inner = layout->width - 2 * layout->margin;
    draw_part(list, &composer, page, PART_TITLE, (GraphRect){layout->margin, layout->margin, inner, 0});
    export_draw_graphs(list, page, zoom);
    graph_list_open(list, &(GraphGroup){.classes = "panel"});
    draw_part(list, &composer, page, PART_PANEL, layout->panel);
    graph_list_close(list);
    draw_part(list, &composer, page, PART_CAPTION, (GraphRect){layout->margin, layout->caption_top, inner, 0});
    draw_part(list, &composer, page, PART_LEGEND, (GraphRect){layout->margin, layout->legend_top, inner, 0});
}
