// Decks of format 1 name a step by the number of journal events before it, and must keep opening on that step.
#include "core/explain/steps/timeline.h"
#include "core/export/deck/deck.h"

// The deck has a slide at every step of one function. Each caption is where the release that wrote the format put it.
static void test_every_step(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) deck = deck_open("tests/inputs/every-step.arcscope", NULL, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(((DeckSlide *)deck->pdata[0])->result, IR_NO_VALUE);
    g_assert_cmpuint(deck->len, ==, explain_timeline_length(timeline));
    for (guint i = 0; i < deck->len; i++) {
        const DeckSlide *slide = deck->pdata[i];
        g_assert_cmpuint(explain_timeline_seek(timeline, slide->view.to), ==, i);
        ExplainSpot spot = explain_timeline_spot(timeline, slide->view.to);
        g_autofree char *place = g_strdup_printf("%s: block %d, instruction %d, edge %d, root %d",
                                                 explain_timeline_stage(timeline, spot.stage)->title, spot.block,
                                                 spot.instruction, spot.edge, spot.root);
        g_assert_cmpstr(place, ==, slide->caption);
    }
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "..", "app", NULL);
    g_setenv("ARCSCOPE_PROGRAMS", programs, TRUE);
    g_test_add_func("/deck/every-step", test_every_step);
    return g_test_run();
}
