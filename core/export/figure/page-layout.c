// Composes a page: where its parts go, at natural size or on a slide, and then its display list.
#include "core/export/figure/figure-private.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum {
    MARGIN = 26,
    GAP = 12,
    PANEL_WIDTH = 370,
    NARROW_PANEL_WIDTH = 300,
    MIN_WIDTH = 660,
    MIN_WIDTH_ACROSS = 1040, // for the panel's sections side by side
    MAX_WIDTH_BESIDE_PANEL = 1400,
    MAX_TEXT_WIDTH = 1500,
    PAIR_HEADING = 30,
    MAX_CAPTION_LINES = 6,
};

#define MAX_GRAPH_SCALE 1.7
#define MIN_IMPROVEMENT 1.02
#define MIN_PANEL_SCALE 0.2
#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 20})
// Previews are small, and should still look like the page.
#define ZOOM_ALLOWANCE 3

// Where the panel goes on a slide. In a column with the title, it leaves the graph the whole height.
typedef struct {
    enum { PLACE_BESIDE, PLACE_BELOW, PLACE_COLUMN } place;
    double width;
} PanelPlacement;

typedef enum { PART_TITLE, PART_PANEL, PART_PANEL_ACROSS, PART_CAPTION, PART_LEGEND } Part;

typedef struct {
    const ExportComposedPage *pages;
    guint count;
    const ExportFigureOptions *options;
    ExportPageLayout layout;
} Composer;

static void draw_caption(ExportColumn *column, const char *caption)
{
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, CAPTION_FONT, caption, column->width);
    GraphFont font = CAPTION_FONT;
    font.size *= fmin(1, sqrt((double)MAX_CAPTION_LINES / MAX(g_strv_length(lines), 1)));
    graph_list_open(column->list, &(GraphGroup){.id = "caption", .classes = "caption"});
    export_column_paragraph(column, font, GRAPH_COLOR_TEXT, caption);
    graph_list_close(column->list);
}

// Gives its height.
static double draw_part(GraphList *list, const Composer *composer, const ExportComposedPage *page, Part part,
                        GraphRect place)
{
    const GraphScene *scene = export_page_scene(page);
    ExportColumn column = {list, scene->layout->metrics, place.x, place.y, fmin(place.width, MAX_TEXT_WIDTH)};
    bool machines = composer->options->machines;
    if (part == PART_LEGEND && machines && !composer->options->slide) {
        export_draw_machines(&column, &page->mark);
        column.y += GAP;
    }
    if (part == PART_TITLE)
        export_draw_title(&column, page, composer->options->bare);
    else if (part == PART_LEGEND)
        export_draw_legend(&column, page, composer->layout.keys);
    else if (part == PART_CAPTION && page->caption)
        draw_caption(&column, page->caption);
    else if (part != PART_CAPTION && machines && composer->options->slide && scene->current.walking)
        export_draw_machine(&column, &page->mark);
    else if (part != PART_CAPTION && scene->rationale && !composer->options->bare)
        export_draw_panel(&column, page, part == PART_PANEL_ACROSS);
    return column.y - place.y;
}

// The most that a part needs on any of the sheets.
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

static GraphRect natural_graphs(const ExportComposedPage *page)
{
    GraphRect bounds = graph_callouts_bounds(page->callouts, page->scenes[0]->layout);
    return page->scenes[1] ? (GraphRect){0, 0, 2 * bounds.width, bounds.height + PAIR_HEADING}
                           : (GraphRect){0, 0, bounds.width, bounds.height};
}

// A panel that is too tall for its room is scaled down, and keeps its width.
static void divide_body(Composer *composer, GraphRect body, PanelPlacement placement)
{
    bool below = placement.place == PLACE_BELOW;
    ExportPageLayout *layout = &composer->layout;
    Part part = below ? PART_PANEL_ACROSS : PART_PANEL;
    double width = below ? body.width : placement.width;
    double room = below && composer->options->slide ? body.height / 2 : body.height;
    double scale = 1;
    double height = measure(composer, part, width);
    while (height > room && scale > MIN_PANEL_SCALE) {
        scale *= 0.96;
        height = measure(composer, part, width / scale) * scale;
    }
    layout->panel_below = below;
    layout->panel_scale = scale;
    layout->panel = (GraphRect){body.x, below ? graph_rect_bottom(body) - height : body.y, width, height};
    layout->graphs = body;
    if (below) {
        layout->graphs.height -= with_gap(height);
    } else if (height > 0) {
        layout->graphs.x += width + GAP;
        layout->graphs.width -= width + GAP;
    }
}

