// Makes the slide of every retain in the functions of five blocks or more in some files, and checks what it keeps.
// Prints a line for each: file, function, call, blocks, cut, smallest text and code in pixels, and whether there is a
// notice. With no files, it takes the tour.
#include "core/export/figure/figure-private.h"
#include "core/export/figure/formats.h"
#include "tests/unit/explained.h"

#include <stdio.h>

enum { MIN_BLOCKS = 5 };

static void check_slide(const char *path, Result *result, IrValueId call)
{
    ExportPage page = {.result = result, .view = graph_view_default(result->id)};
    page.view.selection = call;
    g_autoptr(ExportFigure) figure = export_figure_new(&page, 1, &(ExportFigureOptions){.slide = true}, NULL);
    const ExportComposedPage *composed = export_figure_page(figure, 0);
    const GraphScene *scene = composed->scenes[0];
    g_assert_cmpint(graph_scene_row(scene, call), !=, GRAPH_NO_ROW);
    for (guint i = 0; i < scene->rationale->evidence->len; i++) {
        GraphRowId row =
            graph_scene_row(scene, g_array_index(scene->rationale->evidence, ResultEvidence, i).instruction);
        g_assert_cmpint(row, !=, GRAPH_NO_ROW);
        g_assert_cmpint(graph_row(scene->layout, row)->kind, ==, GRAPH_ROW_LINE);
    }
    g_autoptr(GraphList) list = export_figure_draw(figure, 0, 0);
    g_autofree char *notice = export_notice(figure, EXPORT_FORMAT_SVG);
    double smallest = graph_list_smallest_text(list);
    g_assert_true(smallest >= 24 || notice);
    printf("%s\t%s\t%d\t%u\t%d\t%.1f\t%.1f\t%s\n", path, composed->title, call, result->input->blocks->len,
           scene->layout->fitting.cut, smallest,
           GRAPH_CODE_FONT.size * composed->layout.graph_scale * EXPORT_SLIDE_SCALE, notice ? "notice" : "legible");
}

static void check_file(const char *path)
{
    g_autoptr(ExplainModule) module = explained_module(path, "objc-arc");
    for (IrFunctionId id = 0; id < (int)explain_module_document(module)->ir->functions->len; id++) {
        g_autoptr(Result) result = explain_result_new(module, id, NULL);
        for (guint i = 0; result->input->blocks->len >= MIN_BLOCKS && i < result_n_verdicts(result); i++) {
            IrValueId call = result_nth_verdict(result, i)->call;
            const char *kind = result_call_kind(result->input, call);
            if (g_str_has_prefix(kind, "retain") || g_str_equal(kind, "attachedcall"))
                check_slide(path, result, call);
        }
    }
}

static void test_tour(void)
{
    check_file("data/examples/tour.ll");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 1; i < argc; i++)
        check_file(argv[i]);
    if (argc > 1)
        return 0;
    g_test_add_func("/slides/tour", test_tour);
    return g_test_run();
}
