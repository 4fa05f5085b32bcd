// The plain diff of two texts.
#include "core/base/line-diff.h"

#include <stdbool.h>

static void assert_unified(const char *before, const char *after, guint context, const char *expected)
{
    g_autoptr(GArray) lines = base_line_diff(before, after);
    g_autofree char *unified = base_line_diff_unified(lines, context);
    g_assert_cmpstr(unified, ==, expected);
}

static void test_hunks(void)
{
    assert_unified("", "", 3, "");
    assert_unified("a\nb\n", "a\nb", 3, "");
    assert_unified("", "a\n", 3, "@@ -0,0 +1,1 @@\n+a\n");
    assert_unified("a\nb\nc\nd\n", "A\nb\nc\nD\n", 1, "@@ -1,4 +1,4 @@\n-a\n+A\n b\n c\n-d\n+D\n");
    assert_unified("a\nb\nc\nd\ne\n", "b\nc\nd\nE\n", 1, "@@ -1,2 +1,1 @@\n-a\n b\n@@ -4,2 +3,2 @@\n d\n-e\n+E\n");
}

// Returns how many lines differ.
static guint assert_rebuilds(const GString *before, const GString *after)
{
    g_autoptr(GArray) lines = base_line_diff(before->str, after->str);
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    guint changed = 0;
    for (guint i = 0; i < lines->len; i++) {
        BaseLine line = g_array_index(lines, BaseLine, i);
        if (line.kind != BASE_LINE_ADDED)
            g_string_append_len(left, line.text, (gssize)line.length + 1);
        if (line.kind != BASE_LINE_REMOVED)
            g_string_append_len(right, line.text, (gssize)line.length + 1);
        changed += line.kind != BASE_LINE_SAME;
    }
    g_assert_true(g_string_equal(left, before) && g_string_equal(right, after));
    return changed;
}

static void assert_edits_found(guint32 seed, int length, int vocabulary, bool is_shortest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    guint edits = 0;
    for (int i = 0; i < length; i++) {
        int line = g_rand_int_range(random, 0, vocabulary);
        int choice = g_rand_int_range(random, 0, 10);
        if (choice != 0)
            g_string_append_printf(before, "%d\n", line);
        if (choice != 1)
            g_string_append_printf(after, "%d\n", line);
        edits += choice <= 1;
    }
    guint changed = assert_rebuilds(before, after);
    if (is_shortest)
        g_assert_cmpuint(changed, <=, edits);
}

static void test_random_edits(void)
{
    for (guint32 seed = 0; seed < 200; seed++)
        assert_edits_found(seed, (int)seed, 1 + (int)(seed % 20), true);
    assert_edits_found(1, 100000, G_MAXINT32, true);
    assert_edits_found(2, 100000, 20000, false);
    assert_edits_found(3, 100000, 3, false);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/line-diff/hunks", test_hunks);
    g_test_add_func("/line-diff/random-edits", test_random_edits);
    return g_test_run();
}
