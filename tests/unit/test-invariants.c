// What must hold of every run, tried on each function of the files given, or else of the tour.
#include "core/explain/module-private.h"
#include "core/explain/steps/step-names.h"
#include "core/explain/steps/story.h"
#include "core/explain/text/diff-lines.h"
#include "core/ir/dominators.h"
#include "core/ir/print.h"
#include "core/result/counts.h"
#include "core/result/diff.h"
#include "core/result/states.h"
#include "tests/unit/explained.h"

#include <string.h>

typedef struct {
    const char *name;
    void (*check)(Result *result);
    const GPtrArray *explanations;
} Property;

static void assert_same_function(const IrModule *module, const IrFunction *a, const IrFunction *b)
{
    const IrFunction *functions[] = {a, b};
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    for (guint i = 0; i < 2; i++) {
        GString *out = i == 0 ? first : second;
        IR_FOR_BLOCKS (functions[i], block) {
            IR_FOR_INSTRUCTIONS (functions[i], block, id) {
                g_string_append_printf(out, "\n%d %d ", block, id);
                ir_print_instruction(out, module, functions[i], id);
            }
        }
    }
    g_assert_cmpstr(first->str, ==, second->str);
}

static void check_journal(Result *result)
{
    ArcJob job = explain_module_job(result->owner, result->id);
    for (JournalDetail detail = JOURNAL_EDITS_ONLY; detail <= JOURNAL_EVERYTHING; detail++) {
        g_autoptr(Journal) journal = journal_new(detail);
        g_autoptr(IrFunction) after = arc_run(&job, journal);
        g_autoptr(IrFunction) replayed = journal_replay(journal, result->input, journal_end(journal));
        assert_same_function(result->module, after, replayed);
        assert_same_function(result->module, after, result->after);
        if (detail == JOURNAL_EVERYTHING)
            g_assert_cmpint(journal_end(journal), ==, result->end);
    }
}

static void assert_table(const ResultStates *states, JournalWalk walk, IrBlockId block, ResultSide side,
                         const JournalState *expected, guint n_values)
{
    g_autoptr(GArray) table = result_states_table(states, walk, block, side);
    g_assert_cmpuint(table->len, ==, result_states_count(states, walk, block, side));
    guint listed = 0;
    for (IrValueId root = 0; root < (IrValueId)n_values; root++) {
        g_assert_cmpint(result_states_side(states, walk, block, side, root).state, ==, expected[root]);
        if (expected[root] != JOURNAL_STATE_NONE)
            g_assert_cmpint(g_array_index(table, ResultTracked, listed++).root, ==, root);
    }
    g_assert_cmpuint(listed, ==, table->len);
}

// Follows the walk that begins at a step in the plainest way, with a whole copy of the states for each block.
static void check_walk(const Result *result, JournalStep step, JournalWalk walk)
{
    const Journal *journal = result->journal;
    guint n_values = result->union_cfg->values->len;
    g_autoptr(ResultStates) states =
        result_states_new(result, journal_event(journal, step)->stage.round, RESULT_OUTPUT);
    g_autofree JournalState *all = g_new0(JournalState, n_values * result->union_cfg->blocks->len);
    for (step++; step < journal_end(journal) && journal_event(journal, step)->kind != JOURNAL_PHASE_START; step++) {
        if (journal_event(journal, step)->kind != JOURNAL_VISIT)
            continue;
        JournalVisit visit = journal_event(journal, step)->visit;
        JournalState *own = all + (visit.block * n_values);
        if (visit.inherits != IR_NO_BLOCK)
            memcpy(own, all + (visit.inherits * n_values), n_values * sizeof *own);
        for (JournalPlace place = JOURNAL_ENTERING; place <= JOURNAL_LEAVING; place++) {
            for (; journal_event(journal, step + 1)->kind == JOURNAL_CHANGE; step++) {
                const JournalChange *change = &journal_event(journal, step + 1)->change;
                if (change->place != place)
                    break;
                // What is lost at a merge may have come from another neighbour.
                if (change->kind != JOURNAL_LOSE || place != JOURNAL_ENTERING)
                    g_assert_cmpint(change->before, ==, own[change->root]);
                own[change->root] = journal_state_after(change);
            }
            bool is_top = (place == JOURNAL_ENTERING) == (walk == JOURNAL_TOP_DOWN);
            if (place != JOURNAL_INSIDE)
                assert_table(states, walk, visit.block, is_top ? RESULT_TOP : RESULT_BOTTOM, own, n_values);
        }
    }
}

