// Draws a function's views in the order of their worth, until a bound on the work is reached.
#include "core/export/html/views.h"

#include "core/export/figure/figure-private.h"
#include "core/export/html/html.h"
#include "core/export/html/pictures.h"
#include "core/export/html/shapes.h"
#include "core/export/json/stream.h"
#include "core/graph/scene/draw.h"
#include "core/graph/scene/plot.h"

enum {
    // Work is counted in lines drawn, and this many values of the function cost as much as one line.
    VALUES_PER_LINE = 4,
    USUAL_WORK = 200000,
    THOROUGH_WORK = 1000000,
    // A graph that is smaller both ways fits a screen, and has no need of focus.
    MIN_NODES_FOR_FOCUS = 7,
    MIN_ROWS_FOR_FOCUS = 32,
    MAX_EDGES_OF_PATHS = 1000000,
    KEPT_FOCUSED_CANVASES = 8,
    PANEL_WIDTH = 350,
    NUMBER_WIDTH = 28,
    NUMBER_HEIGHT = 15,
};

typedef struct {
    GraphLayout *layout;
    GArray *callouts; // GraphCallout
    GraphRect bounds;
    GraphSceneCache *scenes;
    GraphList *list; // in parts
} Canvas;

// A call, or the lack of one.
typedef struct {
    const ResultVerdict *verdict;
    ResultRationale *rationale;
    ResultSelection *selection; // NULL until it has a picture
    IrValueId pointer;
    HtmlPictureId first; // in the page's own mode
    GString *data;       // the inside of its JSON object, once it has a picture
} Call;

typedef struct {
    const HtmlViewer *viewer;
    Result *result;
    GraphView view; // the page's, at the result and with nothing selected
    GraphFitting fitting;
    Canvas *whole;
    GQueue focused; // Canvas: the latest first
    bool modes_differ;
    gint64 work_left;
    ExportLegendKeys keys;
    HtmlPictures *pictures;
    GHashTable *steps;       // from a position and a pointer to the picture, counted from 1
    GHashTable *timelines;   // from a pointer to the index of its timeline, counted from 1
    GString *timelines_data; // the inside of a JSON array
    guint n_timelines;
    HtmlViewsSummary summary;
} Views;

// Takes a layout that is only folded.
static Canvas *new_canvas(const Views *views, GraphLayout *layout)
{
    graph_measure_nodes(layout);
    graph_place_nodes(layout, views->viewer->cancellable);
    GArray *callouts = graph_callouts_new(layout, views->viewer->page->notes);
    Canvas canvas = {layout, callouts, graph_callouts_bounds(callouts, layout), graph_scene_cache_new(layout),
                     graph_list_new_in_parts()};
    return g_memdup2(&canvas, sizeof canvas);
}

static void free_canvas(Canvas *canvas)
{
    graph_list_free(canvas->list);
    graph_scene_cache_unref(canvas->scenes);
    g_array_unref(canvas->callouts);
    graph_layout_unref(canvas->layout);
    g_free(canvas);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, free_canvas)

static gint64 work_of_picture(const Views *views)
{
    return views->whole->layout->rows->len + views->result->union_cfg->values->len / VALUES_PER_LINE;
}

static bool afford(Views *views, guint n_pictures)
{
    gint64 each = work_of_picture(views);
    bool affordable = each * n_pictures <= views->work_left && !g_cancellable_is_cancelled(views->viewer->cancellable);
    views->work_left -= affordable ? each * n_pictures : 0;
    views->summary.reduced |= !affordable;
    return affordable;
}

static void draw_number(GraphList *list, const GraphScene *scene, GraphRowId row, const char *number)
{
    GraphRect code = graph_code_rect(scene->layout, graph_row_rect(scene->layout, row));
    GraphRect pill = {code.x - 2, graph_rect_centre(code).y - NUMBER_HEIGHT / 2.0, NUMBER_WIDTH, NUMBER_HEIGHT};
    graph_list_pill(list, pill, (GraphPen){.fill = GRAPH_COLOR_TEXT},
                    (GraphFont){GRAPH_SANS, strlen(number) > 3 ? 8 : GRAPH_SMALL_FONT.size}, GRAPH_COLOR_BACKGROUND,
                    number);
}

