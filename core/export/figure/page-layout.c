// Composes a page: where its parts go, at natural size or on a slide, and then its display list.
#include "core/export/figure/figure-private.h"
#include "core/graph/scene/draw.h"

#include <math.h>

enum {
    // A slide is composed at this size and enlarged to 1920 by 1080, so its words are half as large again.
    SLIDE_WIDTH = 1280,
    SLIDE_HEIGHT = 720,
    MARGIN = 26,
    GAP = 12,
    PANEL_WIDTH = 370,
    NARROW_PANEL_WIDTH = 300,
    MIN_WIDTH = 660,
    MIN_WIDTH_ACROSS = 1040, // for the panel's sections side by side
    WIDEST_BESIDE_PANEL = 1400,
    WIDEST_TEXT = 1500,
    PAIR_HEADING = 30,
    MOST_CAPTION_LINES = 6,
};

#define SLIDE_SCALE 1.5
#define LARGEST_GRAPH_SCALE 1.7
#define WORTH_A_CHANGE 1.02
#define SMALLEST_PANEL 0.2
#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 20})
// Previews are small, and should still look like the page.
#define ZOOM_ALLOWANCE 3

// Where the panel goes on a slide. In a column with the title, it leaves the graph the whole height.
typedef struct {
    enum { PLACE_BESIDE, PLACE_BELOW, PLACE_COLUMN } place;
    double width;
} Style;

typedef enum { PART_TITLE, PART_PANEL, PART_PANEL_ACROSS, PART_CAPTION, PART_LEGEND } Part;

typedef struct {
    const GraphSheet *sheets;
    guint count;
    const GraphFigureOptions *options;
    GraphFurniture furniture;
} Composer;

static void draw_caption(GraphColumn *column, const char *caption)
{
    g_auto(GStrv) lines = graph_text_wrap(column->metrics, CAPTION_FONT, caption, column->width);
    GraphFont font = CAPTION_FONT;
    font.size *= fmin(1, sqrt((double)MOST_CAPTION_LINES / MAX(g_strv_length(lines), 1)));
    graph_list_open(column->list, &(GraphGroup){.id = "caption", .classes = "caption"});
    graph_column_paragraph(column, font, GRAPH_INK_TEXT, caption);
    graph_list_close(column->list);
}

// Gives its height.
static double draw_part(GraphList *list, const Composer *composer, const GraphSheet *sheet, Part part, GraphRect place)
{
    const GraphScene *scene = graph_sheet_scene(sheet);
    GraphColumn column = {list, scene->layout->metrics, place.x, place.y, fmin(place.width, WIDEST_TEXT)};
    if (part == PART_TITLE)
        graph_draw_title(&column, sheet, composer->options->bare);
    else if (part == PART_LEGEND)
        graph_draw_legend(&column, sheet, composer->furniture.keys);
    else if (part == PART_CAPTION && sheet->caption)
        draw_caption(&column, sheet->caption);
    else if (part != PART_CAPTION && scene->rationale && !composer->options->bare)
        graph_draw_panel(&column, sheet, part == PART_PANEL_ACROSS);
    return column.y - place.y;
}

// The most that a part needs on any of the sheets.
static double measure(const Composer *composer, Part part, double width)
{
    g_autoptr(GraphList) spare = graph_list_new();
    double height = 0;
    for (guint i = 0; i < composer->count; i++)
        height = fmax(height, draw_part(spare, composer, &composer->sheets[i], part, (GraphRect){.width = width}));
    return ceil(height);
}

static double with_gap(double size)
{
    return size > 0 ? size + GAP : 0;
}

static GraphRect natural_graphs(const GraphSheet *sheet)
{
    GraphRect bounds = graph_scene_bounds(sheet->scenes[0]);
    return sheet->scenes[1] ? (GraphRect){0, 0, 2 * bounds.width, bounds.height + PAIR_HEADING}
                            : (GraphRect){0, 0, bounds.width, bounds.height};
}

// A panel that is too tall for its room is scaled down, and keeps its width.
static void divide_body(Composer *composer, GraphRect body, Style style)
{
    bool below = style.place == PLACE_BELOW;
    GraphFurniture *furniture = &composer->furniture;
    Part part = below ? PART_PANEL_ACROSS : PART_PANEL;
    double width = below ? body.width : style.width;
    double room = below && composer->options->slide ? body.height / 2 : body.height;
    double scale = 1;
    double height = measure(composer, part, width);
    while (height > room && scale > SMALLEST_PANEL) {
        scale *= 0.96;
        height = measure(composer, part, width / scale) * scale;
    }
    furniture->panel_below = below;
    furniture->panel_scale = scale;
    furniture->panel = (GraphRect){body.x, below ? graph_rect_bottom(body) - height : body.y, width, height};
    furniture->graphs = body;
    if (below) {
        furniture->graphs.height -= with_gap(height);
    } else if (height > 0) {
        furniture->graphs.x += width + GAP;
        furniture->graphs.width -= width + GAP;
    }
}

