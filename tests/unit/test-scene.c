// Scenes as the window uses them. Takes more IR files as arguments, whose every function must keep the same rules.
#include "core/explain/text/pretty-print.h"
#include "core/graph/curve.h"
#include "core/graph/scene/draw.h"
#include "tests/unit/explained.h"

#include <math.h>

// @render, whose retain is 0, flush() 2, draw() 3 and release 6.
static Result *explain_render(void)
{
    g_autoptr(ExplainModule) module = explained_module("data/examples/tour.ll", "objc-arc");
    return explain_result_new(module, explain_find_function(explain_module_ir(module), "render", NULL), NULL);
}

static GraphView selecting(const Result *result, IrValueId instruction)
{
    GraphView view = graph_view_default(result->id);
    graph_view_select(&view, instruction);
    return view;
}

static GraphScene *scene_of(GraphLayout *layout, const GraphView *view)
{
    g_autoptr(ResultSelection) selection = graph_view_selection(view, layout->result);
    return graph_scene_new(layout, view, selection);
}

static GraphScene *show(Result *result, const GraphView *view)
{
    g_autoptr(GraphLayout) layout = graph_layout_new(result, view, NULL);
    g_assert_null(graph_layout_notice(layout));
    return scene_of(layout, view);
}

static GraphList *draw(const GraphScene *scene, GraphFrame frame)
{
    GraphList *list = graph_list_new();
    graph_scene_draw(scene, list, &frame, NULL);
    return list;
}

// The first text that reads so, or any text for NULL.
static const GraphShape *find_text(const GraphList *list, const char *text)
{
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        if (shape->kind == GRAPH_TEXT && (!text || g_str_equal(shape->text.string, text)))
            return shape;
    }
    return NULL;
}

static void assert_clear_of_nodes(const GraphScene *scene, const GArray *curve)
{
    for (guint i = 0; i + 3 < curve->len; i += 3) {
        for (int step = 0; step <= 8; step++) {
            GraphPoint point = graph_curve_at(&g_array_index(curve, GraphPoint, i), step / 8.0);
            g_assert_true(graph_rect_contains(graph_scene_bounds(scene), point));
            GRAPH_FOR_NODES (scene->layout, id)
                g_assert_false(
                    graph_rect_contains(graph_rect_grow(graph_node(scene->layout, id)->rect, -1, -1), point));
        }
    }
}

static void assert_clear_of_text(const GraphScene *scene, const GArray *curve)
{
    g_autoptr(GraphList) list = draw(scene, (GraphFrame){.visible = graph_scene_bounds(scene), .zoom = 1});
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        if (shape->kind != GRAPH_TEXT)
            continue;
        double width = graph_text_width(scene->layout->metrics, shape->text.font, shape->text.string);
        double height = shape->text.font.size * 0.7;
        GraphRect text = {shape->text.at.x - width * shape->text.align / 2, shape->text.at.y - height, width, height};
        for (guint piece = 0; piece + 3 < curve->len; piece += 3) {
            for (int step = 0; step <= 64; step++) {
                if (graph_rect_contains(text, graph_curve_at(&g_array_index(curve, GraphPoint, piece), step / 64.0)))
                    g_error("an arrow crosses “%s”", shape->text.string);
            }
        }
    }
}

static void assert_nothing_overlaps(const GraphScene *scene)
{
    const GraphLayout *layout = scene->layout;
    GRAPH_FOR_NODES (layout, id) {
        GraphRect rect = graph_node(layout, id)->rect;
        g_assert_cmpfloat(rect.y, >=, graph_scene_block_rect(scene, IR_ENTRY_BLOCK).y);
        for (GraphNodeId other = 0; other < id; other++)
            g_assert_false(graph_rect_intersects(rect, graph_node(layout, other)->rect));
        GRAPH_FOR_EDGES (layout, edge)
            g_assert_false(graph_edge(layout, edge)->label &&
                           graph_rect_intersects(rect, graph_edge(layout, edge)->label_rect));
    }
    GRAPH_FOR_EDGES (layout, id)
        assert_clear_of_nodes(scene, graph_edge(layout, id)->curve);
    for (guint i = 0; i < layout->exits->len; i++)
        assert_clear_of_nodes(scene, g_array_index(layout->exits, GraphExit, i).curve);
    for (guint i = 0; i < scene->throws->len; i++) {
        assert_clear_of_nodes(scene, g_array_index(scene->throws, GraphExit, i).curve);
        assert_clear_of_text(scene, g_array_index(scene->throws, GraphExit, i).curve);
    }
    for (guint i = 0; i < scene->moves->len; i++) {
        assert_clear_of_nodes(scene, g_array_index(scene->moves, GraphMove, i).curve);
        assert_clear_of_text(scene, g_array_index(scene->moves, GraphMove, i).curve);
    }
}

