// Gives pages their scenes. Where room is limited, it folds and leaves out, step by step, until the text is legible.
#include "core/export/figure/figure-private.h"
#include "core/graph/scene/draw.h"

#include <math.h>
#include <string.h>

enum { PAIR_GAP = 12, MIN_PAIR_WIDTH = 800 };

// A layout with the scenes and notes of some pages on it.
typedef struct {
    GraphLayout *layout;
    GPtrArray *scenes;   // GraphScene, for each view of each page
    GPtrArray *callouts; // GArray of GraphCallout, for each page
    GraphRect extent;
    double scale;
} Attempt;

typedef struct {
    ExportComposedPage *pages;
    guint count;
    const ExportRoom *room; // or NULL
    GCancellable *cancellable;
    GraphFitting fitting;  // what all attempts share
    GPtrArray *selections; // ResultSelection or NULL, for each page
    GraphLayout *base;
    bool too_tall[GRAPH_N_CUTS][2]; // by cut, and by whether stacked
    Attempt best;
} Fitter;

static void clear_attempt(Attempt *attempt)
{
    g_clear_pointer(&attempt->scenes, g_ptr_array_unref);
    g_clear_pointer(&attempt->callouts, g_ptr_array_unref);
    g_clear_pointer(&attempt->layout, graph_layout_unref);
}

static guint count_views(const ExportComposedPage *page)
{
    return page->page->kind == EXPORT_PAGE_SIDE_BY_SIDE && !page->chapters ? 2 : 1;
}

static GraphView nth_view(const ExportComposedPage *page, guint side)
{
    GraphView view = page->view;
    if (count_views(page) == 2)
        view.mode = side ? GRAPH_MODE_AFTER : GRAPH_MODE_BEFORE;
    return view;
}

static GraphRect graphs_size(guint n_views, bool stacked, GraphRect extent)
{
    GraphRect size = {0, 0, extent.width, extent.height + (n_views == 2 ? EXPORT_PAIR_HEADING : 0)};
    if (n_views == 2 && stacked)
        size.height += size.height + PAIR_GAP;
    else if (n_views == 2)
        size.width += size.width + PAIR_GAP;
    return size;
}

GraphRect export_graphs_size(const ExportComposedPage *page)
{
    return graphs_size(count_views(page), page->pair_stacked, page->extent);
}

// With height to spare, and no width.
static bool is_column(const Fitter *fitter)
{
    return fitter->room && isinf(fitter->room->height);
}

static bool stacks_pair(const Fitter *fitter)
{
    return is_column(fitter) && fitter->room->width < MIN_PAIR_WIDTH;
}

static double scale_of(const Fitter *fitter, GraphRect extent)
{
    GraphRect size = graphs_size(count_views(fitter->pages), stacks_pair(fitter), extent);
    return fitter->room ? fmin(fitter->room->width / size.width, fitter->room->height / size.height) : 1;
}

// Every layout leaves room for the whole run's diff, so that before and after have the same places even when they are
// exported apart. False if the pages have that view already, or are before and after themselves.
static bool find_whole_diff(const Fitter *fitter, GraphView *view)
{
    *view = fitter->pages[fitter->count - 1].view;
    bool is_whole = view->mode == GRAPH_MODE_DIFF && view->from.moment == RESULT_AT_INPUT &&
                    view->to.moment == RESULT_AT_OUTPUT && !view->hide_reasons;
    view->mode = GRAPH_MODE_DIFF;
    view->from = RESULT_INPUT;
    view->to = RESULT_OUTPUT;
    view->hide_reasons = false;
    return !is_whole && count_views(fitter->pages) == 1;
}

static void add_scene(Attempt *attempt, const GraphView *view, ResultSelection *selection, GPtrArray *arrows)
{
    GraphScene *scene = graph_scene_new(attempt->layout, view, selection);
    g_ptr_array_add(attempt->scenes, scene);
    attempt->extent = graph_rect_union(attempt->extent, graph_scene_extent(scene));
    for (guint i = 0; i < scene->moves->len; i++)
        g_ptr_array_add(arrows, g_array_index(scene->moves, GraphMove, i).curve);
    for (guint i = 0; i < scene->throws->len; i++)
        g_ptr_array_add(arrows, g_array_index(scene->throws, GraphExit, i).curve);
}