// Gives the room that is left for the graph and the panel. A height of zero grows to hold `body_height`.
static GraphRect frame_page(Composer *composer, double width, double height, double body_height)
{
    GraphFurniture *furniture = &composer->furniture;
    double inner = width - 2 * MARGIN;
    double top = MARGIN + with_gap(measure(composer, PART_TITLE, furniture->title_width));
    double caption = measure(composer, PART_CAPTION, inner);
    double foot = 2 * GAP + with_gap(caption) + measure(composer, PART_LEGEND, inner) + MARGIN - GAP;
    furniture->width = width;
    furniture->height = height > 0 ? height : ceil(top + body_height + foot);
    furniture->caption = (GraphRect){MARGIN, furniture->height - foot + 1.5 * GAP, inner, caption};
    furniture->legend_top = furniture->caption.y + with_gap(caption);
    return (GraphRect){MARGIN, top, inner, fmax(furniture->height - foot - top, PAIR_HEADING)};
}

static GraphFurniture try_slide(Composer composer, Style style)
{
    GraphFurniture *furniture = &composer.furniture;
    furniture->title_width = style.place == PLACE_COLUMN ? style.width : SLIDE_WIDTH - 2 * MARGIN;
    GraphRect body = frame_page(&composer, SLIDE_WIDTH, SLIDE_HEIGHT, 0);
    divide_body(&composer, body, style);
    if (style.place == PLACE_COLUMN)
        furniture->graphs =
            (GraphRect){MARGIN + style.width + GAP, GAP, body.width - style.width - GAP, graph_rect_bottom(body) - GAP};
    GraphRect size = natural_graphs(composer.sheets);
    furniture->graph_scale =
        fmin(LARGEST_GRAPH_SCALE, fmin(furniture->graphs.width / size.width, furniture->graphs.height / size.height));
    // With no panel beside it, the graph stands in the middle of the slide if the title lets it.
    if (style.place == PLACE_COLUMN && furniture->panel.height == 0)
        furniture->graphs.width = fmax(size.width * furniture->graph_scale, SLIDE_WIDTH - 2 * furniture->graphs.x);
    return *furniture;
}

// Takes the style in which the graph and the panel come out largest.
static void furnish_slide(Composer *composer)
{
    static const Style styles[] = {{PLACE_BESIDE, PANEL_WIDTH},
                                   {PLACE_BELOW, 0},
                                   {PLACE_COLUMN, PANEL_WIDTH},
                                   {PLACE_BESIDE, NARROW_PANEL_WIDTH},
                                   {PLACE_COLUMN, NARROW_PANEL_WIDTH}};
    for (const Style *style = styles; style < styles + G_N_ELEMENTS(styles); style++) {
        const GraphFurniture *best = &composer->furniture;
        GraphFurniture other = try_slide(*composer, *style);
        if (other.graph_scale * other.panel_scale > best->graph_scale * best->panel_scale * WORTH_A_CHANGE)
            composer->furniture = other;
    }
}

static void furnish_naturally(Composer *composer)
{
    GraphRect graphs = natural_graphs(composer->sheets);
    double beside = measure(composer, PART_PANEL, PANEL_WIDTH);
    bool below = beside > 0 && (composer->sheets->scenes[1] || graphs.width > WIDEST_BESIDE_PANEL);
    double inner = ceil(below ? fmax(graphs.width, MIN_WIDTH_ACROSS)
                              : fmax(graphs.width + (beside > 0 ? PANEL_WIDTH + GAP : 0), MIN_WIDTH));
    double height =
        below ? graphs.height + with_gap(measure(composer, PART_PANEL_ACROSS, inner)) : fmax(graphs.height, beside);
    composer->furniture.title_width = inner;
    divide_body(composer, frame_page(composer, inner + 2 * MARGIN, 0, height),
                (Style){below ? PLACE_BELOW : PLACE_BESIDE, PANEL_WIDTH});
    composer->furniture.graph_scale = 1;
    composer->furniture.graphs.height = graphs.height;
}

