// States, diffs, timelines, stories, counts and remedies of the bundled examples.
#include "core/explain/steps/story.h"
#include "core/result/counts.h"
#include "core/result/diff.h"
#include "core/result/remedies.h"
#include "core/result/states.h"
#include "tests/unit/explained.h"

// In sink-into-branch.ll.
static const IrValueId RETAIN = 0;
static const IrValueId EVICT = 3;
static const IrValueId KEY = 8;
static const IrEdgeId TO_FAST = 0;
static const IrEdgeId TO_SLOW = 1;

static void assert_text(GString *actual, const char *expected)
{
    g_autofree char *text = g_string_free(actual, FALSE);
    g_assert_cmpstr(g_strchomp(text), ==, expected);
}

static GString *lane(const Result *result, ResultPosition until, JournalWalk walk, IrValueId root)
{
    g_autoptr(ResultStates) states = result_states_new(result, 1, until);
    GString *out = g_string_new(NULL);
    for (IrValueId id = 0; id < (IrValueId)result->input->info.n_loaded; id++) {
        const char *label = result_cell_label(result_states_lane(states, walk, id, root));
        g_string_append_printf(out, "%s ", *label ? label : "?");
    }
    return out;
}

static ResultPosition find_position(const ExplainTimeline *timeline, JournalWalk walk, IrValueId instruction)
{
    for (guint i = 0; i < explain_timeline_length(timeline); i++) {
        ExplainSpot spot = explain_timeline_spot(timeline, explain_timeline_nth(timeline, i));
        if (spot.walking && spot.walk == walk && spot.instruction == instruction)
            return explain_timeline_nth(timeline, i);
    }
    g_assert_not_reached();
}

static void test_lanes(void)
{
    g_autoptr(Result) result = explained_example("sink-into-branch.ll");
    assert_text(lane(result, RESULT_OUTPUT, JOURNAL_TOP_DOWN, KEY),
                "Retain Retain Retain CanRelease Use Use paired None");
    assert_text(lane(result, RESULT_OUTPUT, JOURNAL_BOTTOM_UP, KEY),
                "paired CanRelease MovableRelease CanRelease Use MovableRelease MovableRelease None");

    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    assert_text(lane(result, RESULT_INPUT, JOURNAL_BOTTOM_UP, KEY), "? ? ? ? ? ? ? ?");
    assert_text(lane(result, find_position(timeline, JOURNAL_TOP_DOWN, RETAIN), JOURNAL_TOP_DOWN, KEY),
                "Retain ? ? ? ? ? ? ?");
}

static void test_lost_lanes(void)
{
    g_autoptr(Result) result = explained_example("early-return.ll");
    IrValueId job = result_verdict(result, 0)->root;
    assert_text(lane(result, RESULT_OUTPUT, JOURNAL_TOP_DOWN, job), "Retain lost None None None");
    assert_text(lane(result, RESULT_OUTPUT, JOURNAL_BOTTOM_UP, job), "None lost None MovableRelease None");
}

static GString *diff_signs(const char *example, bool is_backward)
{
    g_autoptr(Result) result = explained_example(example);
    JournalStep end = result->end;
    g_autoptr(ResultDiff) diff = result_diff_new(result, is_backward ? end : 0, is_backward ? 0 : end);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        g_string_append_c(out, result_diff_is_header(row) ? '|' : "=~!-+"[row->kind]);
    }
    return out;
}

static void test_diff(void)
{
    assert_text(diff_signs("sink-into-branch.ll", false), "|-=|=|+==+=|-=");
    assert_text(diff_signs("sink-into-branch.ll", true), "|+=|=|-==-=|+=");
    assert_text(diff_signs("needed-pair.ll", false), "|~==~=");
    assert_text(diff_signs("needed-pair.ll", true), "|~==~=");
}

static GString *stage_labels(const char *example)
{
    g_autoptr(Result) result = explained_example(example);
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++)
        g_string_append_printf(out, "[%s]", explain_timeline_stage(timeline, i)->label);
    return out;
}

static void test_stages(void)
{
    assert_text(stage_labels("sink-into-branch.ll"), "[Input][Round 1 ↑ bottom-up][↓ top-down][Placement][Result]");
    assert_text(stage_labels("return-value.ll"), "[Input][Returns][Result]");
}

static guint count_strides(const ExplainTimeline *timeline, ExplainStride stride)
{
    guint count = 0;
    for (ResultPosition position = RESULT_INPUT; explain_timeline_forward(timeline, &position, stride);)
        count++;
    return count;
}