// Whatever is drawn can be pointed at and asked about.
static void assert_answers(const GraphScene *scene)
{
    g_autoptr(GraphList) list = draw(scene, (GraphFrame){.visible = graph_scene_bounds(scene), .zoom = 1});
    for (guint i = 0; i < list->n_shapes; i++) {
        const GraphShape *shape = &list->shapes[i];
        if (shape->kind != GRAPH_TEXT)
            continue;
        g_assert_true(graph_rect_contains(graph_scene_bounds(scene), shape->text.at));
        GraphHit hit = graph_scene_hit(scene, shape->text.at);
        g_autofree char *tooltip = graph_scene_tooltip(scene, &hit);
        g_assert_true(tooltip ? g_utf8_validate(tooltip, -1, NULL) : hit.kind != GRAPH_HIT_INSTRUCTION);
    }
    g_autoptr(GArray) lines = graph_scene_lines(scene);
    for (guint i = 0; i < lines->len; i++) {
        IrValueId id = g_array_index(lines, IrValueId, i);
        GraphRect rect = graph_scene_instruction_rect(scene, id);
        g_assert_cmpint(graph_scene_hit(scene, (GraphPoint){rect.x + 20, rect.y + 10}).instruction, ==, id);
    }
}

static void assert_evidence_has_lines(const GraphScene *scene)
{
    const GArray *evidence = scene->rationale->evidence;
    for (guint i = 0; i < evidence->len; i++) {
        GraphRowId row = graph_scene_row(scene, g_array_index(evidence, ResultEvidence, i).instruction);
        g_assert_cmpint(row, !=, GRAPH_NO_ROW);
        g_assert_cmpint(graph_row(scene->layout, row)->kind, ==, GRAPH_ROW_LINE);
    }
}

static void check_story(GraphLayout *layout, const GraphView *view, const ResultVerdict *verdict)
{
    g_autoptr(GArray) story_steps = explain_story(layout->result, verdict);
    for (guint i = 0; i < story_steps->len; i++) {
        GraphView shown = graph_view_at_story_step(view, &g_array_index(story_steps, ExplainStoryStep, i));
        g_assert_true(graph_layout_matches(layout, layout->result, &shown));
        g_autoptr(GraphScene) scene = scene_of(layout, &shown);
        assert_answers(scene);
    }
}

static void check_function(Result *result)
{
    GraphView view = graph_view_default(result->id);
    g_autoptr(GraphScene) whole = show(result, &view);
    assert_nothing_overlaps(whole);
    assert_answers(whole);
    guint count = result_n_verdicts(result);
    if (count == 0)
        return;
    const ResultVerdict *verdict = result_nth_verdict(result, (guint)result->id % count);
    view = selecting(result, verdict->call);
    g_autoptr(GraphScene) selected = scene_of(whole->layout, &view);
    assert_nothing_overlaps(selected);
    check_story(whole->layout, &view, verdict);
    view.focus = true;
    g_autoptr(GraphScene) focused = show(result, &view);
    assert_nothing_overlaps(focused);
    assert_answers(focused);
    assert_evidence_has_lines(focused);
}

static void check_module(const char *path, const char *passes)
{
    g_autoptr(ExplainModule) module = explained_module(path, passes);
    for (IrFunctionId id = 0; id < (int)explain_module_ir(module)->functions->len; id++) {
        g_autoptr(Result) result = explain_result_new(module, id, NULL);
        g_test_message("%s after %s", ir_function_name(result->module, result->input), passes);
        check_function(result);
    }
}

