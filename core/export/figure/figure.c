// Makes a figure's pages: their scenes and their words.
#include "core/explain/text/pretty-print.h"
#include "core/export/figure/figure-private.h"

#include <math.h>

static void clear_composed_page(gpointer data)
{
    ExportComposedPage *composed = data;
    g_clear_pointer(&composed->scenes[0], graph_scene_unref);
    g_clear_pointer(&composed->scenes[1], graph_scene_unref);
    g_clear_pointer(&composed->callouts, g_array_unref);
    g_free(composed->title);
    g_free(composed->subtitle);
    g_free(composed->caption);
}

static const char *stage_title(const GraphLayout *layout, ResultPosition position)
{
    return explain_timeline_stage(layout->timeline, explain_timeline_spot(layout->timeline, position).stage)->title;
}

// "keeps 2 calls, moves 1 and removes 2".
static void add_fate_counts(GString *text, const Result *result)
{
    static const char *const verbs[RESULT_N_FATES] = {[RESULT_KEPT] = "keeps",
                                                      [RESULT_MOVED] = "moves",
                                                      [RESULT_REMOVED] = "removes",
                                                      [RESULT_REWRITTEN] = "rewrites"};
    guint total = result_n_calls(result);
    const guint *fates = result->fates;
    g_string_append(text, total == 0 ? "finds no ARC calls" : "");
    for (guint fate = 0, counted = 0; fate < RESULT_N_FATES; counted += fates[fate++]) {
        const char *separator = counted == 0 ? "" : counted + fates[fate] == total ? " and " : ", ";
        const char *noun = counted > 0 ? "" : fates[fate] == 1 ? " call" : " calls";
        if (fates[fate] > 0)
            g_string_append_printf(text, "%s%s %u%s", separator, verbs[fate], fates[fate], noun);
    }
}

static char *make_subtitle(const GraphLayout *layout, const GraphView *view, bool side_by_side)
{
    static const char *const leads[GRAPH_N_MODES] = {"Before ", "After ", ""};
    const Result *result = layout->result;
    bool from_input = view->from.moment == RESULT_AT_INPUT;
    if (!from_input && (side_by_side || view->mode == GRAPH_MODE_DIFF))
        return g_strdup_printf("From “%s” to “%s”", stage_title(layout, view->from), stage_title(layout, view->to));
    if (!from_input || view->to.moment != RESULT_AT_OUTPUT)
        return g_strdup(stage_title(layout, view->mode == GRAPH_MODE_BEFORE && !side_by_side ? view->from : view->to));
    if (result->pipeline.count == 0)
        return g_strdup("With no passes run");
    GString *text = g_string_new(result->optimizer);
    g_string_replace(text, ",", " + ", 0);
    bool plain = !side_by_side && view->mode == GRAPH_MODE_DIFF;
    g_string_prepend(text, side_by_side ? "Before and after " : leads[view->mode]);
    add_fate_counts(g_string_append(text, plain ? " " : ", which "), result);
    return g_string_free(text, FALSE);
}

static char *make_title(const ExportPage *page)
{
    if (page->title)
        return g_strdup(page->title);
    if (page->result)
        return explain_function_name(page->result->module, page->result->id);
    return g_strdup(page->kind == EXPORT_PAGE_MACHINES ? "objc-arc" : "");
}

// `layout` may be NULL.
static ExportComposedPage *add_composed_page(ExportFigure *figure, const ExportPage *page, const GraphLayout *layout)
{
    ExportComposedPage composed = {.page = page,
                                   .theme = page->view.theme,
                                   .title = make_title(page),
                                   .callouts = layout ? graph_callouts_new(layout, page->notes) : NULL};
    g_array_append_val(figure->pages, composed);
    return &g_array_index(figure->pages, ExportComposedPage, figure->pages->len - 1);
}

static GraphScene *new_scene(GraphLayout *layout, const GraphView *view)
{
    result_safety(layout->result);
    g_autoptr(ResultSelection) selection = graph_view_selection(view, layout->result);
    return graph_scene_new(layout, view, selection);
}

static void add_page(ExportFigure *figure, const ExportPage *page, GraphLayout *layout)
{
    ExportComposedPage *composed = add_composed_page(figure, page, layout);
    GraphView view = page->view;
    bool side_by_side = page->kind == EXPORT_PAGE_SIDE_BY_SIDE;
    composed->subtitle = make_subtitle(layout, &view, side_by_side);
    if (page->caption)
        composed->caption = g_strdup(page->caption);
    else if (view.to.moment > RESULT_AT_INPUT)
        composed->caption = explain_timeline_caption(layout->timeline, view.to);
    for (int side = 0; side <= side_by_side; side++) {
        if (side_by_side)
            view.mode = side ? GRAPH_MODE_AFTER : GRAPH_MODE_BEFORE;
        composed->scenes[side] = new_scene(layout, &view);
    }
}

