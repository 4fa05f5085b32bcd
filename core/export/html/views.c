// Draws a function's views in the order of their worth, until a bound on the work is reached.
#include "core/export/html/views.h"

#include "core/export/figure/figure-private.h"
#include "core/export/html/html.h"
#include "core/export/html/pictures.h"
#include "core/export/json/writer.h"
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
    PANEL_WIDTH = 350,
    NUMBER_WIDTH = 28,
    NUMBER_HEIGHT = 15,
};

typedef struct {
    GraphLayout *layout;
    GArray *callouts; // GraphCallout
    GraphRect bounds;
} Canvas;

typedef struct {
    const ResultVerdict *verdict;
    JsonObject *data;
    ResultSelection *selection; // NULL until it has a picture
    IrValueId pointer;
    HtmlPictureId first; // in the page's own mode
} Call;

typedef struct {
    const HtmlViewer *viewer;
    Result *result;
    GraphView view; // the page's, at the result and with nothing selected
    GraphFitting fitting;
    Canvas whole;
    bool modes_differ;
    gint64 work_left;
    ExportLegendKeys keys;
    HtmlPictures *pictures;
    GHashTable *steps;     // from a position and a pointer to the picture, counted from 1
    GHashTable *timelines; // from a pointer to the index of its timeline, counted from 1
    JsonObject *data;
    HtmlViewsSummary summary;
} Views;

static Canvas new_canvas(const Views *views, const GraphView *view, const GraphFitting *fitting)
{
    GraphLayout *layout = graph_layout_fold(views->result, view, fitting, views->whole.layout);
    graph_measure_nodes(layout);
    graph_place_nodes(layout, views->viewer->cancellable);
    GArray *callouts = graph_callouts_new(layout, views->viewer->page->notes);
    return (Canvas){layout, callouts, graph_callouts_bounds(callouts, layout)};
}

static void clear_canvas(Canvas *canvas)
{
    g_array_unref(canvas->callouts);
    graph_layout_unref(canvas->layout);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, clear_canvas)

static bool afford(Views *views, guint n_pictures)
{
    gint64 each = views->whole.layout->rows->len + views->result->union_cfg->values->len / VALUES_PER_LINE;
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
}

static GraphList *draw_scene(const Canvas *canvas, const GraphScene *scene)
{
    GraphList *list = graph_list_new();
    graph_list_open(list, &(GraphGroup){.id = "graph", .classes = "graph"});
    graph_scene_draw(scene, list, &(GraphFrame){.visible = canvas->bounds, .zoom = 1, .untitled = true}, "");
    graph_callouts_draw(canvas->callouts, list);
    if (scene->rationale)
        draw_cited_numbers(list, scene);
    graph_list_close(list);
    return list;
}

static HtmlPictureId add_scene(Views *views, const Canvas *canvas, const GraphScene *scene)
{
    g_autoptr(GraphList) list = draw_scene(canvas, scene);
    return html_pictures_add(views->pictures, list, canvas->bounds);
}

static GraphView select_in(const Views *views, const Call *call)
{
    GraphView view = views->view;
    view.selection = call ? call->verdict->call : IR_NO_VALUE;
    return view;
}

// The picture for each mode. `known`, unless NULL, is the one for the view's own.
static void add_modes(Views *views, const Canvas *canvas, GraphView view, ResultSelection *selection,
                      const HtmlPictureId *known, JsonArray *modes)
{
    HtmlPictureId id = known ? *known : 0;
    for (GraphMode mode = 0; mode < GRAPH_N_MODES; mode++) {
        bool is_known = views->modes_differ ? known && mode == views->view.mode : known || mode > 0;
        view.mode = mode;
        g_autoptr(GraphScene) scene = is_known ? NULL : graph_scene_new(canvas->layout, &view, selection);
        id = scene ? add_scene(views, canvas, scene) : known ? *known : id;
        json_array_add_int_element(modes, id);
    }
}

static void add_call(Views *views, Call *call)
{
    GraphView view = select_in(views, call);
    call->selection = graph_view_selection(&view, views->result);
    g_autoptr(GraphScene) scene = graph_scene_new(views->whole.layout, &view, call->selection);
    call->pointer = graph_scene_has_ribbons(scene) ? scene->pointer : IR_NO_VALUE;
    call->first = add_scene(views, &views->whole, scene);
    views->keys |= export_legend_keys(scene);
    json_object_set_int_member(call->data, "picture", call->first);
    if (scene->life)
        export_json_take_string(call->data, "life", graph_scene_describe_life(scene));
    const ResultCounts *counts = call->selection->counts;
    if (!counts || views->viewer->page->hidden & EXPORT_PART_PLOT)
        return;
    g_autoptr(GraphList) plot = graph_list_new();
    graph_plot_draw(plot, counts, 0, 0, PANEL_WIDTH);
    json_object_set_int_member(
        call->data, "plot",
        html_pictures_add(views->pictures, plot, (GraphRect){0, 0, PANEL_WIDTH, graph_plot_height(counts)}));
}