static void check_states(Result *result)
{
    for (JournalStep step = 0; step < result->end; step++) {
        const JournalEvent *event = journal_event(result->journal, step);
        if (event->kind == JOURNAL_PHASE_START && event->stage.phase == JOURNAL_PHASE_BOTTOM_UP)
            check_walk(result, step, JOURNAL_BOTTOM_UP);
        if (event->kind == JOURNAL_PHASE_START && event->stage.phase == JOURNAL_PHASE_TOP_DOWN)
            check_walk(result, step, JOURNAL_TOP_DOWN);
    }
}

// One side of the rows is that side's instructions, in order.
static void assert_side(const ResultDiff *diff, const IrFunction *function, bool is_before)
{
    guint index = 0;
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            IrValueId listed = ir_value(function, id)->flags & IR_IMPLIED ? id : IR_NO_VALUE;
            while (listed == IR_NO_VALUE) {
                const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, index++);
                listed = is_before ? row->before : row->after;
            }
            g_assert_cmpint(listed, ==, id);
        }
    }
}

static void assert_diff(const Result *result, ResultPosition from, ResultPosition to)
{
    g_autoptr(ResultDiff) diff =
        result_diff_new(result, result_position_step(result, from), result_position_step(result, to));
    assert_side(diff, diff->before, true);
    assert_side(diff, diff->after, false);
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        g_autofree char *before = explain_diff_before(diff, row);
        g_autofree char *after = explain_diff_after(diff, row);
        if (row->kind == RESULT_DIFF_SAME)
            g_assert_cmpstr(before, ==, after);
        else if (row->kind != RESULT_DIFF_TOUCHED)
            g_assert_cmpstr(before, !=, after);
    }
}

static void assert_kept_calls_have_one_row(const Result *result)
{
    g_autoptr(ResultDiff) diff = result_diff_new(result, 0, result->end);
    for (guint i = 0; i < diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(diff->rows, ResultDiffRow, i);
        const ResultVerdict *verdict = row->before == IR_NO_VALUE ? NULL : result_verdict(result, row->before);
        if (verdict && verdict->fate == RESULT_KEPT)
            g_assert_cmpint(row->kind, !=, RESULT_DIFF_REMOVED);
    }
}

static void check_diffs(Result *result)
{
    assert_kept_calls_have_one_row(result);
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, IR_NO_VALUE);
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++) {
        assert_diff(result, RESULT_INPUT, explain_timeline_stage(timeline, i)->last);
        assert_diff(result, RESULT_OUTPUT, explain_timeline_stage(timeline, i)->last);
    }
}

static void assert_caption(const char *caption)
{
    g_test_message("%s", caption);
    g_assert_true(g_utf8_validate(caption, -1, NULL));
    g_assert_true(g_str_has_suffix(caption, ".") || g_str_has_suffix(caption, "?"));
    g_assert_null(strchr(caption, '\n'));
    g_assert_false(g_regex_match_simple("(^| )\\(null\\)", caption, 0, 0));
}

// The walk has reached the instruction that it stands on, and not the next.
static void assert_frontier(const Result *result, ResultPosition position, ExplainSpot spot)
{
    g_autoptr(ResultStates) states = result_states_new(result, spot.round, position);
    const IrValue *value = ir_value(result->union_cfg, spot.instruction);
    IrValueId next = spot.walk == JOURNAL_TOP_DOWN ? value->next : value->previous;
    g_assert_cmpint(result_states_lane(states, spot.walk, spot.instruction, spot.root).kind, !=, RESULT_CELL_UNKNOWN);
    if (next != IR_NO_VALUE)
        g_assert_cmpint(result_states_lane(states, spot.walk, next, spot.root).kind, ==, RESULT_CELL_UNKNOWN);
}

static void assert_strides(const ExplainTimeline *timeline, ExplainStride stride)
{
    ResultPosition position = RESULT_INPUT;
    for (ResultPosition last = position; explain_timeline_forward(timeline, &position, stride); last = position) {
        ResultPosition back = position;
        g_assert_true(explain_timeline_back(timeline, &back, stride));
        g_assert_true(result_position_equal(back, last));
    }
    g_assert_true(result_position_equal(position, RESULT_OUTPUT));
}

static void assert_timeline(Result *result, IrValueId root)
{
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(result, root);
    guint stage = 0;
    for (guint i = 0; i < explain_timeline_length(timeline); i++) {
        ResultPosition position = explain_timeline_nth(timeline, i);
        // Naming a step takes a pass over the run, so only some are named.
        if (root == IR_NO_VALUE && i % (1 + explain_timeline_length(timeline) / 8) == 0) {
            g_autofree char *stored = explain_step_name(result, position);
            g_assert_true(explain_step_find(result, stored, &position));
        }
        g_assert_cmpuint(explain_timeline_seek(timeline, position), ==, i);

        g_autofree char *caption = explain_timeline_caption(timeline, position);
        assert_caption(caption);
        ExplainSpot spot = explain_timeline_spot(timeline, position);
        stage += i > 0 && result_position_equal(position, explain_timeline_stage(timeline, stage + 1)->first);
        g_assert_cmpuint(spot.stage, ==, stage);
        if (position.moment == RESULT_AT_INSTRUCTION)
            assert_frontier(result, position, spot);
    }
    for (ExplainStride stride = EXPLAIN_BY_INSTRUCTION; stride <= EXPLAIN_BY_PHASE; stride++)
        assert_strides(timeline, stride);
}