static void test_strides(void)
{
    g_autoptr(Result) result = explained_example("sink-into-branch.ll");
    g_autoptr(ExplainTimeline) whole = explain_timeline_new(result, IR_NO_VALUE);
    g_autoptr(ExplainTimeline) limited = explain_timeline_new(result, KEY);
    // Each walk: its start, 4 blocks and 8 instructions. Placement: its start, a set and 4 edits. Then the result.
    g_assert_cmpuint(count_strides(whole, EXPLAIN_BY_INSTRUCTION), ==, (2 * 13) + 6 + 1);
    g_assert_cmpuint(count_strides(whole, EXPLAIN_BY_BLOCK), ==, (2 * 5) + 2 + 1);
    g_assert_cmpuint(count_strides(whole, EXPLAIN_BY_PHASE), ==, 4);
    // Only 4 instructions and a merge concern the pointer.
    g_assert_cmpuint(count_strides(limited, EXPLAIN_BY_INSTRUCTION), ==, (2 * 6) + 6 + 1);
}

static void test_captions(void)
{
    g_autoptr(Result) result = explained_example("sink-into-branch.ll");
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    g_autofree char *caption = explain_timeline_caption(timeline, find_position(timeline, JOURNAL_TOP_DOWN, EVICT));
    g_assert_true(g_pattern_match_simple("evict() *may release %key: Retain → CanRelease.*", caption));
}

static void test_hazard_has_its_edge(void)
{
    g_autoptr(Result) result = explained_example("loop-hazard.ll");
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    ResultPosition position = find_position(timeline, JOURNAL_TOP_DOWN, 2);
    g_assert_true(explain_timeline_back(timeline, &position, EXPLAIN_BY_INSTRUCTION));
    const IrEdge *edge = ir_edge(result->union_cfg, explain_timeline_spot(timeline, position).edge);
    g_assert_true(edge->from == 1 && edge->to == 1);
    g_autofree char *caption = explain_timeline_caption(timeline, position);
    g_assert_true(g_pattern_match_simple("*frame → frame*hazard*", caption));
}

static void test_position_syntax(void)
{
    static const char *const bad[] = {
        "", "input:1", "edit", "edit:", "edit:-1", "edit:4294967296", "instruction:3", "x"};
    ResultPosition position;
    for (guint i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(result_position_parse(bad[i], &position));

    g_autoptr(Result) result = explained_example("sink-into-branch.ll");
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    g_assert_true(result_position_parse("instruction:99999:99999", &position));
    g_assert_cmpuint(explain_timeline_seek(timeline, position), ==, explain_timeline_length(timeline) - 2);
}

static GString *chapters(const char *example, IrValueId call)
{
    g_autoptr(Result) result = explained_example(example);
    g_autoptr(GArray) story = explain_story(result, result_verdict(result, call));
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < story->len; i++)
        g_string_append_c(out, "CUDXR"[g_array_index(story, ExplainStoryStep, i).chapter]);
    return out;
}

static void test_story(void)
{
    assert_text(chapters("sink-into-branch.ll", RETAIN), "CUUUUUDDDDDXR");
    assert_text(chapters("return-value.ll", 1), "CXR");
}

static GString *plot(const Result *result, const GArray *path, const GArray *evidence)
{
    g_autoptr(ResultCounts) counts = result_counts_new(result, KEY, path, evidence);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < counts->columns->len; i++) {
        ResultCount column = g_array_index(counts->columns, ResultCount, i);
        g_string_append_printf(out, "%d/%d#%u ", column.before, column.after, column.evidence);
    }
    return out;
}

static void test_counts(void)
{
    g_autoptr(Result) result = explained_example("sink-into-branch.ll");
    g_autoptr(ResultRationale) rationale = result_rationale(result, result_verdict(result, RETAIN));
    g_autoptr(GArray) fast = result_reroute(result, rationale->path, TO_FAST);
    g_autoptr(GArray) slow = result_reroute(result, fast, TO_SLOW);
    assert_text(plot(result, fast, rationale->evidence), "1/0#1 0/0#4");
    assert_text(plot(result, slow, rationale->evidence), "1/0#1 1/1#0 1/1#2 1/1#3 1/0#0 0/0#4");
}

static void test_cancelled_search(void)
{
    g_autoptr(Result) result = explained_example("needed-pair.ll");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(ResultRemedies) found = result_remedies(result, result_verdict(result, 0), cancellable);
    g_assert_cmpstr(g_array_index(found->remedies, ResultRemedy, 0).summary, ==, "clear_cache() only reads memory");
    g_cancellable_cancel(cancellable);
    g_assert_null(result_remedies(result, result_verdict(result, 0), cancellable));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/states/lanes", test_lanes);
    g_test_add_func("/states/lost", test_lost_lanes);
    g_test_add_func("/diff/rows", test_diff);
    g_test_add_func("/timeline/stages", test_stages);
    g_test_add_func("/timeline/strides", test_strides);
    g_test_add_func("/timeline/captions", test_captions);
    g_test_add_func("/timeline/hazard", test_hazard_has_its_edge);
    g_test_add_func("/timeline/positions", test_position_syntax);
    g_test_add_func("/story/chapters", test_story);
    g_test_add_func("/counts/paths", test_counts);
    g_test_add_func("/remedies/cancelled", test_cancelled_search);
    return g_test_run();
}
