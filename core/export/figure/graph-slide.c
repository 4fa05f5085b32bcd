// A slide with a graph. The graph takes the room that it needs, and the rest appears only where it fits at full size.
#include "core/export/figure/figure-private.h"
#include "core/graph/scene/plot.h"

#include <math.h>

enum {
    GAP = 28,
    SECTION_GAP = 18,
    OVERHANG = 6, // of the graph's room, into the gaps of the frame
    SUBTITLE_RISE = 16,
    MIN_PANEL_WIDTH = 290,
    MAX_PANEL_WIDTH = 400,
    PANEL_BELOW_WIDTH = 760,
    BADGE_RADIUS = 13,
    INDENT = 36,
    MAX_WARNING_LINES = 2,
};

#define SMALL_FONT ((GraphFont){GRAPH_SANS, EXPORT_SLIDE_MIN_SIZE})
#define EVIDENCE_FONT ((GraphFont){GRAPH_SANS, 18})
#define LEAST_SCALE (EXPORT_SLIDE_MIN_SIZE / GRAPH_SMALL_FONT.size + 0.001)
#define WANTED_SCALE (0.94 * EXPORT_SLIDE_CODE_SIZE / GRAPH_CODE_FONT.size)
#define MAX_SCALE (1.1 * EXPORT_SLIDE_CODE_SIZE / GRAPH_CODE_FONT.size)
#define MACHINE_SCALE (EXPORT_SLIDE_MIN_SIZE / GRAPH_MACHINE_MIN_TEXT + 0.001)
#define SOURCE_SHARE 0.46

// The title, the caption and what qualifies the result. Gives the room that they leave, which needs no scene.
static GraphRect draw_frame(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page)
{
    GraphRect room = export_draw_slide_frame(list, metrics, page);
    ExportColumn column = {list, metrics, room.x, room.y - SUBTITLE_RISE, room.width};
    g_autofree char *excerpt = page->scenes[0] ? export_describe_excerpt(page) : NULL;
    const char *subtitle = page->page->hidden & EXPORT_PART_TITLE ? NULL : page->subtitle;
    g_autofree char *line = g_strconcat(subtitle ? subtitle : "", subtitle && excerpt ? "  ·  " : "", excerpt, NULL);
    graph_list_open(list, &(GraphGroup){.id = "subtitle", .classes = "subtitle"});
    export_column_line(&column, SMALL_FONT, GRAPH_COLOR_MUTED, line);
    graph_list_close(list);
    export_draw_warnings(&column, page, SMALL_FONT.size, MAX_WARNING_LINES);
    column.y += OVERHANG;
    return (GraphRect){room.x, column.y, room.width, fmax(graph_rect_bottom(room) + OVERHANG - column.y, GAP)};
}

static void draw_evidence(ExportColumn *column, const ExportComposedPage *page)
{
    const GraphScene *scene = export_page_scene(page);
    if (!graph_scene_shows_reasons(scene) || page->page->hidden & EXPORT_PART_RATIONALE)
        return;
    ExportColumn text = {column->list, column->metrics, column->x + INDENT, column->y, column->width - INDENT};
    graph_list_open(column->list, &(GraphGroup){.id = "rationale", .classes = "rationale"});
    for (guint i = 0; i < scene->rationale->evidence->len; i++) {
        text.y += i > 0 ? 10 : 0;
        graph_list_badge(column->list, (GraphPoint){column->x + BADGE_RADIUS, text.y + BADGE_RADIUS - 1}, BADGE_RADIUS,
                         i + 1);
        export_column_paragraph(&text, EVIDENCE_FONT, GRAPH_COLOR_TEXT,
                                g_array_index(scene->rationale->evidence, ResultEvidence, i).note);
    }
    graph_list_close(column->list);
    column->y = text.y;
}

// For a part that is made at natural size. Gives its column, which end_enlarged() takes back.
static ExportColumn begin_enlarged(const ExportColumn *column)
{
    graph_list_open(column->list,
                    &(GraphGroup){.classes = "panel", .scale = LEAST_SCALE, .origin = {column->x, column->y}});
    return (ExportColumn){column->list, column->metrics, 0, 0, column->width / LEAST_SCALE};
}

