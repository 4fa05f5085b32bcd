// Pictures that are drawn in parts, from a cache, are those that are drawn whole. Takes more IR files as arguments.
#include "core/export/html/pictures.h"
#include "core/graph/scene/draw.h"
#include "tests/unit/explained.h"

// The same views of one layout, made in each way.
typedef struct {
    GraphLayout *layout;
    GraphSceneCache *cache;
    GraphList *list;
    HtmlPictures *in_parts;
    HtmlPictures *whole;
    guint n_left_out; // shapes
} Comparison;

static Comparison begin(Result *result, const GraphView *view)
{
    GraphLayout *layout = graph_layout_fold(result, view, &(GraphFitting){.quick = true}, NULL);
    graph_measure_nodes(layout);
    graph_place_nodes(layout, NULL);
    return (Comparison){layout,
                        graph_scene_cache_new(layout),
                        graph_list_new_in_parts(),
                        html_pictures_new(layout->metrics),
                        html_pictures_new(layout->metrics),
                        0};
}

static void add_scene(HtmlPictures *pictures, GraphList *list, const GraphScene *scene)
{
    GraphRect bounds = graph_scene_bounds(scene);
    graph_scene_draw(scene, list, &(GraphFrame){.visible = bounds, .zoom = 1, .untitled = true}, "");
    html_pictures_add(pictures, list, bounds);
}

// The whole picture is of `own`, a layout that is to look the same.
static void add_view(Comparison *comparison, GraphLayout *own, const GraphView *view)
{
    g_autoptr(ResultSelection) selection = graph_view_selection(view, own->result);
    g_autoptr(GraphScene) cached = graph_scene_new_cached(comparison->cache, view, selection);
    g_autoptr(GraphScene) fresh = graph_scene_new(own, view, selection);
    g_autoptr(GraphList) list = graph_list_new();
    graph_list_restart(comparison->list);
    add_scene(comparison->in_parts, comparison->list, cached);
    add_scene(comparison->whole, list, fresh);
    comparison->n_left_out += list->n_shapes - comparison->list->n_shapes;
}

static void add_modes(Comparison *comparison, GraphLayout *own, GraphView view)
{
    for (view.mode = 0; view.mode < GRAPH_N_MODES; view.mode++)
        add_view(comparison, own, &view);
}

static GBytes *take_pictures(HtmlPictures *pictures)
{
    HtmlData data = {g_string_new(NULL), g_string_new(NULL)};
    html_pictures_put(pictures, &data);
    html_pictures_free(pictures);
    g_string_append_len(data.json, data.numbers->str, (gssize)data.numbers->len);
    g_string_free(data.numbers, TRUE);
    return g_string_free_to_bytes(data.json);
}

static void finish(Comparison *comparison)
{
    g_autoptr(GBytes) in_parts = take_pictures(comparison->in_parts);
    g_autoptr(GBytes) whole = take_pictures(comparison->whole);
    g_assert_true(g_bytes_equal(in_parts, whole));
    graph_list_free(comparison->list);
    graph_scene_cache_unref(comparison->cache);
    graph_layout_unref(comparison->layout);
}

static void check_whole(Result *result)
{
    const GraphView plain = graph_view_default(result->id);
    Comparison comparison = begin(result, &plain);
    GraphLayout *layout = comparison.layout;
    GraphView view = plain;
    add_modes(&comparison, layout, view);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        view.selection = result_nth_verdict(result, i)->call;
        add_modes(&comparison, layout, view);
    }
    view = plain;
    view.mode = GRAPH_MODE_DIFF;
    view.hide_reasons = true;
    for (guint i = 0; i < explain_timeline_length(layout->timeline); i++) {
        view.to = explain_timeline_nth(layout->timeline, i);
        view.pointer = explain_timeline_spot(layout->timeline, view.to).root;
        add_view(&comparison, layout, &view);
    }
    g_assert_cmpuint(comparison.n_left_out, >, 0);
    finish(&comparison);
}

// Each call in focus is drawn on the layout of the one before, where that folds alike.
static void check_focused(Result *result)
{
    GraphView view = graph_view_default(result->id);
    view.focus = true;
    Comparison shared = {0};
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        view.selection = result_nth_verdict(result, i)->call;
        Comparison own = begin(result, &view);
        bool is_alike = shared.layout && graph_layouts_fold_alike(shared.layout, own.layout);
        add_modes(is_alike ? &shared : &own, own.layout, view);
        if (shared.layout)
            finish(is_alike ? &own : &shared);
        shared = is_alike ? shared : own;
    }
    if (shared.layout)
        finish(&shared);
}

static void test_file(gconstpointer path)
{
    g_autoptr(ExplainModule) module = explained_module(path, "objc-arc-expand,objc-arc,objc-arc-contract");
    for (IrFunctionId id = 0; id < (int)explain_module_ir(module)->functions->len; id++) {
        g_autoptr(Result) result = explain_result_new(module, id, NULL);
        g_test_message("%s", ir_function_name(result->module, result->input));
        result_safety(result);
        check_whole(result);
        check_focused(result);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "..", "app", NULL);
    g_setenv("ARCSCOPE_PROGRAMS", programs, TRUE);
    g_test_add_data_func("/parts/tour", "data/examples/tour.ll", test_file);
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = g_strdup_printf("/parts/%d", i);
        g_test_add_data_func(name, argv[i], test_file);
    }
    return g_test_run();
}