static void add_story(ExportFigure *figure, const ExportPage *page, GraphLayout *layout)
{
    g_autoptr(GArray) beats = explain_story(page->result, graph_selected_verdict(page->result, &page->view));
    guint chapters = 0;
    for (guint i = 0; i < beats->len; i++)
        chapters |= 1U << g_array_index(beats, ExplainBeat, i).chapter;
    for (guint i = 0; i < beats->len; i++) {
        const ExplainBeat *beat = &g_array_index(beats, ExplainBeat, i);
        GraphView view = graph_view_at_beat(&page->view, beat);
        ExportComposedPage *composed = add_composed_page(figure, page, layout);
        composed->scenes[0] = new_scene(layout, &view);
        composed->subtitle = g_strdup_printf("%s (%u of %u)", explain_chapter_title(beat->chapter), i + 1, beats->len);
        composed->caption = g_strdup(beat->caption);
        composed->chapter = beat->chapter;
        composed->chapters = chapters;
    }
}

// Takes what the machines need from a page's scenes, and lets those go if nothing else is drawn.
static void finish_machines(const ExportFigure *figure, ExportComposedPage *page)
{
    if (page->scenes[0])
        page->mark = graph_scene_current_mark(export_page_scene(page));
    if (page->page->kind != EXPORT_PAGE_MACHINES)
        return;
    g_clear_pointer(&page->scenes[0], graph_scene_unref);
    g_clear_pointer(&page->scenes[1], graph_scene_unref);
    g_free(page->subtitle);
    page->subtitle = g_strdup("the state machines of both walks");
    export_lay_out_machines(figure, page);
}

ExportFigure *export_figure_new(const ExportPage *pages, guint n_pages, const ExportFigureOptions *options,
                                GCancellable *cancellable)
{
    g_autoptr(ExportFigure) figure = g_new(ExportFigure, 1);
    figure->options = *options;
    figure->metrics = graph_metrics_new();
    figure->options.id_prefix = g_strdup(options->id_prefix);
    figure->pages = g_array_new(FALSE, FALSE, sizeof(ExportComposedPage));
    g_array_set_clear_func(figure->pages, clear_composed_page);

    figure->given = export_pages_new();
    for (const ExportPage *page = pages; page < pages + n_pages; page++) {
        ExportPage *copy = export_pages_add(figure->given, page);
        if (copy->result)
            graph_view_pin_notes(&copy->view, copy->result, copy->notes);
        figure->options.slide |= page->kind > EXPORT_PAGE_MACHINES;
    }

    g_autoptr(GraphLayout) layout = NULL;
    for (guint i = 0; i < n_pages; i++) {
        const ExportPage *page = export_pages_nth(figure->given, i);
        if (!page->result || !(export_page_has_graph(page->kind) || page->kind == EXPORT_PAGE_MACHINES)) {
            ExportComposedPage *composed = add_composed_page(figure, page, NULL);
            composed->caption = g_strdup(page->caption);
            composed->layout = (ExportPageLayout){.width = EXPORT_SLIDE_WIDTH, .height = EXPORT_SLIDE_HEIGHT};
            continue;
        }
        if (!layout || !graph_layout_matches(layout, page->result, &page->view)) {
            g_clear_pointer(&layout, graph_layout_unref);
            layout = graph_layout_new(page->result, &page->view, cancellable);
        }
        if (!layout)
            return NULL;
        guint first = figure->pages->len;
        (options->steps ? add_story : add_page)(figure, page, layout);
        export_lay_out_pages(&g_array_index(figure->pages, ExportComposedPage, first), figure->pages->len - first,
                             &figure->options);
    }
    for (guint i = 0; i < figure->pages->len; i++)
        finish_machines(figure, &g_array_index(figure->pages, ExportComposedPage, i));
    return g_steal_pointer(&figure);
}

void export_figure_free(ExportFigure *figure)
{
    g_array_unref(figure->pages);
    g_array_unref(figure->given);
    graph_metrics_free(figure->metrics);
    g_free((char *)figure->options.id_prefix);
    g_free(figure);
}

guint export_figure_n_pages(const ExportFigure *figure)
{
    return figure->pages->len;
}

void export_figure_paint(const ExportFigure *figure, guint page, GraphPainter *painter, cairo_t *cr)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    bool zoomable = cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_PDF;
    g_autoptr(GraphList) list = export_figure_draw(figure, page, zoomable ? INFINITY : fabs(matrix.xx));
    graph_painter_paint(painter, cr, list, export_figure_page(figure, page)->theme);
}
