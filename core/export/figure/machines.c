// The state machines in a figure: as its legend, in its panel, or as a page of their own.
#include "core/export/figure/figure-private.h"

#include <math.h>

enum { MARGIN = 26, GAP = 20, PAIR_WIDTH = 2 * GRAPH_MACHINE_WIDTH + GAP };

#define CAPTION_FONT ((GraphFont){GRAPH_SANS, 15})

static double open_scaled(const ExportColumn *column, double width)
{
    double scale = fmin(1, column->width / width);
    graph_list_open(column->list,
                    &(GraphGroup){.classes = "machines", .scale = scale, .origin = {column->x, column->y}});
    return scale;
}

void export_draw_machines(ExportColumn *column, const GraphMachineMark *mark)
{
    double scale = open_scaled(column, PAIR_WIDTH);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++)
        graph_machine_draw(column->list, column->metrics, (GraphPoint){walk * (GRAPH_MACHINE_WIDTH + GAP), 0}, walk,
                           mark);
    double top = GRAPH_MACHINE_HEIGHT + GAP / 2.0;
    column->y +=
        scale * (top + graph_machine_draw_key(column->list, column->metrics, (GraphPoint){0, top}, PAIR_WIDTH));
    graph_list_close(column->list);
}

void export_draw_machine(ExportColumn *column, const GraphMachineMark *mark)
{
    double scale = open_scaled(column, GRAPH_MACHINE_WIDTH);
    graph_machine_draw(column->list, column->metrics, (GraphPoint){0, 0}, mark->walk, mark);
    column->y += scale * GRAPH_MACHINE_HEIGHT;
    graph_list_close(column->list);
}

// Gives the height.
static double draw_contents(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page)
{
    ExportColumn column = {list, figure->metrics, 0, 0, PAIR_WIDTH};
    export_draw_machines(&column, &page->mark);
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
    g_autoptr(GraphList) scratch = graph_list_new();
    double height = ceil(draw_contents(scratch, figure, page));
    ExportPageLayout *layout = &page->layout;
    layout->width = figure->options.slide ? EXPORT_SLIDE_WIDTH : PAIR_WIDTH + 2 * MARGIN;
    layout->height = figure->options.slide ? EXPORT_SLIDE_HEIGHT : height + 2 * MARGIN;
    layout->graph_scale = (layout->height - 2 * MARGIN) / height;
    layout->graphs = (GraphRect){.x = (layout->width - PAIR_WIDTH * layout->graph_scale) / 2, .y = MARGIN};
}

void export_draw_machines_page(GraphList *list, const ExportFigure *figure, const ExportComposedPage *page)
{
    const ExportPageLayout *layout = &page->layout;
    graph_list_open(list, &(GraphGroup){.classes = "graphs",
                                        .scale = layout->graph_scale,
                                        .origin = {layout->graphs.x, layout->graphs.y}});
    draw_contents(list, figure, page);
    graph_list_close(list);
}

GBytes *export_machines_dot(const ExportComposedPage *page)
{
    GString *out = g_string_new("digraph arcscope {\n  node [shape=box, style=rounded];\n");
    for (guint i = 0; i < journal_n_transitions(); i++) {
        const JournalTransition *transition = journal_nth_transition(i);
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