static void add_scenes(const Fitter *fitter, Attempt *attempt)
{
    attempt->scenes = g_ptr_array_new_with_free_func((GDestroyNotify)graph_scene_unref);
    attempt->callouts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) arrows = g_ptr_array_new();
    GraphView view;
    for (guint i = 0; i < fitter->count; i++) {
        for (guint side = 0; side < count_views(fitter->pages); side++) {
            view = nth_view(&fitter->pages[i], side);
            add_scene(attempt, &view, fitter->selections->pdata[i], arrows);
        }
    }
    if (find_whole_diff(fitter, &view))
        add_scene(attempt, &view, fitter->selections->pdata[fitter->count - 1], arrows);
    GraphCalloutRoom room = {arrows, .narrow = is_column(fitter)};
    for (guint i = 0; i < fitter->count; i++) {
        const GArray *notes = fitter->pages[i].page->notes;
        GArray *callouts = i > 0 && notes == fitter->pages[i - 1].page->notes
                               ? g_array_ref(attempt->callouts->pdata[i - 1])
                               : graph_callouts_new_in(attempt->layout, notes, &room);
        g_ptr_array_add(attempt->callouts, callouts);
        attempt->extent = graph_rect_union(attempt->extent, graph_callouts_bounds(callouts, attempt->layout));
    }
}

static void reserve_labels(const Fitter *fitter, GraphLayout *layout)
{
    bool has_states = false;
    for (guint i = 0; i < fitter->count; i++) {
        for (guint side = 0; side < count_views(fitter->pages); side++) {
            GraphView view = nth_view(&fitter->pages[i], side);
            has_states |= graph_reserve_labels(layout, &view, fitter->selections->pdata[i]);
        }
    }
    GraphView whole;
    if (find_whole_diff(fitter, &whole))
        has_states |= graph_reserve_labels(layout, &whole, fitter->selections->pdata[fitter->count - 1]);
    if (!has_states)
        graph_drop_states(layout);
    graph_measure_nodes(layout);
}

// Keeps it if it comes out larger than the best so far. It is placed only if it could reach the scale `needed`.
static void try_fitting(Fitter *fitter, GraphFitting fitting, double needed)
{
    bool *too_tall = &fitter->too_tall[fitting.cut][fitting.stacked];
    if ((*too_tall && needed > 0) || g_cancellable_is_cancelled(fitter->cancellable))
        return;
    Attempt attempt = {
        .layout = graph_layout_fold(fitter->pages->page->result, &fitter->pages->view, &fitting, fitter->base)};
    *too_tall = !attempt.layout;
    if (!attempt.layout)
        return;
    if (!fitter->base)
        fitter->base = graph_layout_ref(attempt.layout);
    graph_measure_nodes(attempt.layout);
    GraphRect least = graph_layout_least_size(attempt.layout);
    *too_tall = fitter->room && scale_of(fitter, (GraphRect){0, 0, 1, least.height}) < needed;
    // Stacking only makes it taller.
    fitter->too_tall[fitting.cut][true] |= *too_tall;
    if (fitting.compact && !*too_tall)
        reserve_labels(fitter, attempt.layout);
    if (scale_of(fitter, graph_layout_least_size(attempt.layout)) >= needed) {
        graph_place_nodes(attempt.layout, fitter->cancellable);
        add_scenes(fitter, &attempt);
        attempt.scale = scale_of(fitter, attempt.extent);
    }
    if (attempt.scale > fitter->best.scale) {
        clear_attempt(&fitter->best);
        fitter->best = attempt;
    } else {
        clear_attempt(&attempt);
    }
}

static bool is_walking(const Fitter *fitter)
{
    for (guint i = 0; i < fitter->count; i++) {
        if (fitter->pages[i].spot.walking)
            return true;
    }
    return false;
}

typedef enum { STATES_NAMED, STATES_BRIEF } States;

// What is given up, in order: for each of these, ever more of the function.
static const struct {
    guint columns;
    States states;
    bool comfortable; // worth going on to for the sake of larger code, when the text is legible already
} STEPS[] = {
    {0, STATES_NAMED, true},   {30, STATES_NAMED, true},  {22, STATES_NAMED, false},
    {30, STATES_BRIEF, false}, {22, STATES_BRIEF, false}, {16, STATES_BRIEF, false},
};

static GraphFitting make_fitting(const Fitter *fitter, guint step, GraphCut cut, bool stacked)
{
    GraphFitting fitting = fitter->fitting;
    fitting.cut = cut;
    fitting.stacked = stacked;
    fitting.columns = STEPS[step].columns;
    // A slide has no legend to rely on, so it does without states unless they are its subject.
    if (STEPS[step].states == STATES_BRIEF && (is_column(fitter) || is_walking(fitter)))
        fitting.initials = true;
    else if (STEPS[step].states == STATES_BRIEF)
        fitting.hidden_walks[JOURNAL_TOP_DOWN] = fitting.hidden_walks[JOURNAL_BOTTOM_UP] = true;
    return fitting;
}

