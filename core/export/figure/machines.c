// The state machines in a figure: as its legend, in its panel, or as a page of their own.
#include "core/export/figure/figure-private.h"

#include <math.h>

enum { MARGIN = 26, GAP = 20, PAIR_WIDTH = 2 * GRAPH_MACHINE_WIDTH + GAP };

#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 15})
#define TITLE_FONT ((GraphFont){GRAPH_SANS_BOLD, 20})
#define SLIDE_SCALE (EXPORT_SLIDE_MIN_SIZE / GRAPH_MACHINE_MIN_TEXT + 0.001)
#define SLIDE_KEY_SCALE (EXPORT_SLIDE_MIN_SIZE / GRAPH_SMALL_FONT.size + 0.001)
#define MAX_SLIDE_SCALE 1.7

static guint count_walks(const ExportComposedPage *page)
{
    return export_page_shows_walk(page, JOURNAL_TOP_DOWN) + export_page_shows_walk(page, JOURNAL_BOTTOM_UP);
}

// Each is `step` from the one before it.
static void draw_walks(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page, GraphPoint step)
{
    GraphPoint at = {0, 0};
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        if (export_page_shows_walk(page, walk)) {
            graph_machine_draw(list, metrics, at, walk, &page->mark);
            at = step;
        }
    }
}

void export_draw_machines(ExportColumn *column, const ExportComposedPage *page)
{
    bool across = column->width >= PAIR_WIDTH * GRAPH_SMALL_FONT.size / GRAPH_MACHINE_MIN_TEXT;
    double width = across ? PAIR_WIDTH : GRAPH_MACHINE_WIDTH;
    double scale = fmin(1, column->width / width);
    graph_list_open(
        column->list,
        &(GraphGroup){.classes = "machines",
                      .scale = scale,
                      .origin = {column->x + (across ? 0 : (column->width - width * scale) / 2), column->y}});
    draw_walks(column->list, column->metrics, page,
               across ? (GraphPoint){GRAPH_MACHINE_WIDTH + GAP, 0} : (GraphPoint){0, GRAPH_MACHINE_HEIGHT + GAP / 2.0});
    graph_list_close(column->list);
    column->y += scale * (GRAPH_MACHINE_HEIGHT + GAP / 2.0) * MIN(count_walks(page), across ? 1 : 2);
    if (!(page->page->hidden & EXPORT_PART_LEGEND))
        column->y += graph_machine_draw_key(column->list, column->metrics, (GraphPoint){column->x, column->y},
                                            fmin(column->width, PAIR_WIDTH));
}

// In the middle of `room`.
static void open_fitted(GraphList *list, GraphRect room, double width)
{
    double scale = fmin(MAX_SLIDE_SCALE, fmin(room.width / width, room.height / GRAPH_MACHINE_HEIGHT));
    GraphPoint centre = graph_rect_centre(room);
    GraphPoint origin = {centre.x - width * scale / 2, centre.y - GRAPH_MACHINE_HEIGHT * scale / 2};
    graph_list_open(list, &(GraphGroup){.classes = "machines", .scale = scale, .origin = origin});
}

void export_draw_machine(GraphList *list, const GraphMetrics *metrics, GraphRect room, const GraphMachineMark *mark)
{
    open_fitted(list, room, GRAPH_MACHINE_WIDTH);
    graph_machine_draw(list, metrics, (GraphPoint){0, 0}, mark->walk, mark);
    graph_list_close(list);
}