// A rationale's details cite instructions as #4. The style sheet shows these numbers while the details are open.
static void draw_cited_numbers(GraphList *list, const GraphScene *scene)
{
    if (!graph_list_begin_part(list, &(GraphPartKey){.numbers = {GRAPH_N_PART_KINDS, scene->verdict->call}}))
        return;
    g_autoptr(GHashTable) numbered = g_hash_table_new(NULL, NULL);
    graph_list_open(list, &(GraphGroup){.classes = "numbers"});
    for (const char *at = scene->rationale->details; (at = strchr(at, '#')); at++) {
        g_autofree char *number = g_strndup(at, 1 + strspn(at + 1, "0123456789"));
        GraphRowId row =
            number[1] ? graph_scene_row(scene, (IrValueId)g_ascii_strtoll(number + 1, NULL, 10)) : GRAPH_NO_ROW;
        if (row != GRAPH_NO_ROW && g_hash_table_add(numbered, GINT_TO_POINTER(row)))
            draw_number(list, scene, row, number);
    }
    graph_list_close(list);
    graph_list_end_part(list);
}

static void draw_scene(GraphList *list, const Canvas *canvas, const GraphScene *scene, bool inert)
{
    graph_list_open(list, &(GraphGroup){.id = "graph", .classes = "graph"});
    graph_scene_draw(scene, list, &(GraphFrame){.visible = canvas->bounds, .zoom = 1, .untitled = true, .inert = inert},
                     "");
    graph_callouts_draw(canvas->callouts, list);
    if (scene->rationale)
        draw_cited_numbers(list, scene);
    graph_list_close(list);
}

static HtmlPictureId add_scene(Views *views, const Canvas *canvas, const GraphScene *scene)
{
    graph_list_restart(canvas->list);
    draw_scene(canvas->list, canvas, scene, false);
    return html_pictures_add(views->pictures, canvas->list, canvas->bounds);
}

static GraphView select_in(const Views *views, const Call *call)
{
    GraphView view = views->view;
    view.selection = call->verdict ? call->verdict->call : IR_NO_VALUE;
    return view;
}

// The picture for each mode. `own` is the one for the view's own, if that is known.
static void add_modes(Views *views, const Call *call, const char *key, const Canvas *canvas, GraphView view,
                      HtmlPictureId own)
{
    export_json_open_array(call->data, key);
    for (GraphMode mode = 0; mode < GRAPH_N_MODES; mode++) {
        bool is_own = !views->modes_differ || mode == views->view.mode;
        view.mode = mode;
        g_autoptr(GraphScene) scene =
            is_own && own != HTML_NO_PICTURE ? NULL : graph_scene_new_cached(canvas->scenes, &view, call->selection);
        HtmlPictureId id = scene ? add_scene(views, canvas, scene) : own;
        own = is_own ? id : own;
        export_json_put_int(call->data, NULL, id);
    }
    export_json_close_array(call->data);
}

bool html_wants_whole_paths(const Result *result)
{
    return (gint64)result_n_verdicts(result) * result->union_cfg->edges->len <= MAX_EDGES_OF_PATHS;
}

static void add_picture(Views *views, Call *call, const GraphScene *scene)
{
    call->first = add_scene(views, views->whole, scene);
    call->data = g_string_new(NULL);
    export_json_put_int(call->data, "picture", call->first);
}

static void add_call(Views *views, Call *call)
{
    GraphView view = select_in(views, call);
    call->selection = html_wants_whole_paths(views->result)
                          ? result_select_explained(views->result, call->verdict, call->rationale)
                          : graph_view_selection(&view, views->result);
    g_autoptr(GraphScene) scene = graph_scene_new_cached(views->whole->scenes, &view, call->selection);
    call->pointer = graph_scene_has_ribbons(scene) ? scene->pointer : IR_NO_VALUE;
    add_picture(views, call, scene);
    views->keys |= export_legend_keys(scene);
    if (scene->life)
        export_json_put_taken(call->data, "life", graph_scene_describe_life(scene));
    const ResultCounts *counts = call->selection->counts;
    if (!counts || views->viewer->page->hidden & EXPORT_PART_PLOT)
        return;
    char *other_steps = graph_plot_name_other_steps(views->result, counts);
    if (other_steps)
        export_json_put_taken(call->data, "otherSteps", other_steps);
    g_autoptr(GraphList) plot = graph_list_new();
    graph_plot_draw(plot, counts, 0, 0, PANEL_WIDTH);
    export_json_put_int(
        call->data, "plot",
        html_pictures_add(views->pictures, plot, (GraphRect){0, 0, PANEL_WIDTH, graph_plot_height(counts)}));
}

