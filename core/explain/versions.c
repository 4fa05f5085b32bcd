// Which versions of LLVM give a call another fate, and by which rule.
#include "core/explain/versions.h"

#include "core/explain/module-private.h"
#include "core/explain/verdicts/trace.h"

// Stands for every set of rules that agrees with `rules` on those consulted.
typedef struct {
    ArcRuleSet rules;
    ArcRuleSet consulted;
    ResultFate *fates; // by call
} Run;

struct ExplainVersions {
    const Result *result;
    GArray *runs; // Run
};

// These change how the result is spelled, and no call's fate.
static const ArcRuleSet SPELLING_RULES = ARC_RULE_BIT(ARC_RULE_DELETED_IS_POISON) |
                                         ARC_RULE_BIT(ARC_RULE_UNSALVAGED_IS_POISON) | ARC_RULE_BIT(ARC_RULE_POISON) |
                                         ARC_RULE_BIT(ARC_RULE_FUNCLET_BUNDLES);

static Run *add_run(ExplainVersions *versions, ArcRuleSet rules, const Journal *journal)
{
    Run run = {rules, journal->consulted & ~SPELLING_RULES, g_new0(ResultFate, versions->result->input->info.n_loaded)};
    g_array_append_val(versions->runs, run);
    return &g_array_index(versions->runs, Run, versions->runs->len - 1);
}

static Run run_with(ExplainVersions *versions, ArcRuleSet rules)
{
    for (guint i = 0; i < versions->runs->len; i++) {
        Run known = g_array_index(versions->runs, Run, i);
        if (!((known.rules ^ rules) & known.consulted))
            return known;
    }
    const Result *result = versions->result;
    ArcJob job = explain_module_job(result->owner, result->id);
    job.assumptions = result->assumptions;
    job.pipeline.toggled = arc_version_rules(job.pipeline.version) ^ rules;
    g_autoptr(Journal) journal = journal_new(JOURNAL_EVERYTHING);
    g_autoptr(IrFunction) after = arc_run(&job, journal);
    g_autoptr(IrFunction) union_cfg = journal_union_cfg(journal, result->input);
    g_autoptr(ExplainTrace) trace = explain_trace_new(journal, union_cfg, after);
    Run *run = add_run(versions, rules, journal);
    for (guint i = 0; i < result_n_verdicts(result); i++) {
        IrValueId call = result_nth_verdict(result, i)->call;
        run->fates[call] = explain_classify(trace, call).fate;
    }
    return *run;
}

ExplainVersions *explain_versions_new(const Result *result)
{
    ExplainVersions *versions = g_new(ExplainVersions, 1);
    *versions = (ExplainVersions){result, g_array_new(FALSE, FALSE, sizeof(Run))};
    Run *own = add_run(versions, arc_version_rules(result->pipeline.version), result->journal);
    for (guint i = 0; i < result_n_verdicts(result); i++)
        own->fates[result_nth_verdict(result, i)->call] = result_nth_verdict(result, i)->fate;
    return versions;
}

void explain_versions_free(ExplainVersions *versions)
{
    for (guint i = 0; i < versions->runs->len; i++)
        g_free(g_array_index(versions->runs, Run, i).fates);
    g_array_unref(versions->runs);
    g_free(versions);
}

static ResultFate fate_in(ExplainVersions *versions, ArcVersion version, IrValueId call)
{
    return run_with(versions, arc_version_rules(version)).fates[call];
}

// Names each rule that came with `version` and without which the call would not have its fate there.
static void append_changes(GString *out, ExplainVersions *versions, ArcVersion version, IrValueId call)
{
    ArcRuleSet rules = arc_version_rules(version);
    for (ArcRule rule = 0; rule < ARC_N_RULES; rule++) {
        if (arc_rule_since(rule) == version &&
            run_with(versions, rules ^ ARC_RULE_BIT(rule)).fates[call] != fate_in(versions, version, call))
            g_string_append_printf(out, " Since LLVM %u, %s.", arc_version_number(version), arc_rule_change(rule));
    }
}

char *explain_versions_note(ExplainVersions *versions, const ResultVerdict *verdict)
{
    g_autoptr(GString) others = g_string_new(NULL);
    g_autoptr(GString) changes = g_string_new(NULL);
    ArcVersion oldest = ARC_OLDEST_VERSION; // of the versions in a row that give one fate
    for (guint i = ARC_N_VERSIONS; i-- > 0;) {
        ArcVersion version = i;
        ResultFate fate = fate_in(versions, version, verdict->call);
        if (version != ARC_DEFAULT_VERSION && fate_in(versions, version - 1, verdict->call) == fate)
            continue;
        if (fate != verdict->fate) {
            g_string_append_printf(others, "%s %s by LLVM %u", others->len ? ", and" : "This call is",
                                   result_fate_name(fate), arc_version_number(oldest));
            if (version != oldest)
                g_string_append_printf(others, " to %u", arc_version_number(version));
        }
        if (oldest != ARC_OLDEST_VERSION)
            append_changes(changes, versions, oldest, verdict->call);
        oldest = version - 1;
    }
    return others->len ? g_strconcat(others->str, ".", changes->str, NULL) : NULL;
}