// A step shows a pointer and no call, so that all the calls on one pointer share it.
static HtmlPictureId add_step(Views *views, ResultPosition position, IrValueId pointer)
{
    g_autofree char *key =
        g_strdup_printf("%d %d %d %d", position.moment, position.step, position.instruction, pointer);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(views->steps, key));
    if (known)
        return known - 1;
    GraphView view = views->view;
    view.mode = GRAPH_MODE_DIFF;
    view.to = position;
    view.pointer = pointer;
    view.hide_reasons = true;
    g_autoptr(GraphScene) scene = graph_scene_new(views->whole.layout, &view, NULL);
    HtmlPictureId id = add_scene(views, &views->whole, scene);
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
    const ExplainTimeline *timeline = own ? own : views->whole.layout->timeline;
    g_autoptr(GArray) chosen = choose_steps(timeline, !views->viewer->thorough);
    if (!afford(views, chosen->len))
        return false;
    JsonArray *steps = export_json_add_row(json_object_get_array_member(views->data, "timelines"));
    for (guint i = 0; i < chosen->len; i++) {
        ResultPosition position = explain_timeline_nth(timeline, g_array_index(chosen, guint, i));
        ExplainSpot spot = explain_timeline_spot(timeline, position);
        JsonArray *step = export_json_add_row(steps);
        json_array_add_int_element(
            step, add_step(views, position, own && position.moment != RESULT_AT_INPUT ? pointer : spot.root));
        json_array_add_int_element(step, spot.stage);
        export_json_take_element(step, explain_timeline_caption(timeline, position));
    }
    views->keys |= 1U << EXPORT_KEY_CURRENT;
    return true;
}

static void link_timeline(Views *views, IrValueId pointer, JsonObject *owner)
{
    gpointer key = GINT_TO_POINTER(pointer);
    if (!g_hash_table_contains(views->timelines, key)) {
        bool added = add_timeline(views, pointer);
        guint count = json_array_get_length(json_object_get_array_member(views->data, "timelines"));
        g_hash_table_insert(views->timelines, key, GUINT_TO_POINTER(added ? count : 0));
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(views->timelines, key));
    if (number > 0)
        json_object_set_int_member(owner, "timeline", number - 1);
}

static void add_focus(Views *views, const Call *call)
{
    GraphView view = select_in(views, call);
    view.focus = true;
    GraphFitting fitting = views->fitting;
    fitting.instructions = NULL;
    g_auto(Canvas) canvas = new_canvas(views, &view, &fitting);
    add_modes(views, &canvas, view, call->selection, NULL, export_json_add_array(call->data, "focus"));
}

static bool offers_focus(const Views *views)
{
    const GraphLayout *layout = views->whole.layout;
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
        add_modes(views, &views->whole, select_in(views, call), call->selection, &call->first,
                  export_json_add_array(call->data, "modes"));
    else if (part == PART_FOCUS && offers_focus(views) && afford(views, n_modes))
        add_focus(views, call);
    else if (part == PART_STEPS)
        link_timeline(views, call->pointer, call->data);
}

// The call that the page selects has everything before another has anything.
static void add_calls(Views *views, const GPtrArray *rationales)
{
    const ResultVerdict *selected = graph_selected_verdict(views->result, &views->viewer->page->view);
    g_autofree Call *calls = g_new0(Call, rationales->len);
    for (guint i = 0; i < rationales->len; i++) {
        const ResultVerdict *verdict = result_nth_verdict(views->result, i);
        g_autofree char *id = g_strdup_printf("%d", verdict->call);
        if (rationales->pdata[i])
            calls[i] =
                (Call){verdict,
                       .data = json_object_get_object_member(json_object_get_object_member(views->data, "calls"), id)};
        for (Part part = 0; part < N_PARTS && calls[i].verdict && verdict == selected; part++)
            add_part(views, &calls[i], part);
    }
    for (Part part = 0; part < N_PARTS; part++) {
        for (guint i = 0; i < rationales->len; i++)
            if (calls[i].verdict && calls[i].verdict != selected)
                add_part(views, &calls[i], part);
    }
    for (guint i = 0; i < rationales->len; i++)
        g_clear_pointer(&calls[i].selection, result_selection_unref);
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
static void add_lines(const Views *views, const GraphScene *scene, const GArray *kept)
{
    const GraphLayout *layout = scene->layout;
    JsonObject *titles = export_json_add_object(views->data, "titles");
    for (GraphRowId id = 0; id < (int)layout->rows->len; id++) {
        const GraphRow *row = graph_row(layout, id);
        if (row->kind != GRAPH_ROW_FOLD && !row->minor && !g_str_has_suffix(row->text, "…"))
            continue;
        g_autofree char *key = g_strdup_printf("%d", row->instruction);
        export_json_take_string(titles, key,
                                row->kind == GRAPH_ROW_FOLD
                                    ? graph_describe_row(scene, id, true)
                                    : graph_print_instruction(layout, views->result->union_cfg, row->instruction));
    }
    JsonObject *shared = export_json_add_object(views->data, "sharedLines");
    for (guint i = 0; i < kept->len; i++) {
        IrValueId instruction = g_array_index(kept, IrValueId, i);
        GraphRowId row = graph_scene_row(scene, instruction);
        if (row == GRAPH_NO_ROW || graph_row(layout, row)->instruction == instruction)
            continue;
        g_autofree char *key = g_strdup_printf("%d", instruction);
        json_object_set_int_member(shared, key, graph_row(layout, row)->instruction);
    }
}

static void add_stages(const Views *views)
{
    const ExplainTimeline *timeline = views->whole.layout->timeline;
    JsonArray *stages = export_json_add_array(views->data, "stages");
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++)
        json_array_add_string_element(stages, explain_timeline_stage(timeline, i)->label);
    export_json_take_string(views->data, "outcome", explain_timeline_caption(timeline, RESULT_OUTPUT));
}

