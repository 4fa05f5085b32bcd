// What the window takes from verdicts and `explain` does not show: whole witnesses, tallies and created calls.
#include "core/result/rationale.h"
#include "tests/unit/explained.h"

static bool passes(const Result *result, const GArray *witness, const ResultEvidence *evidence, guint *from)
{
    IrBlockId block = ir_value(result->union_cfg, evidence->instruction)->block;
    for (; *from <= witness->len; ++*from) {
        IrEdgeId last = *from == 0 ? IR_NO_EDGE : g_array_index(witness, IrEdgeId, *from - 1);
        IrBlockId here = last == IR_NO_EDGE ? IR_ENTRY_BLOCK : ir_edge(result->union_cfg, last)->to;
        if (evidence->edge == IR_NO_EDGE ? here == block : last == evidence->edge)
            return true;
    }
    return false;
}

static void check_witness(const Result *result, const ResultRationale *rationale)
{
    IrBlockId at = IR_ENTRY_BLOCK;
    for (guint i = 0; i < rationale->path->len; i++) {
        const IrEdge *edge = ir_edge(result->union_cfg, g_array_index(rationale->path, IrEdgeId, i));
        g_assert_cmpint(edge->from, ==, at);
        at = edge->to;
    }
    g_assert_cmpuint(ir_block(result->union_cfg, at)->n_edges, ==, 0);
    guint position = 0;
    for (guint i = 0; i < rationale->evidence->len; i++) {
        const ResultEvidence *evidence = &g_array_index(rationale->evidence, ResultEvidence, i);
        g_assert_cmpint(evidence->instruction, <, result->input->info.n_loaded);
        g_assert_true(!evidence->on_path || passes(result, rationale->path, evidence, &position));
    }
}

static void check_function(ExplainModule *module, IrFunctionId id)
{
    g_autoptr(Result) result = explain_result_new(module, id, NULL);
    ExplainCallCounts counts = {0};
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        g_autoptr(ResultRationale) rationale = result_rationale(result, verdict);
        counts.fates[verdict->fate] += !verdict->marker;
        counts.reasons[verdict->reason] += !verdict->marker;
        g_assert_true(result_verdict(result, verdict->call) == verdict);
        check_witness(result, rationale);
        for (guint j = 0; j < rationale->successors->len; j++)
            g_assert_nonnull(result_verdict(result, g_array_index(rationale->successors, IrValueId, j)));
    }
    g_assert_cmpmem(&counts, sizeof counts, explain_module_counts(module, id), sizeof counts);
}

static void test_examples(void)
{
    g_autoptr(GDir) folder = g_dir_open("data/examples", 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".ll"))
            continue;
        g_autofree char *path = g_build_filename("data", "examples", name, NULL);
        g_autoptr(ExplainModule) module = explained_module(path, "objc-arc");
        for (IrFunctionId id = 0; id < (IrFunctionId)explain_module_ir(module)->functions->len; id++)
            check_function(module, id);
    }
}

static void test_numbered_evidence(void)
{
    static const char *const notes[] = {"Opens the top-down sequence", "Unknown callee: may release any object",
                                        "Uses %view after that", "Imprecise, so it may rise to the last use"};
    g_autoptr(Result) result = explained_example("tour.ll");
    g_autoptr(ResultRationale) rationale = result_rationale(result, result_verdict(result, 0));
    g_assert_cmpuint(rationale->evidence->len, ==, G_N_ELEMENTS(notes));
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
        g_assert_cmpstr(g_array_index(rationale->evidence, ResultEvidence, i).note, ==, notes[i]);
    g_assert_null(result_verdict(result, 2));
    g_assert_cmpint(result_recreated(result, 0), ==, IR_NO_VALUE);
}

static void test_stand_in(void)
{
    g_autoptr(Result) result = explained_example("needed-pair.ll");
    IrValueId stand_in = result_recreated(result, 0);
    g_assert_cmpint(stand_in, ==, ir_block(result->after, IR_ENTRY_BLOCK)->first);
    g_assert_true(result_verdict(result, stand_in) == result_verdict(result, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdicts/examples", test_examples);
    g_test_add_func("/verdicts/numbered-evidence", test_numbered_evidence);
    g_test_add_func("/verdicts/stand-in", test_stand_in);
    return g_test_run();
}