static bool is_settled(const Fitter *fitter, guint step)
{
    return fitter->best.scale >= (STEPS[step].comfortable ? fitter->room->wanted_scale : fitter->room->least_scale);
}

static void try_step(Fitter *fitter, guint step, GraphCut cut)
{
    const ExportComposedPage *page = fitter->pages;
    // Headers are worth more than larger code.
    if (cut == GRAPH_CUT_HEADERS && fitter->best.scale >= fitter->room->least_scale)
        return;
    if (cut == GRAPH_CUT_TO_FOCUS && (page->view.focus || !graph_selected_verdict(page->page->result, &page->view)))
        return;
    for (int stacked = false; stacked <= true && !is_settled(fitter, step); stacked++)
        try_fitting(fitter, make_fitting(fitter, step, cut, stacked),
                    fmax(fitter->room->least_scale, fitter->best.scale));
}

// A slide gives up lines before it shortens them. A figure that may be as tall as it likes does the reverse.
static void search(Fitter *fitter)
{
    enum { N_STEPS = G_N_ELEMENTS(STEPS), N_COMFORTABLE = 2 };
    guint first = is_column(fitter) ? N_STEPS : N_COMFORTABLE;
    for (GraphCut cut = 0; cut < GRAPH_N_CUTS; cut++) {
        for (guint step = 0; step < first; step++)
            try_step(fitter, step, cut);
        if (first == N_STEPS && fitter->best.scale >= fitter->room->least_scale)
            return;
    }
    for (guint step = first; step < N_STEPS; step++) {
        for (GraphCut cut = 0; cut < GRAPH_N_CUTS; cut++)
            try_step(fitter, step, cut);
    }
}

// A step that does not tell of the evidence yet can move closer to what it does tell of.
static void search_without_evidence(Fitter *fitter)
{
    fitter->fitting.without_evidence = true;
    memset(fitter->too_tall, 0, sizeof fitter->too_tall);
    search(fitter);
}

// Nothing is legible, so the shortest layout there is will have to do, in whichever way it comes out largest.
static void settle_for_less(Fitter *fitter)
{
    clear_attempt(&fitter->best);
    fitter->best.scale = 0;
    for (int cut = GRAPH_N_CUTS - 1; cut >= 0 && !fitter->best.layout; cut--) {
        try_fitting(fitter, make_fitting(fitter, 1, (GraphCut)cut, false), 0);
        for (int stacked = false; stacked <= true && cut >= GRAPH_CUT_BLOCKS; stacked++)
            try_fitting(fitter, make_fitting(fitter, G_N_ELEMENTS(STEPS) - 1, (GraphCut)cut, stacked), 0);
    }
}

static void release_selection(gpointer selection)
{
    if (selection)
        result_selection_unref(selection);
}

static void give_to_pages(const Fitter *fitter)
{
    guint n_views = count_views(fitter->pages);
    for (guint i = 0; i < fitter->count; i++) {
        ExportComposedPage *page = &fitter->pages[i];
        for (guint side = 0; side < n_views; side++) {
            g_clear_pointer(&page->scenes[side], graph_scene_unref);
            page->scenes[side] = graph_scene_ref(fitter->best.scenes->pdata[i * n_views + side]);
        }
        g_clear_pointer(&page->callouts, g_array_unref);
        page->callouts = g_array_ref(fitter->best.callouts->pdata[i]);
        page->extent = fitter->best.extent;
        page->pair_stacked = stacks_pair(fitter);
        page->mark = graph_scene_current_mark(export_page_scene(page));
    }
}

