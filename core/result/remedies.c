// Remedies as values. The search for them is the producer's.
#include "core/result/producer.h"

static void clear_remedy(gpointer data)
{
    ResultRemedy *remedy = data;
    g_array_unref(remedy->assumptions);
    g_free(remedy->summary);
}

static void clear_advice(gpointer data)
{
    ResultAdvice *advice = data;
    g_free(advice->summary);
    g_free(advice->risk);
}

ResultRemedies *result_remedies_new(void)
{
    ResultRemedies *remedies = g_new0(ResultRemedies, 1);
    remedies->remedies = g_array_new(FALSE, FALSE, sizeof(ResultRemedy));
    remedies->advice = g_array_new(FALSE, FALSE, sizeof(ResultAdvice));
    remedies->what_ifs = g_array_new(FALSE, FALSE, sizeof(ResultRemedy));
    g_array_set_clear_func(remedies->remedies, clear_remedy);
    g_array_set_clear_func(remedies->what_ifs, clear_remedy);
    g_array_set_clear_func(remedies->advice, clear_advice);
    return remedies;
}

ResultRemedies *result_remedies(const Result *result, const ResultVerdict *verdict, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) found = result->producer->remedies(result, verdict, 1, RESULT_PLAUSIBLE_REMEDIES, cancellable);
    return found ? g_ptr_array_steal_index(found, 0) : NULL;
}

GPtrArray *result_all_remedies(const Result *result, ResultRemedyKind kind)
{
    return result->producer->remedies(result, (gconstpointer)result->verdicts->data, result->verdicts->len, kind, NULL);
}

void result_remedies_free(ResultRemedies *remedies)
{
    g_array_unref(remedies->remedies);
    g_array_unref(remedies->advice);
    g_array_unref(remedies->what_ifs);
    g_free(remedies->versions);
    g_free(remedies);
}

const char *result_remedies_caveat(const ResultRemedies *remedies)
{
    return remedies->cut_short
               ? "The search for what would remove it stopped at its bound, so it may have missed a way."
               : NULL;
}