// Frees what the call holds.
static void put_call(GString *data, const char *key, Call *call)
{
    export_json_open_object(data, key);
    g_string_append(data, call->data->str);
    export_json_close_object(data);
    g_string_free(call->data, TRUE);
    g_clear_pointer(&call->selection, result_selection_unref);
}

// A step shows a pointer and no call, so that all the calls on one pointer share it.
static HtmlPictureId add_step(Views *views, ResultPosition position, IrValueId pointer)
{
    const gint32 numbers[] = {position.moment, position.step, position.instruction, pointer};
    g_autoptr(GBytes) key = g_bytes_new(numbers, sizeof numbers);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(views->steps, key));
    if (known)
        return (HtmlPictureId)(known - 1);
    GraphView view = views->view;
    view.mode = GRAPH_MODE_DIFF;
    view.to = position;
    view.pointer = pointer;
    view.hide_reasons = true;
    g_autoptr(GraphScene) scene = graph_scene_new_cached(views->whole->scenes, &view, NULL);
    HtmlPictureId id = add_scene(views, views->whole, scene);
    g_hash_table_insert(views->steps, g_steal_pointer(&key), GUINT_TO_POINTER(id + 1));
    return id;
}

// The indices of the positions to step through, which end before the result. A walk stops only where a state changes.
// If `brief`, there is no stop for the beginning of a phase, nor for each edit that follows from a decision.
static GArray *choose_steps(const ExplainTimeline *timeline, bool brief)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i + 1 < explain_timeline_length(timeline); i++) {
        ResultPosition position = explain_timeline_nth(timeline, i);
        ResultMoment moment = position.moment;
        bool is_move = moment >= RESULT_AT_ENTERING && moment <= RESULT_AT_LEAVING;
        if (is_move ? explain_timeline_spot(timeline, position).root != IR_NO_VALUE
                    : !brief || (moment != RESULT_AT_EDIT && moment != RESULT_AT_STAGE))
            g_array_append_val(chosen, i);
    }
    return chosen;
}

static bool add_timeline(Views *views, IrValueId pointer)
{
    if (!afford(views, 1))
        return false;
    g_autoptr(ExplainTimeline) own = pointer == IR_NO_VALUE ? NULL : explain_timeline_new(views->result, pointer);
    const ExplainTimeline *timeline = own ? own : views->whole->layout->timeline;
    g_autoptr(GArray) chosen = choose_steps(timeline, !views->viewer->thorough);
    if (!afford(views, chosen->len))
        return false;
    g_auto(GStrv) captions = explain_timeline_captions(timeline, chosen);
    GString *data = views->timelines_data;
    export_json_open_array(data, NULL);
    for (guint i = 0; i < chosen->len; i++) {
        ResultPosition position = explain_timeline_nth(timeline, g_array_index(chosen, guint, i));
        ExplainSpot spot = explain_timeline_spot(timeline, position);
        export_json_open_array(data, NULL);
        export_json_put_int(data, NULL,
                            add_step(views, position, own && position.moment != RESULT_AT_INPUT ? pointer : spot.root));
        export_json_put_int(data, NULL, spot.stage);
        export_json_put_string(data, NULL, captions[i]);
        export_json_close_array(data);
    }
    export_json_close_array(data);
    views->keys |= 1U << EXPORT_KEY_CURRENT;
    return true;
}

static void link_timeline(Views *views, const Call *call)
{
    gpointer key = GINT_TO_POINTER(call->pointer);
    if (!g_hash_table_contains(views->timelines, key))
        g_hash_table_insert(views->timelines, key,
                            GUINT_TO_POINTER(add_timeline(views, call->pointer) ? ++views->n_timelines : 0));
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(views->timelines, key));
    if (number > 0)
        export_json_put_int(call->data, "timeline", number - 1);
}

// The calls of one pair mostly fold alike. Takes the layout.
static const Canvas *find_focused(Views *views, GraphLayout *folded)
{
    for (const GList *link = views->focused.head; link; link = link->next) {
        const Canvas *canvas = link->data;
        if (graph_layouts_fold_alike(canvas->layout, folded)) {
            graph_layout_unref(folded);
            return canvas;
        }
    }
    if (views->focused.length == KEPT_FOCUSED_CANVASES)
        free_canvas(g_queue_pop_tail(&views->focused));
    g_queue_push_head(&views->focused, new_canvas(views, folded));
    return views->focused.head->data;
}

static void add_focus(Views *views, const Call *call)
{
    GraphView view = select_in(views, call);
    view.focus = true;
    GraphFitting fitting = views->fitting;
    fitting.instructions = NULL;
    fitting.rationale = call->selection->rationale;
    const Canvas *canvas = find_focused(views, graph_layout_fold(views->result, &view, &fitting, views->whole->layout));
    add_modes(views, call, "focus", canvas, view, HTML_NO_PICTURE);
}

