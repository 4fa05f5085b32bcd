// Makes a figure's pages: their scenes and their words.
#include "core/explain/text/pretty-print.h"
#include "core/export/figure/figure-private.h"

#include <math.h>

// Previews are small, and should still look like the page.
#define ZOOM_ALLOWANCE 3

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

static const char *stage_title(const ExplainTimeline *timeline, ResultPosition position)
{
    return explain_timeline_stage(timeline, explain_timeline_spot(timeline, position).stage)->title;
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

static char *make_subtitle(const Result *result, const ExplainTimeline *timeline, const GraphView *view,
                           bool side_by_side)
{
    static const char *const leads[GRAPH_N_MODES] = {"Before ", "After ", ""};
    bool from_input = view->from.moment == RESULT_AT_INPUT;
    if (!from_input && (side_by_side || view->mode == GRAPH_MODE_DIFF))
        return g_strdup_printf("From “%s” to “%s”", stage_title(timeline, view->from), stage_title(timeline, view->to));
    if (!from_input || view->to.moment != RESULT_AT_OUTPUT)
        return g_strdup(
            stage_title(timeline, view->mode == GRAPH_MODE_BEFORE && !side_by_side ? view->from : view->to));
    if (result->pipeline.count == 0)
        return g_strdup("With no passes run");
    GString *text = g_string_new(result->optimizer);
    g_string_replace(text, ",", " + ", 0);
    bool plain = !side_by_side && view->mode == GRAPH_MODE_DIFF;
    g_string_prepend(text, side_by_side ? "Before and after " : leads[view->mode]);
    if (!view->hide_reasons)
        add_fate_counts(g_string_append(text, plain ? " " : ", which "), result);
    return g_string_free(text, FALSE);
}

static char *make_title(const ExportPage *page)
{
    if (page->title)
        return g_strdup(page->title);
    if (page->result)
        return explain_function_name(page->result->module, page->result->id);
    return g_strdup(page->kind == EXPORT_PAGE_MACHINES ? "The two walks of objc-arc" : "");
}

static ExportComposedPage *add_composed_page(ExportFigure *figure, const ExportPage *page)
{
    ExportComposedPage composed = {.page = page,
                                   .view = page->view,
                                   .title = make_title(page),
                                   .layout = {.width = EXPORT_SLIDE_WIDTH, .height = EXPORT_SLIDE_HEIGHT}};
    g_array_append_val(figure->pages, composed);
    return &g_array_index(figure->pages, ExportComposedPage, figure->pages->len - 1);
}

// A slide may have no room for the rationale, so its headline is the caption.
static char *make_caption(const ExportFigure *figure, const ExportPage *page, const ExplainTimeline *timeline)
{
    if (page->caption)
        return g_strdup(page->caption);
    if (page->view.to.moment > RESULT_AT_INPUT)
        return explain_timeline_caption(timeline, page->view.to);
    const ResultVerdict *verdict = graph_selected_verdict(page->result, &page->view);
    if (!verdict || !figure->options.slide || page->view.hide_reasons || page->hidden & EXPORT_PART_RATIONALE ||
        page->kind == EXPORT_PAGE_MACHINES)
        return NULL;
    g_autoptr(ResultRationale) rationale = result_rationale_nearby(page->result, verdict);
    return g_strdup(rationale->headline);
}

static void add_page(ExportFigure *figure, const ExportPage *page, const ExplainTimeline *timeline)
{
    ExportComposedPage *composed = add_composed_page(figure, page);
    composed->spot = explain_timeline_spot(timeline, page->view.to);
    composed->subtitle = make_subtitle(page->result, timeline, &page->view, page->kind == EXPORT_PAGE_SIDE_BY_SIDE);
    composed->caption = make_caption(figure, page, timeline);
}

static void add_story(ExportFigure *figure, const ExportPage *page, const ExplainTimeline *timeline)
{
    g_autoptr(GArray) story_steps = explain_story(page->result, graph_selected_verdict(page->result, &page->view));
    guint chapters = 0;
    for (guint i = 0; i < story_steps->len; i++)
        chapters |= 1U << g_array_index(story_steps, ExplainStoryStep, i).chapter;
    for (guint i = 0; i < story_steps->len; i++) {
        const ExplainStoryStep *story_step = &g_array_index(story_steps, ExplainStoryStep, i);
        ExportComposedPage *composed = add_composed_page(figure, page);
        composed->view = graph_view_at_story_step(&page->view, story_step);
        composed->spot = explain_timeline_spot(timeline, story_step->position);
        composed->subtitle =
            g_strdup_printf("%s (%u of %u)", explain_chapter_title(story_step->chapter), i + 1, story_steps->len);
        composed->caption = g_strdup(story_step->caption);
        composed->chapter = story_step->chapter;
        composed->chapters = chapters;
    }
}

static void add_pages(ExportFigure *figure)
{
    g_autoptr(ExplainTimeline) timeline = NULL;
    const Result *timed = NULL;
    for (guint i = 0; i < figure->given->len; i++) {
        const ExportPage *page = export_pages_nth(figure->given, i);
        if (!page->result || !(export_page_has_graph(page->kind) || page->kind == EXPORT_PAGE_MACHINES)) {
            add_composed_page(figure, page)->caption = g_strdup(page->caption);
            continue;
        }
        if (page->result != timed) {
            g_clear_pointer(&timeline, explain_timeline_free);
            timeline = explain_timeline_new(page->result, IR_NO_VALUE);
            timed = page->result;
        }
        (figure->options.steps ? add_story : add_page)(figure, page, timeline);
    }
}

bool export_pages_may_share_layout(const ExportPage *a, const ExportPage *b)
{
    return a->result && a->result == b->result && a->kind == b->kind && a->view.selection == b->view.selection;
}

// Notes and pinned lines may differ: the layout then has those of all its pages.
static bool may_share_layout(const ExportComposedPage *a, const ExportComposedPage *b)
{
    const ExportParts walks = EXPORT_PART_TOP_DOWN | EXPORT_PART_BOTTOM_UP;
    GraphView first = a->view;
    GraphView second = b->view;
    first.n_pinned = second.n_pinned = 0;
    return a->page->result == b->page->result && a->page->kind == b->page->kind &&
           (a->page->hidden & walks) == (b->page->hidden & walks) && first.selection == second.selection &&
           first.pointer == second.pointer && first.focus == second.focus && first.exact == second.exact &&
           graph_view_same_folds(&first, &second);
}

// The machines need of a scene only what is lit.
static bool lay_out_machines(const ExportFigure *figure, ExportComposedPage *pages, guint count,
                             GCancellable *cancellable)
{
    if (pages->page->result && !export_fit_graphs(pages, count, NULL, cancellable))
        return false;
    for (ExportComposedPage *page = pages; page < pages + count; page++) {
        g_clear_pointer(&page->scenes[0], graph_scene_unref);
        g_free(page->subtitle);
        page->subtitle = g_strdup("their state machines");
        export_lay_out_machines(figure, page);
    }
    return true;
}

static bool lay_out(const ExportFigure *figure, ExportComposedPage *pages, guint count, GCancellable *cancellable)
{
    if (pages->page->kind == EXPORT_PAGE_MACHINES)
        return lay_out_machines(figure, pages, count, cancellable);
    return !export_page_has_graph(pages->page->kind) ||
           (figure->options.slide ? export_lay_out_slides : export_lay_out_pages)(figure, pages, count, cancellable);
}

ExportFigure *export_figure_new(const ExportPage *pages, guint n_pages, const ExportFigureOptions *options,
                                GCancellable *cancellable)
{
    g_autoptr(ExportFigure) figure = g_new(ExportFigure, 1);
    figure->options = *options;
    figure->metrics = graph_metrics_new();
    figure->pages = g_array_new(FALSE, FALSE, sizeof(ExportComposedPage));
    g_array_set_clear_func(figure->pages, clear_composed_page);

    figure->given = export_pages_new();
    for (const ExportPage *page = pages; page < pages + n_pages; page++) {
        ExportPage *copy = export_pages_add(figure->given, page);
        if (copy->result)
            graph_view_pin_notes(&copy->view, copy->result, copy->notes);
        figure->options.slide |= page->kind > EXPORT_PAGE_MACHINES;
    }

    add_pages(figure);
    ExportComposedPage *composed = &g_array_index(figure->pages, ExportComposedPage, 0);
    for (guint first = 0, end = 0; first < figure->pages->len; first = end) {
        while (end < figure->pages->len && may_share_layout(&composed[first], &composed[end]))
            end++;
        if (!lay_out(figure, &composed[first], end - first, cancellable))
            return NULL;
    }
    return g_steal_pointer(&figure);
}

void export_figure_free(ExportFigure *figure)
{
    g_array_unref(figure->pages);
    g_array_unref(figure->given);
    graph_metrics_free(figure->metrics);
    g_free(figure);
}

guint export_figure_n_pages(const ExportFigure *figure)
{
    return figure->pages->len;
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
    double scale = figure->options.slide ? EXPORT_SLIDE_SCALE : 1;
    GraphList *list = graph_list_new();
    if (!figure->options.transparent) {
        graph_list_open(list, &(GraphGroup){.id = "background", .classes = "background"});
        graph_list_box(list, export_figure_bounds(figure, index), 0, (GraphPen){.fill = GRAPH_COLOR_BACKGROUND});
        graph_list_close(list);
    }
    graph_list_open(list, &(GraphGroup){.classes = "page", .scale = scale});
    if (page->page->kind == EXPORT_PAGE_MACHINES)
        export_draw_machines_page(list, figure, page);
    else if (!export_page_has_graph(page->page->kind))
        export_draw_plain_slide(list, figure->metrics, page);
    else if (figure->options.slide)
        export_draw_graph_slide(list, figure, page, zoom * scale * ZOOM_ALLOWANCE);
    else
        export_draw_graph_page(list, figure, page, zoom * ZOOM_ALLOWANCE);
    graph_list_close(list);
    return list;
}

void export_figure_paint(const ExportFigure *figure, guint page, GraphPainter *painter, cairo_t *cr)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    bool zoomable = cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_PDF;
    g_autoptr(GraphList) list = export_figure_draw(figure, page, zoomable ? INFINITY : fabs(matrix.xx));
    graph_painter_paint(painter, cr, list, export_figure_page(figure, page)->view.theme);
}