static void end_enlarged(ExportColumn *column, const ExportColumn *inner)
{
    graph_list_close(column->list);
    column->y += inner->y * LEAST_SCALE;
}

static void draw_plot(ExportColumn *column, const ExportComposedPage *page)
{
    if (!export_page_has_plot(page))
        return;
    const ResultCounts *counts = export_page_scene(page)->selection->counts;
    export_column_line(column, SMALL_FONT, GRAPH_COLOR_MUTED, "References held");
    ExportColumn inner = begin_enlarged(column);
    graph_plot_draw(inner.list, counts, 0, 0, inner.width);
    inner.y = graph_plot_height(counts);
    end_enlarged(column, &inner);
    export_draw_other_steps(column, page, SMALL_FONT);
}

static void draw_legend(ExportColumn *column, const ExportComposedPage *page)
{
    if (page->page->hidden & EXPORT_PART_LEGEND)
        return;
    ExportColumn inner = begin_enlarged(column);
    // States have their names beside them.
    export_draw_legend(&inner, page,
                       export_legend_keys(export_page_scene(page)) & ~((1U << EXPORT_KEY_KNOWN_SAFE) - 1));
    end_enlarged(column, &inner);
}

typedef void (*Section)(ExportColumn *column, const ExportComposedPage *page);

static double measure(Section section, const GraphMetrics *metrics, const ExportComposedPage *page, double width)
{
    g_autoptr(GraphList) scratch = graph_list_new();
    ExportColumn column = {scratch, metrics, 0, 0, width};
    section(&column, page);
    return column.y;
}

// Each section that fits in what those before it leave. Gives their height.
static double draw_panel(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page, GraphRect room)
{
    static const Section sections[] = {draw_evidence, draw_plot, draw_legend};
    ExportColumn column = {list, metrics, room.x, room.y, room.width};
    // A legend alone is not worth moving the graph for, unless its signs are all that a slide has.
    bool wants_legend = !export_page_scene(page)->verdict;
    for (const Section *section = sections; section < sections + G_N_ELEMENTS(sections); section++) {
        double height = measure(*section, metrics, page, room.width);
        double gap = column.y > room.y ? SECTION_GAP : 0;
        if (height == 0 || column.y + gap + height > graph_rect_bottom(room) ||
            (*section == draw_legend && gap == 0 && !wants_legend))
            continue;
        column.y += gap;
        (*section)(&column, page);
    }
    return column.y - room.y;
}

static bool has_machine(const ExportFigure *figure, const ExportComposedPage *page)
{
    return figure->options.machines && page->spot.walking && page->page->kind == EXPORT_PAGE_GRAPH &&
           export_page_shows_walk(page, page->spot.walk);
}

// What all the pages leave.
static GraphRect find_room(const ExportFigure *figure, const ExportComposedPage *pages, guint count)
{
    g_autoptr(GraphList) scratch = graph_list_new();
    GraphRect room = draw_frame(scratch, figure->metrics, pages);
    for (guint i = 1; i < count; i++) {
        GraphRect other = draw_frame(scratch, figure->metrics, &pages[i]);
        double bottom = fmin(graph_rect_bottom(room), graph_rect_bottom(other));
        room.y = fmax(room.y, other.y);
        room.height = fmax(bottom - room.y, GAP);
    }
    return room;
}

static bool any_has_panel(const ExportFigure *figure, const ExportComposedPage *pages, guint count, GraphRect panel)
{
    g_autoptr(GraphList) scratch = graph_list_new();
    for (guint i = 0; i < count; i++) {
        if (draw_panel(scratch, figure->metrics, &pages[i], panel) > 0)
            return true;
    }
    return false;
}

// For the evidence alone. Empty if a graph of that height leaves too little.
static GraphRect find_panel_below(const ExportFigure *figure, const ExportComposedPage *pages, guint count,
                                  GraphRect room, double graph_height)
{
    double height = 0;
    for (guint i = 0; i < count; i++)
        height = fmax(height, measure(draw_evidence, figure->metrics, &pages[i], PANEL_BELOW_WIDTH));
    if (height == 0 || graph_height + height + SECTION_GAP + OVERHANG > room.height)
        return (GraphRect){0};
    height += OVERHANG;
    return (GraphRect){graph_rect_centre(room).x - PANEL_BELOW_WIDTH / 2.0, graph_rect_bottom(room) - height,
                       PANEL_BELOW_WIDTH, height};
}

