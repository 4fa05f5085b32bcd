// Rationales as values. Their words come from the result's producer.
#include "core/result/producer.h"

const char *result_role_name(ResultRole role)
{
    static const char *const names[] = {
        [RESULT_ROLE_RETAIN] = "retain",   [RESULT_ROLE_RELEASE] = "release", [RESULT_ROLE_MAY_RELEASE] = "may-release",
        [RESULT_ROLE_USE] = "use",         [RESULT_ROLE_KEEPER] = "keeper",   [RESULT_ROLE_PRODUCER] = "producer",
        [RESULT_ROLE_BARRIER] = "barrier", [RESULT_ROLE_EDGE] = "edge",       [RESULT_ROLE_PARTNER] = "partner",
        [RESULT_ROLE_SUBJECT] = "subject", [RESULT_ROLE_PASSED] = "passed",
    };
    return names[role];
}

static void clear_evidence(gpointer evidence)
{
    g_free(((ResultEvidence *)evidence)->mention);
    g_free(((ResultEvidence *)evidence)->note);
}

ResultRationale *result_rationale_new(void)
{
    ResultRationale *rationale = g_atomic_rc_box_new0(ResultRationale);
    rationale->history = g_array_new(FALSE, FALSE, sizeof(JournalStep));
    rationale->partners = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    rationale->successors = g_array_new(FALSE, FALSE, sizeof(IrValueId));
    rationale->evidence = g_array_new(FALSE, FALSE, sizeof(ResultEvidence));
    rationale->path = g_array_new(FALSE, FALSE, sizeof(IrEdgeId));
    g_array_set_clear_func(rationale->evidence, clear_evidence);
    return rationale;
}

ResultRationale *result_rationale(const Result *result, const ResultVerdict *verdict)
{
    return result->producer->rationale(result, verdict, RESULT_WHOLE_PATH);
}

ResultRationale *result_rationale_nearby(const Result *result, const ResultVerdict *verdict)
{
    return result->producer->rationale(result, verdict, RESULT_NEARBY_PATH);
}

ResultRationale *result_rationale_brief(const Result *result, const ResultVerdict *verdict)
{
    return result->producer->rationale(result, verdict, RESULT_START_OF_PATH);
}

static void clear_rationale(gpointer data)
{
    ResultRationale *rationale = data;
    g_free(rationale->headline);
    g_free(rationale->summary);
    g_free(rationale->details);
    g_array_unref(rationale->history);
    g_array_unref(rationale->partners);
    g_array_unref(rationale->successors);
    g_array_unref(rationale->evidence);
    g_array_unref(rationale->path);
}

ResultRationale *result_rationale_ref(ResultRationale *rationale)
{
    return g_atomic_rc_box_acquire(rationale);
}

void result_rationale_unref(ResultRationale *rationale)
{
    if (rationale)
        g_atomic_rc_box_release_full(rationale, clear_rationale);
}