// The key appears only if the machines stay legible above it.
static void draw_slide(GraphList *list, const GraphMetrics *metrics, const ExportComposedPage *page)
{
    GraphRect room = export_draw_slide_frame(list, metrics, page);
    g_autoptr(GraphList) scratch = graph_list_new();
    double key_width = room.width / SLIDE_KEY_SCALE;
    double key = SLIDE_KEY_SCALE * graph_machine_draw_key(scratch, metrics, (GraphPoint){0, 0}, key_width);
    if (!(page->page->hidden & EXPORT_PART_LEGEND) && room.height - key >= GRAPH_MACHINE_HEIGHT * SLIDE_SCALE) {
        room.height -= key;
        graph_list_open(list, &(GraphGroup){.classes = "panel",
                                            .scale = SLIDE_KEY_SCALE,
                                            .origin = {room.x, graph_rect_bottom(room) + GAP / 4.0}});
        graph_machine_draw_key(list, metrics, (GraphPoint){0, 0}, key_width);
        graph_list_close(list);
    }
    open_fitted(list, room, count_walks(page) > 1 ? PAIR_WIDTH + 2 * GAP : GRAPH_MACHINE_WIDTH);
    draw_walks(list, metrics, page, (GraphPoint){GRAPH_MACHINE_WIDTH + 3 * GAP, 0});
    graph_list_close(list);
}

// Gives the bottom.
static double draw_contents(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page)
{
    const ExportPageLayout *layout = &page->layout;
    ExportColumn column = {list, figure->metrics, layout->margin, layout->margin, layout->width - 2 * layout->margin};
    if (page->page->title && !(page->page->hidden & EXPORT_PART_TITLE)) {
        graph_list_open(list, &(GraphGroup){.id = "title", .classes = "title"});
        export_column_paragraph(&column, TITLE_FONT, GRAPH_COLOR_TEXT, page->title);
        graph_list_close(list);
        column.y += GAP / 2.0;
    }
    export_draw_machines(&column, page);
    if (page->caption) {
        column.y += GAP / 2.0;
        graph_list_open(list, &(GraphGroup){.id = "caption", .classes = "caption"});
        export_column_paragraph(&column, CAPTION_FONT, GRAPH_COLOR_TEXT, page->caption);
        graph_list_close(list);
    }
    return column.y;
}

void export_lay_out_machines(const ExportFigure *figure, ExportComposedPage *page)
{
    if (figure->options.slide)
        return;
    g_autoptr(GraphList) scratch = graph_list_new();
    page->layout.width = fmin(PAIR_WIDTH + 2 * MARGIN, export_widest_page(figure));
    page->layout.margin = page->layout.width < PAIR_WIDTH + 2 * MARGIN ? GRAPH_PADDING : MARGIN;
    page->layout.height = ceil(draw_contents(scratch, figure, page)) + page->layout.margin;
}

void export_draw_machines_page(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page)
{
    if (figure->options.slide)
        draw_slide(list, figure->metrics, page);
    else
        draw_contents(list, figure, page);
}

GBytes *export_machines_dot(const ExportComposedPage *page)
{
    GString *out = g_string_new("digraph arcscope {\n  node [shape=box, style=rounded];\n");
    for (guint i = 0; i < journal_n_transitions(); i++) {
        const JournalTransition *transition = journal_nth_transition(i);
        if (!export_page_shows_walk(page, transition->walk))
            continue;
        const char *walk = transition->walk == JOURNAL_TOP_DOWN ? "top-down" : "bottom-up";
        const char *ends[] = {transition->from == JOURNAL_ANY_OPEN_STATE ? "any but None"
                                                                         : journal_state_name(transition->from),
                              graph_transition_target(transition)};
        g_string_append_printf(out, "  subgraph \"cluster %s\" { label=\"%s\"; ", walk, walk);
        for (guint end = 0; end < G_N_ELEMENTS(ends); end++)
            g_string_append_printf(out, "\"%s %s\" [label=\"%s\"]; ", walk, ends[end], ends[end]);
        g_string_append_printf(out, "\"%s %s\" -> \"%s %s\" [label=\"%s\"%s]; }\n", walk, ends[0], walk, ends[1],
                               graph_input_label(transition->input),
                               page->mark.transition == transition ? ", penwidth=3" : "");
    }
    return g_string_free_to_bytes(g_string_append(out, "}\n"));
}