// Gives the room that is left for the graph and the panel. A height of zero grows to hold `body_height`.
static GraphRect frame_page(Composer *composer, double width, double height, double body_height)
{
    ExportPageLayout *layout = &composer->layout;
    double inner = width - 2 * MARGIN;
    double top = MARGIN + with_gap(measure(composer, PART_TITLE, layout->title_width));
    double caption = measure(composer, PART_CAPTION, inner);
    double foot = 2 * GAP + with_gap(caption) + measure(composer, PART_LEGEND, inner) + MARGIN - GAP;
    layout->width = width;
    layout->height = height > 0 ? height : ceil(top + body_height + foot);
    layout->caption = (GraphRect){MARGIN, layout->height - foot + 1.5 * GAP, inner, caption};
    layout->legend_top = layout->caption.y + with_gap(caption);
    return (GraphRect){MARGIN, top, inner, fmax(layout->height - foot - top, PAIR_HEADING)};
}

static ExportPageLayout try_slide(Composer composer, PanelPlacement placement)
{
    ExportPageLayout *layout = &composer.layout;
    layout->title_width = placement.place == PLACE_COLUMN ? placement.width : EXPORT_SLIDE_WIDTH - 2 * MARGIN;
    GraphRect body = frame_page(&composer, EXPORT_SLIDE_WIDTH, EXPORT_SLIDE_HEIGHT, 0);
    divide_body(&composer, body, placement);
    if (placement.place == PLACE_COLUMN)
        layout->graphs = (GraphRect){MARGIN + placement.width + GAP, GAP, body.width - placement.width - GAP,
                                     graph_rect_bottom(body) - GAP};
    GraphRect size = natural_graphs(composer.pages);
    layout->graph_scale =
        fmin(MAX_GRAPH_SCALE, fmin(layout->graphs.width / size.width, layout->graphs.height / size.height));
    // With no panel beside it, the graph stands in the middle of the slide if the title lets it.
    if (placement.place == PLACE_COLUMN && layout->panel.height == 0)
        layout->graphs.width = fmax(size.width * layout->graph_scale, EXPORT_SLIDE_WIDTH - 2 * layout->graphs.x);
    return *layout;
}

// Takes the style in which the graph and the panel come out largest.
static void lay_out_slide(Composer *composer)
{
    static const PanelPlacement placements[] = {{PLACE_BESIDE, PANEL_WIDTH},
                                                {PLACE_BELOW, 0},
                                                {PLACE_COLUMN, PANEL_WIDTH},
                                                {PLACE_BESIDE, NARROW_PANEL_WIDTH},
                                                {PLACE_COLUMN, NARROW_PANEL_WIDTH}};
    for (const PanelPlacement *placement = placements; placement < placements + G_N_ELEMENTS(placements); placement++) {
        const ExportPageLayout *best = &composer->layout;
        ExportPageLayout other = try_slide(*composer, *placement);
        if (other.graph_scale * other.panel_scale > best->graph_scale * best->panel_scale * MIN_IMPROVEMENT)
            composer->layout = other;
    }
}

static void lay_out_natural_size(Composer *composer)
{
    GraphRect graphs = natural_graphs(composer->pages);
    double beside = measure(composer, PART_PANEL, PANEL_WIDTH);
    bool below = beside > 0 && (composer->pages->scenes[1] || graphs.width > MAX_WIDTH_BESIDE_PANEL);
    double inner = ceil(below ? fmax(graphs.width, MIN_WIDTH_ACROSS)
                              : fmax(graphs.width + (beside > 0 ? PANEL_WIDTH + GAP : 0), MIN_WIDTH));
    double height =
        below ? graphs.height + with_gap(measure(composer, PART_PANEL_ACROSS, inner)) : fmax(graphs.height, beside);
    composer->layout.title_width = inner;
    divide_body(composer, frame_page(composer, inner + 2 * MARGIN, 0, height),
                (PanelPlacement){below ? PLACE_BELOW : PLACE_BESIDE, PANEL_WIDTH});
    composer->layout.graph_scale = 1;
    composer->layout.graphs.height = graphs.height;
}

void export_lay_out_pages(ExportComposedPage *pages, guint count, const ExportFigureOptions *options)
{
    Composer composer = {.pages = pages, .count = count, .options = options};
    for (guint i = 0; i < count; i++) {
        for (guint side = 0; side < G_N_ELEMENTS(pages->scenes) && pages[i].scenes[side]; side++)
            composer.layout.keys |= export_legend_keys(pages[i].scenes[side], options->slide);
    }
    // The machines explain the states, and the legend the rest.
    if (options->machines && !options->slide)
        composer.layout.keys &= ~((1U << EXPORT_KEY_MARKS) - 1);
    if (options->slide)
        lay_out_slide(&composer);
    else
        lay_out_natural_size(&composer);
    for (guint i = 0; i < count; i++)
        pages[i].layout = composer.layout;
}