void graph_furnish(GraphSheet *sheets, guint count, const GraphFigureOptions *options)
{
    Composer composer = {.sheets = sheets, .count = count, .options = options};
    for (guint i = 0; i < count; i++) {
        for (guint side = 0; side < G_N_ELEMENTS(sheets->scenes) && sheets[i].scenes[side]; side++)
            composer.furniture.keys |= graph_scene_keys(sheets[i].scenes[side]);
    }
    if (options->slide)
        furnish_slide(&composer);
    else
        furnish_naturally(&composer);
    for (guint i = 0; i < count; i++)
        sheets[i].furniture = composer.furniture;
}

static void draw_scene(GraphList *list, const GraphScene *scene, GraphPoint corner, const char *ids, double zoom)
{
    GraphRect bounds = graph_scene_bounds(scene);
    g_autofree char *id = g_strconcat(ids, "graph", NULL);
    graph_list_open(
        list,
        &(GraphGroup){.id = id, .classes = "graph", .scale = 1, .origin = {corner.x - bounds.x, corner.y - bounds.y}});
    graph_scene_draw(scene, list, &(GraphFrame){.visible = bounds, .zoom = zoom > 0 ? zoom : 1}, zoom > 0 ? NULL : ids);
    graph_list_close(list);
}

static void draw_graphs(GraphList *list, const GraphSheet *sheet, double zoom)
{
    GraphRect room = sheet->furniture.graphs;
    GraphRect size = natural_graphs(sheet);
    double scale = sheet->furniture.graph_scale;
    GraphPoint origin = {round(room.x + (room.width - size.width * scale) / 2),
                         round(room.y + (room.height - size.height * scale) / 2)};
    graph_list_open(list, &(GraphGroup){.classes = "graphs", .scale = scale, .origin = origin});
    if (!sheet->scenes[1])
        draw_scene(list, sheet->scenes[0], (GraphPoint){0, 0}, "", zoom * scale);
    for (int side = 0; side < 2 && sheet->scenes[1]; side++) {
        double x = side * size.width / 2;
        graph_list_text(list, (GraphPoint){x + size.width / 4, PAIR_HEADING / 2.0}, GRAPH_MIDDLE,
                        (GraphFont){GRAPH_SANS_BOLD, 19}, GRAPH_INK_TEXT, side ? "After" : "Before");
        draw_scene(list, sheet->scenes[side], (GraphPoint){x, PAIR_HEADING}, side ? "after-" : "before-", zoom * scale);
    }
    graph_list_close(list);
}

GraphRect graph_figure_bounds(const GraphFigure *figure, guint page)
{
    const GraphFurniture *furniture = &graph_figure_sheet(figure, page)->furniture;
    double scale = figure->options.slide ? SLIDE_SCALE : 1;
    return (GraphRect){0, 0, furniture->width * scale, furniture->height * scale};
}

GraphList *graph_figure_draw(const GraphFigure *figure, guint page, double zoom)
{
    const GraphSheet *sheet = graph_figure_sheet(figure, page);
    const GraphFurniture *furniture = &sheet->furniture;
    Composer composer = {sheet, 1, &figure->options, *furniture};
    double scale = figure->options.slide ? SLIDE_SCALE : 1;
    double inner = furniture->width - 2 * MARGIN;
    GraphList *list = graph_list_new();
    if (!figure->options.transparent) {
        graph_list_open(list, &(GraphGroup){.id = "background", .classes = "background"});
        graph_list_box(list, graph_figure_bounds(figure, page), 0, (GraphPen){.fill = GRAPH_INK_PAPER});
        graph_list_close(list);
    }
    graph_list_open(list, &(GraphGroup){.classes = "page", .scale = scale});
    draw_part(list, &composer, sheet, PART_TITLE, (GraphRect){MARGIN, MARGIN, furniture->title_width, 0});
    draw_graphs(list, sheet, zoom * scale * ZOOM_ALLOWANCE);
    graph_list_open(list, &(GraphGroup){.classes = "panel",
                                        .scale = furniture->panel_scale,
                                        .origin = {furniture->panel.x, furniture->panel.y}});
    draw_part(list, &composer, sheet, furniture->panel_below ? PART_PANEL_ACROSS : PART_PANEL,
              (GraphRect){.width = furniture->panel.width / furniture->panel_scale});
    graph_list_close(list);
    draw_part(list, &composer, sheet, PART_CAPTION, furniture->caption);
    draw_part(list, &composer, sheet, PART_LEGEND, (GraphRect){MARGIN, furniture->legend_top, inner, 0});
    graph_list_close(list);
    return list;
}