static void test_file(gconstpointer path)
{
    check_module(path, "objc-arc");
    check_module(path, "objc-arc-expand,objc-arc,objc-arc-contract");
}

static GraphHit hit_text(const GraphScene *scene, const char *text)
{
    g_autoptr(GraphList) list = draw(scene, (GraphFrame){.visible = graph_scene_bounds(scene), .zoom = 1});
    g_assert_nonnull(find_text(list, text));
    return graph_scene_hit(scene, find_text(list, text)->text.at);
}

static void test_hits(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = selecting(result, 0);
    g_autoptr(GraphScene) scene = show(result, &view);
    g_assert_cmpint(hit_text(scene, "flush()").kind, ==, GRAPH_HIT_INSTRUCTION);
    g_assert_cmpint(hit_text(scene, "redraw").kind, ==, GRAPH_HIT_BLOCK);
    g_assert_cmpint(hit_text(scene, "3").kind, ==, GRAPH_HIT_BADGE);
    g_assert_cmpint(hit_text(scene, "3").instruction, ==, 3);
    GraphHit state = hit_text(scene, "CanRelease");
    g_autofree char *tooltip = graph_scene_tooltip(scene, &state);
    g_assert_true(g_str_has_prefix(tooltip, "%view, bottom-up in round 1: CanRelease\n"));
    g_assert_cmpint(graph_scene_hit(scene, (GraphPoint){-1e6, 0}).kind, ==, GRAPH_HIT_NOTHING);
}

static int most_held_after(const GraphScene *scene)
{
    const GArray *columns = scene->selection->counts->columns;
    int most = 0;
    for (guint i = 0; i < columns->len; i++)
        most = MAX(most, g_array_index(columns, ResultCount, i).after);
    return most;
}

static void test_waypoints(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = selecting(result, 0);
    g_autoptr(GraphScene) witness = show(result, &view);
    graph_view_add_waypoint(&view, hit_text(witness, "false").edge);
    g_autoptr(GraphScene) other = scene_of(graph_scene_layout(witness), &view);
    g_assert_cmpint(most_held_after(witness), ==, 1);
    g_assert_cmpint(most_held_after(other), ==, 0);
}

static void test_folds(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = selecting(result, 0);
    view.focus = true;
    g_autoptr(GraphScene) folded = show(result, &view);
    GraphHit fold = hit_text(folded, "skip");
    g_assert_cmpint(fold.kind, ==, GRAPH_HIT_FOLD);
    graph_view_toggle_fold(&view, fold.instruction);
    g_assert_false(graph_layout_matches(graph_scene_layout(folded), result, &view));
    g_autoptr(GraphScene) opened = show(result, &view);
    g_assert_cmpint(hit_text(opened, "skip").kind, ==, GRAPH_HIT_BLOCK);
}

static void test_culling(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = graph_view_default(result->id);
    g_autoptr(GraphScene) scene = show(result, &view);
    g_autoptr(GraphList) near = draw(scene, (GraphFrame){.visible = graph_scene_block_rect(scene, 0), .zoom = 1});
    g_assert_nonnull(find_text(near, "entry"));
    g_assert_null(find_text(near, "done"));
    g_autoptr(GraphList) far = draw(scene, (GraphFrame){.visible = graph_scene_bounds(scene), .zoom = 0.2});
    g_assert_cmpuint(far->n_shapes, >, 0);
    g_assert_null(find_text(far, NULL));
}

static double retain_y(const GraphScene *scene, const GraphScene *previous, double progress)
{
    g_autoptr(GraphList) list = draw(scene, (GraphFrame){graph_scene_bounds(scene), 1, previous, .progress = progress});
    return find_text(list, "retain %view")->text.at.y;
}