static void draw_scene(GraphList *list, const ExportComposedPage *page, const GraphScene *scene, GraphPoint corner,
                       const char *ids, double zoom, bool slide)
{
    GraphRect bounds = graph_callouts_bounds(page->callouts, scene->layout);
    g_autofree char *id = g_strconcat(ids, "graph", NULL);
    graph_list_open(
        list,
        &(GraphGroup){.id = id, .classes = "graph", .scale = 1, .origin = {corner.x - bounds.x, corner.y - bounds.y}});
    graph_scene_draw(scene, list, &(GraphFrame){.visible = bounds, .zoom = zoom > 0 ? zoom : 1, .changes_only = slide},
                     zoom > 0 ? NULL : ids);
    if (scene == export_page_scene(page))
        graph_callouts_draw(page->callouts, list);
    graph_list_close(list);
}

static void draw_graphs(GraphList *list, const ExportComposedPage *page, double zoom, bool slide)
{
    GraphRect room = page->layout.graphs;
    GraphRect size = natural_graphs(page);
    double scale = page->layout.graph_scale;
    GraphPoint origin = {round(room.x + (room.width - size.width * scale) / 2),
                         round(room.y + (room.height - size.height * scale) / 2)};
    graph_list_open(list, &(GraphGroup){.classes = "graphs", .scale = scale, .origin = origin});
    if (!page->scenes[1])
        draw_scene(list, page, page->scenes[0], (GraphPoint){0, 0}, "", zoom * scale, slide);
    for (int side = 0; side < 2 && page->scenes[1]; side++) {
        double x = side * size.width / 2;
        graph_list_text(list, (GraphPoint){x + size.width / 4, PAIR_HEADING / 2.0}, GRAPH_ALIGN_MIDDLE,
                        (GraphFont){GRAPH_SANS_BOLD, 19}, GRAPH_COLOR_TEXT, side ? "After" : "Before");
        draw_scene(list, page, page->scenes[side], (GraphPoint){x, PAIR_HEADING}, side ? "after-" : "before-",
                   zoom * scale, slide);
    }
    graph_list_close(list);
}

GraphRect export_figure_bounds(const ExportFigure *figure, guint page)
{
    const ExportPageLayout *layout = &export_figure_page(figure, page)->layout;
    double scale = figure->options.slide ? EXPORT_SLIDE_SCALE : 1;
    return (GraphRect){0, 0, layout->width * scale, layout->height * scale};
}

GraphList *export_figure_draw(const ExportFigure *figure, guint index, double zoom)
{
    const ExportComposedPage *page = export_figure_page(figure, index);
    const ExportPageLayout *layout = &page->layout;
    Composer composer = {page, 1, &figure->options, *layout};
    double scale = figure->options.slide ? EXPORT_SLIDE_SCALE : 1;
    double inner = layout->width - 2 * MARGIN;
    GraphList *list = graph_list_new();
    if (!figure->options.transparent) {
        graph_list_open(list, &(GraphGroup){.id = "background", .classes = "background"});
        graph_list_box(list, export_figure_bounds(figure, index), 0, (GraphPen){.fill = GRAPH_COLOR_BACKGROUND});
        graph_list_close(list);
    }
    graph_list_open(list, &(GraphGroup){.classes = "page", .scale = scale});
    if (!export_page_has_graph(page->page->kind)) {
        if (page->page->kind == EXPORT_PAGE_MACHINES)
            export_draw_machines_page(list, figure, page);
        else
            export_draw_plain_slide(list, figure->metrics, page);
        graph_list_close(list);
        return list;
    }
    draw_part(list, &composer, page, PART_TITLE, (GraphRect){MARGIN, MARGIN, layout->title_width, 0});
    draw_graphs(list, page, zoom * scale * ZOOM_ALLOWANCE, figure->options.slide);
    graph_list_open(
        list,
        &(GraphGroup){.classes = "panel", .scale = layout->panel_scale, .origin = {layout->panel.x, layout->panel.y}});
    draw_part(list, &composer, page, layout->panel_below ? PART_PANEL_ACROSS : PART_PANEL,
              (GraphRect){.width = layout->panel.width / layout->panel_scale});
    graph_list_close(list);
    draw_part(list, &composer, page, PART_CAPTION, layout->caption);
    draw_part(list, &composer, page, PART_LEGEND, (GraphRect){MARGIN, layout->legend_top, inner, 0});
    graph_list_close(list);
    return list;
}
