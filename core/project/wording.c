// Hot spots in words.
#include "core/project/wording.h"

const char *project_weighting_name(ProjectWeighting weighting)
{
    return !(weighting & PROJECT_BY_PROFILE) ? "loop-depth" : weighting & PROJECT_BY_LOOP_DEPTH ? "mixed" : "profile";
}

#define ESTIMATE " It is an estimate, not a measurement of time."

const char *project_weighting_sentence(ProjectWeighting weighting)
{
    if (!(weighting & PROJECT_BY_PROFILE))
        return "Weight is by loop depth: a call counts ten times for each loop around it." ESTIMATE;
    if (weighting & PROJECT_BY_LOOP_DEPTH)
        return "Weight is by profile counts, and by loop depth in functions that have no profile data." ESTIMATE;
    return "Weight is by profile counts: how often each call ran." ESTIMATE;
}

const char *project_grouping_title(ProjectGrouping grouping)
{
    static const char *const titles[] = {
        [PROJECT_BY_REASON] = "Why calls survive",
        [PROJECT_BY_CALLEE] = "Callees that keep pairs alive",
        [PROJECT_BY_EDIT] = "Edits that may help",
    };
    return titles[grouping];
}

const char *project_category_title(ProjectCategory category)
{
    static const char *const titles[] = {
        [PROJECT_RANKED] = "Hot spots",
        [PROJECT_ASSERTION] = "Failed assertions",
        [PROJECT_EXCEPTION] = "Exception paths",
        [PROJECT_GENERATED] = "Generated helpers",
    };
    return titles[category];
}

char *project_describe_cost(const ProjectPlace *place)
{
    guint count = place->calls->len, depth = project_lead_call(place)->loop_depth;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u call%s", count, count == 1 ? "" : "s");
    if (place->function->profiled)
        g_string_append_printf(text, ", run %.0f time%s in all", place->weight, place->weight == 1 ? "" : "s");
    else if (depth == 1)
        g_string_append(text, " in a loop");
    else if (depth > 1)
        g_string_append_printf(text, " in %u nested loops", depth);
    return g_string_free(text, FALSE);
}

char *project_describe_totals(const ProjectHotspots *hotspots)
{
    static const char *const places[] = {
        [PROJECT_ASSERTION] = "in failed assertions",
        [PROJECT_EXCEPTION] = "on exception paths",
        [PROJECT_GENERATED] = "in generated helpers",
    };
    guint count = hotspots->n_calls[PROJECT_RANKED], files = hotspots->files->len - hotspots->n_failures;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u call%s in %u file%s", count, count == 1 ? " survives" : "s survive", files,
                    files == 1 ? "" : "s");
    const char *separator = ". Set apart:";
    for (ProjectCategory category = PROJECT_RANKED + 1; category < PROJECT_N_CATEGORIES; category++) {
        if (hotspots->n_calls[category] == 0)
            continue;
        g_string_append_printf(text, "%s %u %s", separator, hotspots->n_calls[category], places[category]);
        separator = ",";
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