static bool offers_focus(const Views *views)
{
    const GraphLayout *layout = views->whole->layout;
    return views->viewer->thorough || layout->nodes->len >= MIN_NODES_FOR_FOCUS ||
           layout->rows->len >= MIN_ROWS_FOR_FOCUS;
}

typedef enum { PART_PICTURE, PART_MODES, PART_FOCUS, PART_STEPS, N_PARTS } Part;

static void add_part(Views *views, Call *call, Part part)
{
    guint n_modes = views->modes_differ ? GRAPH_N_MODES : 1;
    if (part == PART_PICTURE && afford(views, 2))
        add_call(views, call);
    else if (!call->selection)
        views->summary.n_undrawn += part == PART_PICTURE;
    else if (part == PART_MODES && afford(views, n_modes - 1))
        add_modes(views, call, "modes", views->whole, select_in(views, call), call->first);
    else if (part == PART_FOCUS && offers_focus(views) && afford(views, n_modes))
        add_focus(views, call);
    else if (part == PART_STEPS)
        link_timeline(views, call);
}

// The call that the page selects has everything before another has anything.
static void add_calls(Views *views, const GPtrArray *rationales, GString *data)
{
    const ResultVerdict *selected = graph_selected_verdict(views->result, &views->viewer->page->view);
    g_autofree Call *calls = g_new0(Call, rationales->len);
    for (guint i = 0; i < rationales->len; i++) {
        const ResultVerdict *verdict = result_nth_verdict(views->result, i);
        calls[i] = (Call){rationales->pdata[i] ? verdict : NULL, .rationale = rationales->pdata[i]};
        for (Part part = 0; part < N_PARTS && calls[i].verdict && verdict == selected; part++)
            add_part(views, &calls[i], part);
    }
    // Like pictures take less room in a row, so a call's modes follow its picture if there is time for those of all.
    bool has_time = work_of_picture(views) * (1 + GRAPH_N_MODES) * rationales->len <= views->work_left;
    for (Part first = 0, last = has_time ? PART_MODES : PART_PICTURE; first < N_PARTS; first = ++last) {
        for (guint i = 0; i < rationales->len; i++)
            for (Part part = first; part <= last && calls[i].verdict && calls[i].verdict != selected; part++)
                add_part(views, &calls[i], part);
    }
    export_json_open_object(data, "views");
    for (guint i = 0; i < rationales->len; i++) {
        g_autofree char *id = calls[i].data ? g_strdup_printf("%d", calls[i].verdict->call) : NULL;
        if (id)
            put_call(data, id, &calls[i]);
    }
    export_json_close_object(data);
}

// Every listed call has a line, and so has its evidence, since a reader cannot open a fold.
static GArray *find_lines_to_keep(const Result *result, const GPtrArray *rationales)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    for (guint i = 0; i < rationales->len; i++) {
        const ResultRationale *rationale = rationales->pdata[i];
        if (rationale)
            g_array_append_val(lines, result_nth_verdict(result, i)->call);
        for (guint k = 0; rationale && k < rationale->evidence->len; k++)
            g_array_append_val(lines, g_array_index(rationale->evidence, ResultEvidence, k).instruction);
    }
    return lines;
}

// The whole text of each line that is cut or folded, and the line of each instruction that has none of its own.
static void put_lines(GString *data, const GraphScene *scene, GArray *kept)
{
    const GraphLayout *layout = scene->layout;
    export_json_open_object(data, "titles");
    for (GraphRowId id = 0; id < (int)layout->rows->len; id++) {
        const GraphRow *row = graph_row(layout, id);
        if (row->kind != GRAPH_ROW_FOLD && !row->minor && !g_str_has_suffix(row->text, "…"))
            continue;
        g_autofree char *key = g_strdup_printf("%d", row->instruction);
        export_json_put_taken(data, key,
                              row->kind == GRAPH_ROW_FOLD
                                  ? graph_describe_row(scene, id, true)
                                  : graph_print_instruction(layout, layout->result->union_cfg, row->instruction));
    }
    export_json_close_object(data);
    export_json_open_object(data, "sharedLines");
    g_array_sort(kept, ir_compare_values);
    for (guint i = 0; i < kept->len; i++) {
        IrValueId instruction = g_array_index(kept, IrValueId, i);
        GraphRowId row = graph_scene_row(scene, instruction);
        if (row == GRAPH_NO_ROW || graph_row(layout, row)->instruction == instruction ||
            (i > 0 && g_array_index(kept, IrValueId, i - 1) == instruction))
            continue;
        g_autofree char *key = g_strdup_printf("%d", instruction);
        export_json_put_int(data, key, graph_row(layout, row)->instruction);
    }
    export_json_close_object(data);
}