bool export_fit_graphs(ExportComposedPage *pages, guint count, const ExportRoom *room, GCancellable *cancellable)
{
    enum { MAX_FINDINGS = 3 };
    Result *result = pages->page->result;
    const GArray *findings = result_safety(result)->findings;
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(ExplainSpot));
    g_autoptr(GArray) instructions = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    g_autoptr(GString) captions = g_string_new(NULL);
    g_autoptr(GPtrArray) selections = g_ptr_array_new_with_free_func(release_selection);
    for (ExportComposedPage *page = pages; page < pages + count; page++) {
        g_ptr_array_add(selections, graph_view_selection(&page->view, result));
        g_array_append_vals(instructions, page->view.pinned, page->view.n_pinned);
        // Once a story gives its reasons, the place where the last walk ended no longer matters.
        if (page->chapter != EXPLAIN_CHAPTER_DECISION || !page->spot.walking)
            g_array_append_val(spots, page->spot);
        g_string_append_printf(captions, "%s\n", page->caption ? page->caption : "");
    }
    if (room)
        g_array_append_val(instructions, pages->view.selection);
    for (guint i = 0; room && i < MIN(findings->len, MAX_FINDINGS); i++)
        g_array_append_val(instructions, g_array_index(findings, ResultFinding, i).instruction);

    ExportParts hidden = pages->page->hidden;
    bool folds = room || graph_focused_verdict(result, &pages->view);
    Fitter fitter = {pages,
                     count,
                     room,
                     cancellable,
                     .selections = selections,
                     .fitting = {.compact = room != NULL,
                                 .hidden_walks = {[JOURNAL_TOP_DOWN] = hidden & EXPORT_PART_TOP_DOWN,
                                                  [JOURNAL_BOTTOM_UP] = hidden & EXPORT_PART_BOTTOM_UP},
                                 .spots = folds ? spots : NULL,
                                 .instructions = instructions,
                                 .captions = folds ? captions->str : NULL}};
    if (room)
        search(&fitter);
    else
        try_fitting(&fitter, fitter.fitting, 0);
    if (room && fitter.best.scale < room->least_scale && count == 1 && pages->view.hide_reasons)
        search_without_evidence(&fitter);
    if (room && fitter.best.scale < room->least_scale && !room->optional)
        settle_for_less(&fitter);
    bool fitted = fitter.best.layout && !g_cancellable_is_cancelled(cancellable) &&
                  !(room && room->optional && fitter.best.scale < room->least_scale);
    if (fitted)
        give_to_pages(&fitter);
    clear_attempt(&fitter.best);
    g_clear_pointer(&fitter.base, graph_layout_unref);
    return fitted;
}

char *export_describe_excerpt(const ExportComposedPage *page)
{
    const GraphLayout *layout = page->scenes[0]->layout;
    if (!graph_is_excerpt(layout))
        return NULL;
    guint shown = 0;
    GRAPH_FOR_NODES (layout, id)
        shown += graph_node(layout, id)->n_blocks;
    guint total = layout->result->union_cfg->blocks->len;
    return shown < total ? g_strdup_printf("Excerpt from %u of %u blocks", shown, total) : g_strdup("Excerpt");
}

static void draw_scene(GraphList *list, const ExportComposedPage *page, const GraphScene *scene, GraphPoint corner,
                       const char *ids, double zoom)
{
    g_autofree char *id = g_strconcat(ids, "graph", NULL);
    GraphPoint origin = {corner.x - page->extent.x, corner.y - page->extent.y};
    graph_list_open(list, &(GraphGroup){.id = id, .classes = "graph", .scale = 1, .origin = origin});
    graph_scene_draw(scene, list, &(GraphFrame){.visible = page->extent, .zoom = zoom > 0 ? zoom : 1},
                     zoom > 0 ? NULL : ids);
    if (scene == export_page_scene(page))
        graph_callouts_draw(page->callouts, list);
    graph_list_close(list);
}

void export_draw_graphs(GraphList *list, const ExportComposedPage *page, double zoom)
{
    GraphRect room = page->layout.graphs;
    GraphRect size = export_graphs_size(page);
    double scale = page->layout.graph_scale;
    GraphPoint origin = {round(room.x + (room.width - size.width * scale) / 2),
                         round(room.y + (room.height - size.height * scale) / 2)};
    graph_list_open(list, &(GraphGroup){.classes = "graphs", .scale = scale, .origin = origin});
    if (!page->scenes[1])
        draw_scene(list, page, page->scenes[0], (GraphPoint){0, 0}, "", zoom * scale);
    for (int side = 0; side < 2 && page->scenes[1]; side++) {
        double x = page->pair_stacked ? 0 : side * (page->extent.width + PAIR_GAP);
        double y = page->pair_stacked ? side * (page->extent.height + EXPORT_PAIR_HEADING + PAIR_GAP) : 0;
        graph_list_text(list, (GraphPoint){x + page->extent.width / 2, y + EXPORT_PAIR_HEADING / 2.0 - 2},
                        GRAPH_ALIGN_MIDDLE, (GraphFont){GRAPH_SANS_BOLD, 17}, GRAPH_COLOR_TEXT,
                        side ? "After" : "Before");
        draw_scene(list, page, page->scenes[side], (GraphPoint){x, y + EXPORT_PAIR_HEADING},
                   side ? "after-" : "before-", zoom * scale);
    }
    graph_list_close(list);
}
