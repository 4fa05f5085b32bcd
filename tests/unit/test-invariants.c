// What must hold of every run, tried on each function of the files given, or else of the tour.
#include "core/explain/counts.h"
#include "core/explain/diff.h"
#include "core/explain/states.h"
#include "core/explain/story.h"
#include "core/ir/dominators.h"
#include "core/ir/print.h"
#include "tests/unit/explained.h"

#include <string.h>

typedef struct {
    const char *name;
    void (*check)(Explanation *explanation);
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

static void check_journal(Explanation *explanation)
{
    ArcJob job = explain_module_job(explanation->owner, explanation->id);
    for (JournalDetail detail = JOURNAL_EDITS_ONLY; detail <= JOURNAL_EVERYTHING; detail++) {
        g_autoptr(Journal) journal = journal_new(detail);
        g_autoptr(IrFunction) result = arc_run(&job, journal);
        g_autoptr(IrFunction) replayed = journal_replay(journal, explanation->input, journal_end(journal));
        assert_same_function(explanation->module, result, replayed);
        assert_same_function(explanation->module, result, explanation->after);
        if (detail == JOURNAL_EVERYTHING)
            g_assert_cmpint(journal_end(journal), ==, journal_end(explanation->journal));
    }
}

static void assert_table(const ExplainStates *states, JournalWalk walk, IrBlockId block, ExplainSide side,
                         const JournalState *expected, guint n_values)
{
    g_autoptr(GArray) table = explain_states_table(states, walk, block, side);
    g_assert_cmpuint(table->len, ==, explain_states_count(states, walk, block, side));
    guint listed = 0;
    for (IrValueId root = 0; root < (IrValueId)n_values; root++) {
        g_assert_cmpint(explain_states_side(states, walk, block, side, root).state, ==, expected[root]);
        if (expected[root] != JOURNAL_STATE_NONE)
            g_assert_cmpint(g_array_index(table, ExplainTracked, listed++).root, ==, root);
    }
    g_assert_cmpuint(listed, ==, table->len);
}

// Follows the walk that begins at a step in the plainest way, with a whole copy of the states for each block.
static void check_walk(const Explanation *explanation, JournalStep step, JournalWalk walk)
{
    const Journal *journal = explanation->journal;
    guint n_values = explanation->overlay->values->len;
    g_autoptr(ExplainStates) states =
        explain_states_new(explanation, journal_event(journal, step)->stage.round, EXPLAIN_RESULT);
    g_autofree JournalState *all = g_new0(JournalState, n_values * explanation->overlay->blocks->len);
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
                assert_table(states, walk, visit.block, is_top ? EXPLAIN_TOP : EXPLAIN_BOTTOM, own, n_values);
        }
    }
}

static void check_states(Explanation *explanation)
{
    for (JournalStep step = 0; step < journal_end(explanation->journal); step++) {
        const JournalEvent *event = journal_event(explanation->journal, step);
        if (event->kind == JOURNAL_PHASE_START && event->stage.phase == JOURNAL_PHASE_BOTTOM_UP)
            check_walk(explanation, step, JOURNAL_BOTTOM_UP);
        if (event->kind == JOURNAL_PHASE_START && event->stage.phase == JOURNAL_PHASE_TOP_DOWN)
            check_walk(explanation, step, JOURNAL_TOP_DOWN);
    }
}

// One side of the rows is that side's instructions, in order.
static void assert_side(const ExplainDiff *diff, const IrFunction *function, bool is_before)
{
    guint index = 0;
    IR_FOR_BLOCKS (function, block) {
        IR_FOR_INSTRUCTIONS (function, block, id) {
            IrValueId listed = ir_value(function, id)->flags & IR_IMPLIED ? id : IR_NO_VALUE;
            while (listed == IR_NO_VALUE) {
                const ExplainDiffRow *row = &g_array_index(diff->rows, ExplainDiffRow, index++);
                listed = is_before ? row->before : row->after;
            }
            g_assert_cmpint(listed, ==, id);
        }
    }
}