static void add_legend(const Views *views)
{
    g_autoptr(GraphList) list = graph_list_new();
    ExportColumn column = {list, views->viewer->metrics, .width = PANEL_WIDTH};
    export_draw_keys(&column, views->keys);
    json_object_set_int_member(views->data, "legend",
                               html_pictures_add(views->pictures, list, (GraphRect){0, 0, PANEL_WIDTH, column.y}));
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
        view.selection == IR_NO_VALUE ? NULL : graph_scene_new(views->whole.layout, &view, selection);
    g_autoptr(GraphList) list = draw_scene(&views->whole, own ? own : plain);
    html_append_svg(figure, list, views->whole.bounds, views->viewer->metrics, "");
}

HtmlViewsSummary html_draw_views(const HtmlViewer *viewer, const GPtrArray *rationales, GString *figure,
                                 JsonObject *data)
{
    const ExportPage *page = viewer->page;
    g_autoptr(GArray) kept = find_lines_to_keep(page->result, rationales);
    g_autoptr(HtmlPictures) pictures = html_pictures_new(viewer->metrics);
    g_autoptr(GHashTable) steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) timelines = g_hash_table_new(NULL, NULL);
    Views views = {
        .viewer = viewer,
        .result = page->result,
        .view = graph_view_default(page->result->id),
        .fitting = {.hidden_walks = {[JOURNAL_TOP_DOWN] = page->hidden & EXPORT_PART_TOP_DOWN,
                                     [JOURNAL_BOTTOM_UP] = page->hidden & EXPORT_PART_BOTTOM_UP},
                    .instructions = kept,
                    .metrics = viewer->metrics,
                    .quick = !viewer->thorough},
        .work_left = viewer->thorough ? THOROUGH_WORK : USUAL_WORK,
        .pictures = pictures,
        .steps = steps,
        .timelines = timelines,
        .data = data,
    };
    views.view.mode = page->view.mode;
    views.view.exact = page->view.exact;
    graph_view_pin_notes(&views.view, page->result, page->notes);
    // A scene marks only the findings that are known by then.
    bool has_findings = result_safety(page->result)->findings->len > 0;
    g_auto(Canvas) whole = views.whole = new_canvas(&views, &views.view, &views.fitting);
    views.modes_differ = has_findings || has_changes(whole.layout->diff);

    g_autoptr(GraphScene) plain = graph_scene_new(whole.layout, &views.view, NULL);
    write_figure(&views, plain, figure);
    add_lines(&views, plain, kept);
    add_stages(&views);
    export_json_add_array(data, "timelines");
    JsonObject *unselected = export_json_add_object(data, "unselected");
    HtmlPictureId first = add_scene(&views, &whole, plain);
    json_object_set_int_member(unselected, "picture", first);
    add_modes(&views, &whole, views.view, NULL, &first, export_json_add_array(unselected, "modes"));
    if (result_n_calls(page->result) > 0) {
        views.keys = export_legend_keys(plain);
        add_calls(&views, rationales);
        link_timeline(&views, IR_NO_VALUE, unselected);
    }
    if (views.keys && !(page->hidden & EXPORT_PART_LEGEND))
        add_legend(&views);
    json_object_set_object_member(data, "pictures", html_pictures_to_json(pictures));
    views.summary.notice = g_strdup(graph_layout_notice(whole.layout));
    return views.summary;
}
