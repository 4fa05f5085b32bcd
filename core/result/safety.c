// Keeps a result's safety findings once they have been asked for.
#include "core/result/producer.h"

static void clear_finding(gpointer data)
{
    ResultFinding *finding = data;
    g_free(finding->message);
    g_array_unref(finding->path);
    g_free(finding->path_text);
}

ResultSafety *result_safety_new(void)
{
    ResultSafety *safety = g_new0(ResultSafety, 1);
    safety->findings = g_array_new(FALSE, FALSE, sizeof(ResultFinding));
    g_array_set_clear_func(safety->findings, clear_finding);
    return safety;
}

void result_safety_free(ResultSafety *safety)
{
    g_free(safety->summary);
    g_array_unref(safety->findings);
    g_free(safety);
}

const ResultSafety *result_peek_safety(const Result *result)
{
    return g_atomic_pointer_get(&((Result *)result)->safety);
}

// Two threads may both run the check. They get the same answer, and the first to finish is kept.
const ResultSafety *result_safety(const Result *result)
{
    ResultSafety *safety = result_peek_safety(result) ? NULL : result->producer->safety(result);
    if (safety && !g_atomic_pointer_compare_and_exchange(&((Result *)result)->safety, NULL, safety))
        result_safety_free(safety);
    return result_peek_safety(result);
}
