// Names positions, and finds them by name.
#include "core/explain/steps/step-names.h"

#include "core/explain/steps/stops.h"

#define NAME_PATTERN "^(?:input|result|([a-z-]+:[0-9]+:)[a-z]+(?::[0-9]+)?(?:#[0-9]+)?)$"

// Decks store these.
static const char *const phase_names[] = {
    [JOURNAL_PHASE_ASSUMPTIONS] = "assumptions",
    [JOURNAL_PHASE_EXPAND] = "expand",
    [JOURNAL_PHASE_REWRITES] = "rewrites",
    [JOURNAL_PHASE_WEAK] = "weak",
    [JOURNAL_PHASE_BOTTOM_UP] = "bottom-up",
    [JOURNAL_PHASE_TOP_DOWN] = "top-down",
    [JOURNAL_PHASE_PLACEMENT] = "placement",
    [JOURNAL_PHASE_RETURNS] = "returns",
    [JOURNAL_PHASE_POOLS] = "pools",
    [JOURNAL_PHASE_CLEAN_UP] = "clean-up",
    [JOURNAL_PHASE_CONTRACT] = "contract",
    [JOURNAL_PHASE_OTHER] = "other",
};

// A created call is named by the loaded one that it stands for, since its own id depends on the order of edits.
static char *plain_name(const Result *result, const ExplainStop *stop)
{
    const char *moment = result_moment_name(stop->position.moment);
    if (stop->stage == JOURNAL_NO_STEP)
        return g_strdup(moment);
    ExplainSpot spot = explain_stop_spot(result, stop, IR_NO_VALUE);
    bool of_block = stop->position.moment == RESULT_AT_ENTERING || stop->position.moment == RESULT_AT_LEAVING;
    int id = of_block                          ? spot.block
             : spot.instruction == IR_NO_VALUE ? IR_NO_VALUE
                                               : g_array_index(result->origins, IrValueId, spot.instruction);
    const char *phase = phase_names[journal_event(result->journal, stop->stage)->stage.phase];
    return id < 0 ? g_strdup_printf("%s:%u:%s", phase, spot.round, moment)
                  : g_strdup_printf("%s:%u:%s:%d", phase, spot.round, moment, id);
}

// By stop.
static GPtrArray *name_all(const Result *result, const GArray *stops)
{
    GPtrArray *names = g_ptr_array_new_full(stops->len, g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < stops->len; i++) {
        char *name = plain_name(result, explain_stop(stops, i));
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
        g_ptr_array_add(names, count > 1 ? g_strdup_printf("%s#%u", name, count) : g_strdup(name));
        g_hash_table_replace(counts, name, GUINT_TO_POINTER(count));
    }
    return names;
}

char *explain_step_name(const Result *result, ResultPosition position)
{
    if (position.moment <= RESULT_AT_INPUT)
        return g_strdup(result_moment_name(position.moment));
    g_autoptr(GArray) stops = explain_stops(result);
    g_autoptr(GPtrArray) names = name_all(result, stops);
    return g_ptr_array_steal_index_fast(names, explain_stops_find(result, stops, position));
}

bool explain_step_find(const Result *result, const char *name, ResultPosition *position)
{
    g_autoptr(GRegex) form = g_regex_new(NAME_PATTERN, G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, name, 0, &match))
        return false;
    *position = g_str_equal(name, "input") ? RESULT_INPUT : RESULT_OUTPUT;
    if (!strchr(name, ':'))
        return true;
    g_autofree char *phase = g_match_info_fetch(match, 1);
    g_autoptr(GArray) stops = explain_stops(result);
    g_autoptr(GPtrArray) names = name_all(result, stops);
    for (guint i = 0; i < stops->len; i++) {
        if (g_str_has_prefix(names->pdata[i], phase))
            *position = explain_stop(stops, i)->position;
        if (g_str_equal(names->pdata[i], name))
            break;
    }
    return true;
}
