// What the window takes from verdicts and `explain` does not show: whole witnesses, tallies and created calls.
#include "core/explain/verdict.h"
#include "tests/unit/explained.h"

static bool passes(const Explanation *explanation, const GArray *witness, const ExplainEvidence *evidence, guint *from)
{
    IrBlockId block = ir_value(explanation->overlay, evidence->instruction)->block;
    for (; *from <= witness->len; ++*from) {
        IrEdgeId last = *from == 0 ? IR_NO_EDGE : g_array_index(witness, IrEdgeId, *from - 1);
        IrBlockId here = last == IR_NO_EDGE ? IR_ENTRY_BLOCK : ir_edge(explanation->overlay, last)->to;
        if (evidence->edge == IR_NO_EDGE ? here == block : last == evidence->edge)
            return true;
    }
    return false;
}

static void check_witness(const Explanation *explanation, const ExplainRationale *rationale)
{
    IrBlockId at = IR_ENTRY_BLOCK;
    for (guint i = 0; i < rationale->witness->len; i++) {
        const IrEdge *edge = ir_edge(explanation->overlay, g_array_index(rationale->witness, IrEdgeId, i));
        g_assert_cmpint(edge->from, ==, at);
        at = edge->to;
    }
    g_assert_cmpuint(ir_block(explanation->overlay, at)->n_edges, ==, 0);
    guint position = 0;
    for (guint i = 0; i < rationale->evidence->len; i++) {
        const ExplainEvidence *evidence = &g_array_index(rationale->evidence, ExplainEvidence, i);
        g_assert_cmpint(evidence->instruction, <, explanation->input->info.n_loaded);
        g_assert_true(!evidence->on_witness || passes(explanation, rationale->witness, evidence, &position));
    }
}

static void check_function(ExplainModule *module, IrFunctionId id)
{
    g_autoptr(Explanation) explanation = explanation_new(module, id, NULL);
    ExplainTally tally = {0};
    for (guint i = 0; i < explain_n_verdicts(explanation); i++) {
        const ExplainVerdict *verdict = explain_nth_verdict(explanation, i);
        g_autoptr(ExplainRationale) rationale = explain_rationale(explanation, verdict);
        tally.fates[verdict->fate]++;
        tally.reasons[verdict->reason]++;
        g_assert_true(explain_verdict(explanation, verdict->call) == verdict);
        check_witness(explanation, rationale);
        for (guint j = 0; j < rationale->successors->len; j++)
            g_assert_nonnull(explain_verdict(explanation, g_array_index(rationale->successors, IrValueId, j)));
    }
    g_assert_cmpmem(&tally, sizeof tally, explain_module_tally(module, id), sizeof tally);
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
    g_autoptr(Explanation) explanation = explained_example("tour.ll");
    g_autoptr(ExplainRationale) rationale = explain_rationale(explanation, explain_verdict(explanation, 0));
    g_assert_cmpuint(rationale->evidence->len, ==, G_N_ELEMENTS(notes));
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
        g_assert_cmpstr(g_array_index(rationale->evidence, ExplainEvidence, i).note, ==, notes[i]);
    g_assert_null(explain_verdict(explanation, 2));
    g_assert_cmpint(explain_stand_in(explanation, 0), ==, IR_NO_VALUE);
}

static void test_stand_in(void)
{
    g_autoptr(Explanation) explanation = explained_example("needed-pair.ll");
    IrValueId stand_in = explain_stand_in(explanation, 0);
    g_assert_cmpint(stand_in, ==, ir_block(explanation->after, IR_ENTRY_BLOCK)->first);
    g_assert_true(explain_verdict(explanation, stand_in) == explain_verdict(explanation, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdicts/examples", test_examples);
    g_test_add_func("/verdicts/numbered-evidence", test_numbered_evidence);
    g_test_add_func("/verdicts/stand-in", test_stand_in);
    return g_test_run();
}