// `reserved` is the width that a listing or a machine must have.
static void divide_room(const ExportFigure *figure, ExportComposedPage *pages, guint count, GraphRect room,
                        double reserved)
{
    GraphRect size = export_graphs_size(pages);
    bool has_source = pages->page->kind == EXPORT_PAGE_SOURCE_AND_GRAPH;
    double scale = fmin(has_source ? WANTED_SCALE : MAX_SCALE,
                        fmin((room.width - reserved) / size.width, room.height / size.height));
    double spare = room.width - size.width * fmin(scale, WANTED_SCALE) - GAP;
    GraphRect panel = room;
    panel.width = has_source     ? room.width - size.width * scale - GAP
                  : reserved > 0 ? reserved - GAP
                                 : CLAMP(room.width - size.width * scale - GAP, MIN_PANEL_WIDTH, MAX_PANEL_WIDTH);
    panel.x = has_source ? room.x : graph_rect_right(room) - panel.width;
    if (reserved > 0 || (spare >= MIN_PANEL_WIDTH && any_has_panel(figure, pages, count, panel))) {
        room.x += has_source ? panel.width + GAP : 0;
        room.width -= panel.width + GAP;
        scale = fmin(scale, room.width / size.width);
    } else {
        panel = find_panel_below(figure, pages, count, room, size.height * fmin(scale, WANTED_SCALE));
        room.height -= panel.height > 0 ? panel.height + SECTION_GAP : 0;
        scale = fmin(scale, room.height / size.height);
    }
    for (guint i = 0; i < count; i++)
        pages[i].layout = (ExportPageLayout){EXPORT_SLIDE_WIDTH, EXPORT_SLIDE_HEIGHT, .graphs = room,
                                             .graph_scale = scale, .panel = panel};
}

// Pages that cannot all be read on one layout are halved, so that a story moves closer as seldom as it can.
bool export_lay_out_slides(const ExportFigure *figure, ExportComposedPage *pages, guint count,
                           GCancellable *cancellable)
{
    GraphRect room = find_room(figure, pages, count);
    double reserved = pages->page->kind == EXPORT_PAGE_SOURCE_AND_GRAPH ? room.width * SOURCE_SHARE + GAP : 0;
    for (guint i = 0; i < count; i++)
        reserved = has_machine(figure, &pages[i]) ? GRAPH_MACHINE_WIDTH * MACHINE_SCALE + GAP : reserved;
    ExportRoom limits = {room.width - reserved, room.height, LEAST_SCALE, WANTED_SCALE, .optional = count > 1};
    if (export_fit_graphs(pages, count, &limits, cancellable)) {
        divide_room(figure, pages, count, room, reserved);
        return true;
    }
    return !g_cancellable_is_cancelled(cancellable) && export_lay_out_slides(figure, pages, count / 2, cancellable) &&
           export_lay_out_slides(figure, pages + count / 2, count - count / 2, cancellable);
}

void export_draw_graph_slide(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page, double zoom)
{
    draw_frame(list, figure->metrics, page);
    export_draw_graphs(list, page, zoom);
    GraphRect panel = page->layout.panel;
    if (page->page->kind == EXPORT_PAGE_SOURCE_AND_GRAPH) {
        // The notes stand on the graph.
        ExportPage source = *page->page;
        source.view = page->view;
        source.notes = NULL;
        export_draw_source(list, figure->metrics, &source, panel);
    } else if (has_machine(figure, page)) {
        export_draw_machine(list, figure->metrics, panel, &page->mark);
    } else if (!graph_rect_is_empty(panel)) {
        g_autoptr(GraphList) scratch = graph_list_new();
        panel.y += floor((panel.height - draw_panel(scratch, figure->metrics, page, panel)) / 2);
        panel.height = graph_rect_bottom(page->layout.panel) - page->layout.panel.y;
        draw_panel(list, figure->metrics, page, panel);
    }
}