static void test_glide(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = graph_view_default(result->id);
    view.mode = GRAPH_MODE_BEFORE;
    g_autoptr(GraphScene) before = show(result, &view);
    view.mode = GRAPH_MODE_AFTER;
    g_autoptr(GraphScene) after = scene_of(graph_scene_layout(before), &view);
    double start = retain_y(before, NULL, 0);
    double end = retain_y(after, NULL, 0);
    g_assert_cmpfloat(start, <, end);
    g_assert_cmpfloat_with_epsilon(retain_y(after, before, 0.25), start + (end - start) / 4, 0.01);
    g_assert_cmpfloat_with_epsilon(retain_y(before, after, 0), end, 0.01);
}

static void test_search(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = graph_view_default(result->id);
    view.mode = GRAPH_MODE_BEFORE;
    g_autoptr(GraphScene) scene = show(result, &view);
    g_autoptr(GArray) calls = graph_scene_search(scene, "%VIEW");
    g_assert_cmpmem(calls->data, calls->len * sizeof(IrValueId), ((IrValueId[]){0, 3, 6}), 3 * sizeof(IrValueId));
    g_autoptr(GArray) blocks = graph_scene_search(scene, "redraw");
    g_assert_cmpuint(blocks->len, ==, 1);
    g_assert_cmpint(g_array_index(blocks, IrValueId, 0), ==, 2);
}

static void test_stale_view(void)
{
    g_autoptr(Result) result = explain_render();
    GraphView view = selecting(result, 9999);
    view.pointer = 9999;
    view.focus = true;
    graph_view_add_waypoint(&view, 9999);
    graph_view_toggle_fold(&view, 9999);
    g_autoptr(GraphScene) scene = show(result, &view);
    g_assert_null(scene->rationale);
    assert_answers(scene);
}

static void test_cancel(void)
{
    g_autoptr(Result) result = explain_render();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    GraphView view = graph_view_default(result->id);
    g_assert_null(graph_layout_new(result, &view, cancellable));
}

// As WCAG defines it.
static double contrast(GraphTheme theme, GraphColor a, GraphColor b)
{
    double luminance[2] = {0.05, 0.05};
    for (int i = 0; i < 6; i++) {
        double level = (graph_color_rgb(theme, i < 3 ? a : b) >> (i % 3 * 8) & 0xff) / 255.0;
        level = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
        luminance[i / 3] += level * (const double[]){0.0722, 0.7152, 0.2126}[i % 3];
    }
    return fmax(luminance[0] / luminance[1], luminance[1] / luminance[0]);
}

static void test_contrast(void)
{
    for (GraphTheme theme = 0; theme < GRAPH_N_THEMES; theme++) {
        for (JournalState state = 0; state < JOURNAL_N_STATES; state++)
            g_assert_cmpfloat(contrast(theme, GRAPH_COLOR_TEXT, graph_state_color(state)), >=, 7);
        for (GraphMark mark = GRAPH_MARK_REMOVED; mark < GRAPH_MARK_KEPT; mark++)
            g_assert_cmpfloat(contrast(theme, graph_mark_style(mark)->color, graph_mark_style(mark)->fill), >=, 4.5);
        g_assert_cmpfloat(contrast(theme, GRAPH_COLOR_FAINT, GRAPH_COLOR_BLOCK), >=, 4.5);
        g_assert_cmpfloat(contrast(theme, GRAPH_COLOR_ON_ACCENT, GRAPH_COLOR_ACCENT), >=, 4.5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "..", "app", NULL);
    g_setenv("ARCSCOPE_PROGRAMS", programs, TRUE);
    g_test_add_func("/scene/hits", test_hits);
    g_test_add_func("/scene/waypoints", test_waypoints);
    g_test_add_func("/scene/folds", test_folds);
    g_test_add_func("/scene/culling", test_culling);
    g_test_add_func("/scene/glide", test_glide);
    g_test_add_func("/scene/search", test_search);
    g_test_add_func("/scene/stale-view", test_stale_view);
    g_test_add_func("/scene/cancel", test_cancel);
    g_test_add_func("/palette/contrast", test_contrast);
    g_test_add_data_func("/scene/rules/tour", "data/examples/tour.ll", test_file);
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = g_strdup_printf("/scene/rules/%d", i);
        g_test_add_data_func(name, argv[i], test_file);
    }
    return g_test_run();
}