static void put_timelines(GString *data, const Views *views)
{
    const ExplainTimeline *timeline = views->whole->layout->timeline;
    export_json_open_array(data, "stages");
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++)
        export_json_put_string(data, NULL, explain_timeline_stage(timeline, i)->label);
    export_json_close_array(data);
    export_json_put_taken(data, "outcome", explain_timeline_caption(timeline, RESULT_OUTPUT));
    export_json_open_array(data, "timelines");
    g_string_append(data, views->timelines_data->str);
    export_json_close_array(data);
}

static bool has_changes(const ResultDiff *diff)
{
    return diff->counts[RESULT_DIFF_CHANGED] + diff->counts[RESULT_DIFF_REMOVED] + diff->counts[RESULT_DIFF_ADDED] > 0;
}

// The figure that is there without scripts.
static void write_figure(const Views *views, const GraphScene *plain, GString *figure)
{
    GraphView view = views->view;
    view.selection = views->viewer->page->view.selection;
    g_autoptr(ResultSelection) selection = graph_view_selection(&view, views->result);
    g_autoptr(GraphScene) own =
        view.selection == IR_NO_VALUE ? NULL : graph_scene_new_cached(views->whole->scenes, &view, selection);
    g_autoptr(GraphList) list = graph_list_new();
    draw_scene(list, views->whole, own ? own : plain, true);
    html_append_svg(figure, list, views->whole->bounds, views->viewer->metrics, "");
}

HtmlViewsSummary html_draw_views(const HtmlViewer *viewer, const GPtrArray *rationales, GString *figure, HtmlData *data)
{
    const ExportPage *page = viewer->page;
    g_autoptr(GArray) kept = find_lines_to_keep(page->result, rationales);
    g_autoptr(HtmlPictures) pictures = html_pictures_new(viewer->metrics);
    g_autoptr(GHashTable) steps =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GHashTable) timelines = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) timelines_data = g_string_new(NULL);
    Views views = {
        .viewer = viewer,
        .result = page->result,
        .view = graph_view_default(page->result->id),
        .fitting = {.hidden_walks = {[JOURNAL_TOP_DOWN] = page->hidden & EXPORT_PART_TOP_DOWN,
                                     [JOURNAL_BOTTOM_UP] = page->hidden & EXPORT_PART_BOTTOM_UP},
                    .instructions = kept,
                    .quick = !viewer->thorough},
        .work_left = viewer->thorough ? THOROUGH_WORK : USUAL_WORK,
        .pictures = pictures,
        .steps = steps,
        .timelines = timelines,
        .timelines_data = timelines_data,
    };
    views.view.mode = page->view.mode;
    views.view.exact = page->view.exact;
    graph_view_pin_notes(&views.view, page->result, page->notes);
    // A scene marks only the findings that are known by then.
    bool has_findings = result_safety(page->result)->findings->len > 0;
    g_autoptr(Canvas) whole = views.whole =
        new_canvas(&views, graph_layout_fold(page->result, &views.view, &views.fitting, NULL));
    views.modes_differ = has_findings || has_changes(whole->layout->diff);

    g_autoptr(GraphScene) plain = graph_scene_new_cached(whole->scenes, &views.view, NULL);
    write_figure(&views, plain, figure);
    Call unselected = {.pointer = IR_NO_VALUE};
    add_picture(&views, &unselected, plain);
    add_modes(&views, &unselected, "modes", whole, views.view, unselected.first);
    add_calls(&views, rationales, data->json);
    if (result_n_calls(page->result) > 0) {
        views.keys |= export_legend_keys(plain);
        link_timeline(&views, &unselected);
    }
    put_call(data->json, "unselected", &unselected);
    export_json_put_int(data->json, "legend", page->hidden & EXPORT_PART_LEGEND ? 0 : views.keys);
    put_timelines(data->json, &views);
    put_lines(data->json, plain, kept);
    html_pictures_put(pictures, data);
    g_queue_clear_full(&views.focused, (GDestroyNotify)free_canvas);
    views.summary.notice = g_strdup(graph_layout_notice(whole->layout));
    return views.summary;
}