static void assert_diff(const Explanation *explanation, ExplainPosition from, ExplainPosition to)
{
    g_autoptr(ExplainDiff) diff =
        explain_diff_new(explanation, explain_position_step(explanation, from), explain_position_step(explanation, to));
    assert_side(diff, diff->before, true);
    assert_side(diff, diff->after, false);
    for (guint i = 0; i < diff->rows->len; i++) {
        const ExplainDiffRow *row = &g_array_index(diff->rows, ExplainDiffRow, i);
        g_autofree char *before = explain_diff_before(diff, row);
        g_autofree char *after = explain_diff_after(diff, row);
        if (row->kind == EXPLAIN_DIFF_SAME)
            g_assert_cmpstr(before, ==, after);
        else if (row->kind != EXPLAIN_DIFF_TOUCHED)
            g_assert_cmpstr(before, !=, after);
    }
}

static void assert_kept_calls_have_one_row(const Explanation *explanation)
{
    g_autoptr(ExplainDiff) diff = explain_diff_new(explanation, 0, journal_end(explanation->journal));
    for (guint i = 0; i < diff->rows->len; i++) {
        const ExplainDiffRow *row = &g_array_index(diff->rows, ExplainDiffRow, i);
        const ExplainVerdict *verdict = row->before == IR_NO_VALUE ? NULL : explain_verdict(explanation, row->before);
        if (verdict && verdict->fate == EXPLAIN_KEPT)
            g_assert_cmpint(row->kind, !=, EXPLAIN_DIFF_REMOVED);
    }
}