static void check_timelines(Result *result)
{
    assert_timeline(result, IR_NO_VALUE);
    if (result_n_verdicts(result) > 0)
        assert_timeline(result, result_nth_verdict(result, 0)->root);
}

static void assert_story(Result *result, const ResultVerdict *verdict)
{
    g_autoptr(GArray) story = explain_story(result, verdict);
    const ExplainStoryStep *story_steps = (const ExplainStoryStep *)story->data;
    g_assert_cmpint(story_steps[0].chapter, ==, EXPLAIN_CHAPTER_CODE);
    g_assert_cmpint(story_steps[story->len - 1].chapter, ==, EXPLAIN_CHAPTER_RESULT);
    for (guint i = 0; i < story->len; i++)
        assert_caption(story_steps[i].caption);
    for (guint i = 1; i < story->len; i++) {
        g_assert_true(!verdict || story_steps[i - 1].chapter <= story_steps[i].chapter);
        g_assert_cmpint(result_position_step(result, story_steps[i - 1].position), <=,
                        result_position_step(result, story_steps[i].position));
    }
}

static void check_stories(Result *result)
{
    assert_story(result, NULL);
    for (guint i = 0; i < result_n_verdicts(result); i++)
        assert_story(result, result_nth_verdict(result, i));
}

static bool is_real_path_through(const IrFunction *function, const GArray *path, IrEdgeId wanted)
{
    IrBlockId block = IR_ENTRY_BLOCK;
    bool takes_it = false;
    for (guint i = 0; i < path->len; i++) {
        IrEdgeId edge = g_array_index(path, IrEdgeId, i);
        g_assert_cmpint(ir_edge(function, edge)->from, ==, block);
        block = ir_edge(function, edge)->to;
        takes_it |= edge == wanted;
    }
    return takes_it;
}

static void check_paths(Result *result)
{
    const IrFunction *union_cfg = result->union_cfg;
    g_autoptr(IrDominators) dominators = ir_dominators_new(union_cfg);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        g_autoptr(ResultRationale) rationale = result_rationale(result, verdict);
        for (IrEdgeId edge = 0; edge < (IrEdgeId)union_cfg->edges->len; edge++) {
            g_autoptr(GArray) path = result_reroute(result, rationale->path, edge);
            g_assert_true(is_real_path_through(union_cfg, path, edge) ==
                          ir_is_reachable(dominators, ir_edge(union_cfg, edge)->from));
            g_autoptr(ResultCounts) counts = result_counts_new(result, verdict->root, path, rationale->evidence);
            for (guint j = 0; j < counts->columns->len; j++) {
                ResultCount column = g_array_index(counts->columns, ResultCount, j);
                g_assert_cmpint(MIN(column.before, column.after), >=, counts->lowest);
                g_assert_cmpint(MAX(column.before, column.after), <=, counts->highest);
            }
        }
    }
}

static void test_property(gconstpointer data)
{
    const Property *property = data;
    g_assert_cmpuint(property->explanations->len, >, 0);
    for (guint i = 0; i < property->explanations->len; i++) {
        Result *result = g_ptr_array_index(property->explanations, i);
        g_test_message("in %s", ir_function_name(result->module, result->input));
        property->check(result);
    }
}

static void explain_file(GPtrArray *explanations, const char *path)
{
    static const char *const pipelines[] = {"objc-arc", "objc-arc-expand,objc-arc,objc-arc-contract"};
    for (guint i = 0; i < G_N_ELEMENTS(pipelines); i++) {
        g_autoptr(ExplainModule) module = explained_module(path, pipelines[i]);
        for (IrFunctionId id = 0; id < (IrFunctionId)explain_module_ir(module)->functions->len; id++)
            g_ptr_array_add(explanations, explain_result_new(module, id, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GPtrArray) explanations = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref);
    for (int i = 1; i < argc; i++)
        explain_file(explanations, argv[i]);
    if (argc == 1)
        explain_file(explanations, "data/examples/tour.ll");

    const Property properties[] = {
        {"/invariants/journal", check_journal, explanations}, {"/invariants/states", check_states, explanations},
        {"/invariants/diffs", check_diffs, explanations},     {"/invariants/timelines", check_timelines, explanations},
        {"/invariants/stories", check_stories, explanations}, {"/invariants/paths", check_paths, explanations},
    };
    for (guint i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].name, &properties[i], test_property);
    return g_test_run();
}
