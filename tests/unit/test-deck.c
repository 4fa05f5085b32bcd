// Decks of format 1 name a step by the number of journal events before it, and must keep opening on that step.
#include "core/explain/steps/timeline.h"
#include "core/export/deck/deck.h"

#include <json-glib/json-glib.h>

// The deck has a slide at every step of one function. Each caption is where the release that wrote the format put it.
static GArray *open_sample(void)
{
    g_autoptr(GError) error = NULL;
    GArray *deck = deck_open("tests/inputs/every-step.arcscope", NULL, NULL, &error);
    g_assert_no_error(error);
    return deck;
}

static void check_every_step(const GArray *deck)
{
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(export_pages_nth(deck, 0)->result, IR_NO_VALUE);
    g_assert_cmpuint(deck->len, ==, explain_timeline_length(timeline));
    for (guint i = 0; i < deck->len; i++) {
        const ExportPage *slide = export_pages_nth(deck, i);
        g_assert_cmpuint(explain_timeline_seek(timeline, slide->view.to), ==, i);
        ExplainSpot spot = explain_timeline_spot(timeline, slide->view.to);
        g_autofree char *place = g_strdup_printf("%s: block %d, instruction %d, edge %d, root %d",
                                                 explain_timeline_stage(timeline, spot.stage)->title, spot.block,
                                                 spot.instruction, spot.edge, spot.root);
        g_assert_cmpstr(place, ==, slide->caption);
    }
}

static void test_every_step(void)
{
    g_autoptr(GArray) deck = open_sample();
    check_every_step(deck);
}

static void test_migration(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) old = open_sample();
    g_autoptr(GBytes) saved = deck_serialize(old);
    g_autoptr(GArray) deck = deck_parse(saved, "saved", NULL, &error);
    g_assert_no_error(error);
    check_every_step(deck);
    g_autoptr(GBytes) again = deck_serialize(deck);
    g_assert_true(g_bytes_equal(saved, again));
}

// The sample has every key, and no other.
static void test_nothing_is_lost(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) stored = NULL;
    g_autoptr(GArray) deck = deck_open("tests/inputs/version-2.arcscope", &stored, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) saved = deck_serialize(deck);
    g_autofree char *expected = g_strndup(g_bytes_get_data(stored, NULL), g_bytes_get_size(stored));
    g_autofree char *actual = g_strndup(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
    g_autoptr(JsonNode) before = json_from_string(expected, NULL);
    g_autoptr(JsonNode) after = json_from_string(actual, NULL);
    g_assert_true(json_node_equal(before, after));
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "..", "app", NULL);
    g_setenv("ARCSCOPE_PROGRAMS", programs, TRUE);
    g_test_add_func("/deck/every-step", test_every_step);
    g_test_add_func("/deck/migration", test_migration);
    g_test_add_func("/deck/nothing-is-lost", test_nothing_is_lost);
    return g_test_run();
}