static void check_diffs(Explanation *explanation)
{
    assert_kept_calls_have_one_row(explanation);
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(explanation, IR_NO_VALUE);
    for (guint i = 0; i < explain_timeline_n_stages(timeline); i++) {
        assert_diff(explanation, EXPLAIN_INPUT, explain_timeline_stage(timeline, i)->last);
        assert_diff(explanation, EXPLAIN_RESULT, explain_timeline_stage(timeline, i)->last);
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
static void assert_frontier(const Explanation *explanation, ExplainPosition position, ExplainSpot spot)
{
    g_autoptr(ExplainStates) states = explain_states_new(explanation, spot.round, position);
    const IrValue *value = ir_value(explanation->overlay, spot.instruction);
    IrValueId next = spot.walk == JOURNAL_TOP_DOWN ? value->next : value->previous;
    g_assert_cmpint(explain_states_lane(states, spot.walk, spot.instruction, spot.root).kind, !=, EXPLAIN_CELL_UNKNOWN);
    if (next != IR_NO_VALUE)
        g_assert_cmpint(explain_states_lane(states, spot.walk, next, spot.root).kind, ==, EXPLAIN_CELL_UNKNOWN);
}

static void assert_strides(const ExplainTimeline *timeline, ExplainStride stride)
{
    ExplainPosition position = EXPLAIN_INPUT;
    for (ExplainPosition last = position; explain_timeline_forward(timeline, &position, stride); last = position) {
        ExplainPosition back = position;
        g_assert_true(explain_timeline_back(timeline, &back, stride));
        g_assert_true(explain_position_equal(back, last));
    }
    g_assert_true(explain_position_equal(position, EXPLAIN_RESULT));
}

static void assert_timeline(Explanation *explanation, IrValueId root)
{
    g_autoptr(ExplainTimeline) timeline = explain_timeline_new(explanation, root);
    guint stage = 0;
    for (guint i = 0; i < explain_timeline_length(timeline); i++) {
        g_autofree char *stored = explain_position_to_string(explain_timeline_nth(timeline, i));
        ExplainPosition position;
        g_assert_true(explain_position_parse(stored, &position));
        g_assert_cmpuint(explain_timeline_seek(timeline, position), ==, i);

        g_autofree char *caption = explain_timeline_caption(timeline, position);
        assert_caption(caption);
        ExplainSpot spot = explain_timeline_spot(timeline, position);
        stage += i > 0 && explain_position_equal(position, explain_timeline_stage(timeline, stage + 1)->first);
        g_assert_cmpuint(spot.stage, ==, stage);
        if (position.moment == EXPLAIN_AT_INSTRUCTION)
            assert_frontier(explanation, position, spot);
    }
    for (ExplainStride stride = EXPLAIN_BY_INSTRUCTION; stride <= EXPLAIN_BY_PHASE; stride++)
        assert_strides(timeline, stride);
}

static void check_timelines(Explanation *explanation)
{
    assert_timeline(explanation, IR_NO_VALUE);
    if (explain_n_verdicts(explanation) > 0)
        assert_timeline(explanation, explain_nth_verdict(explanation, 0)->root);
}

static void assert_story(Explanation *explanation, const ExplainVerdict *verdict)
{
    g_autoptr(GArray) story = explain_story(explanation, verdict);
    const ExplainBeat *beats = (const ExplainBeat *)story->data;
    g_assert_cmpint(beats[0].chapter, ==, EXPLAIN_CHAPTER_CODE);
    g_assert_cmpint(beats[story->len - 1].chapter, ==, EXPLAIN_CHAPTER_RESULT);
    for (guint i = 0; i < story->len; i++)
        assert_caption(beats[i].caption);
    for (guint i = 1; i < story->len; i++) {
        g_assert_true(!verdict || beats[i - 1].chapter <= beats[i].chapter);
        g_assert_cmpint(explain_position_step(explanation, beats[i - 1].position), <=,
                        explain_position_step(explanation, beats[i].position));
    }
}

static void check_stories(Explanation *explanation)
{
    assert_story(explanation, NULL);
    for (guint i = 0; i < explain_n_verdicts(explanation); i++)
        assert_story(explanation, explain_nth_verdict(explanation, i));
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

static void check_paths(Explanation *explanation)
{
    const IrFunction *overlay = explanation->overlay;
    g_autoptr(IrDominators) dominators = ir_dominators_new(overlay);
    for (guint i = 0; i < explain_n_verdicts(explanation); i++) {
        const ExplainVerdict *verdict = explain_nth_verdict(explanation, i);
        g_autoptr(ExplainRationale) rationale = explain_rationale(explanation, verdict);
        for (IrEdgeId edge = 0; edge < (IrEdgeId)overlay->edges->len; edge++) {
            g_autoptr(GArray) path = explain_reroute(explanation, rationale->witness, edge);
            g_assert_true(is_real_path_through(overlay, path, edge) ==
                          ir_is_reachable(dominators, ir_edge(overlay, edge)->from));
            g_autoptr(ExplainCounts) counts = explain_counts_new(explanation, verdict->root, path, rationale->evidence);
            for (guint j = 0; j < counts->columns->len; j++) {
                ExplainCount column = g_array_index(counts->columns, ExplainCount, j);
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
        Explanation *explanation = g_ptr_array_index(property->explanations, i);
        g_test_message("in %s", ir_function_name(explanation->module, explanation->input));
        property->check(explanation);
    }
}

static void explain_file(GPtrArray *explanations, const char *path)
{
    static const char *const pipelines[] = {"objc-arc", "objc-arc-expand,objc-arc,objc-arc-contract"};
    for (guint i = 0; i < G_N_ELEMENTS(pipelines); i++) {
        g_autoptr(ExplainModule) module = explained_module(path, pipelines[i]);
        for (IrFunctionId id = 0; id < (IrFunctionId)explain_module_ir(module)->functions->len; id++)
            g_ptr_array_add(explanations, explanation_new(module, id, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GPtrArray) explanations = g_ptr_array_new_with_free_func((GDestroyNotify)explanation_unref);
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
