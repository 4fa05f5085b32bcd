// `arcscope hotspots`: a project's lines by the calls that survive, as text, JSON or SARIF.
#include "app/project.h"
#include "core/base/terminal.h"
#include "core/export/json/project.h"
#include "core/project/wording.h"

enum { DEFAULT_PLACES = 20, MAX_GROUPS = 5, MAX_LABELS = 4 };

static void write_places(GString *out, const ProjectHotspots *hotspots, guint limit)
{
    const GPtrArray *places = hotspots->places[PROJECT_RANKED];
    guint count = limit ? MIN(places->len, limit) : places->len;
    for (guint i = 0; i < count; i++) {
        const ProjectPlace *place = places->pdata[i];
        const ProjectCall *lead = project_lead_call(place);
        g_autofree char *cost = project_describe_cost(place);
        g_string_append_printf(out, "%s:%u:%u: warning: %s, weight %.0f, in %s. %s\n", lead->path, lead->line,
                               lead->column, cost, place->weight, place->function->name, lead->headline);
    }
    if (count < places->len)
        g_string_append_printf(out, "These are %u of %u lines; --top 0 lists all.\n", count, places->len);
}

static void write_groups(GString *out, const ProjectHotspots *hotspots, ProjectGrouping grouping)
{
    const GPtrArray *groups = hotspots->groups[grouping];
    if (groups->len > 0)
        g_string_append_printf(out, "\n%s%s\n  weight  %s\n", project_grouping_title(grouping),
                               grouping == PROJECT_BY_EDIT ? " (arcscope suggest FILE compiles them)" : "",
                               grouping == PROJECT_BY_CALLEE ? "pairs" : "calls");
    for (guint i = 0; i < MIN(groups->len, MAX_GROUPS); i++) {
        const ProjectGroup *group = groups->pdata[i];
        g_string_append_printf(out, "%8.0f %6u  %s\n", group->weight, group->n_calls, group->title);
    }
}

static void write_change(GString *out, const ProjectChange *change)
{
    bool grew = change->after > change->before;
    guint count = grew ? change->after - change->before : change->before - change->after;
    g_string_append_printf(out, "%s:%u:%u: %s: %u call%s %s %s, which had %u and has %u", change->path, change->line,
                           change->column, grew ? "warning" : "note", count, count == 1 ? "" : "s",
                           grew ? "added to" : "removed from", change->function, change->before, change->after);
    for (guint i = 0; i < MIN(change->labels->len, MAX_LABELS); i++)
        g_string_append_printf(out, "%s %s", i ? ";" : ":", (const char *)change->labels->pdata[i]);
    g_string_append(out, change->labels->len > MAX_LABELS ? "; …\n" : "\n");
}

static char *write_changes(const ProjectChanges *changes)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < changes->added->len; i++)
        write_change(out, changes->added->pdata[i]);
    for (guint i = 0; i < changes->removed->len; i++)
        write_change(out, changes->removed->pdata[i]);
    g_string_append_printf(out, "Functions with more calls than in the baseline: %u. With fewer: %u.\n",
                           changes->added->len, changes->removed->len);
    return g_string_free(out, FALSE);
}

static char *write_ranking(const ProjectHotspots *hotspots, guint limit)
{
    GString *out = g_string_new(NULL);
    write_places(out, hotspots, limit);
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        write_groups(out, hotspots, grouping);
    g_autofree char *totals = project_describe_totals(hotspots);
    g_string_append_printf(out, "%s%s\n%s\n", out->len ? "\n" : "", totals,
                           project_weighting_sentence(hotspots->weighting));
    return g_string_free(out, FALSE);
}

// Most apply to every file of a project, so each is printed once. Clang's warnings are the build's to show.
static void print_notices(const ProjectHotspots *hotspots)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < hotspots->files->len; i++) {
        const ProjectFile *file = hotspots->files->pdata[i];
        for (const char **notice = file->notices; *notice; notice++)
            if (!strstr(*notice, ": warning: ") && g_hash_table_add(seen, (gpointer)*notice))
                g_printerr("%s: notice: %s\n", file->name, *notice);
    }
}

AppStatus app_hotspots(const AppCall *call, GError **error)
{
    gboolean json = FALSE, sarif = FALSE;
    int top = DEFAULT_PLACES;
    g_autofree char *old = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON, with every line", NULL},
        {"sarif", 0, 0, G_OPTION_ARG_NONE, &sarif, "Write SARIF 2.1.0", NULL},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &old,
         "List the changes since this --json, and exit 1 if calls were added", "OLD.json"},
        {"top", 0, 0, G_OPTION_ARG_INT, &top, "List this many lines as text (20), or 0 for all", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_MANY_FILES, entries, error))
        return APP_FAILURE;
    if ((json && sarif) || top < 0) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                            top < 0 ? "--top cannot be negative" : "choose one of --json and --sarif");
        return APP_FAILURE;
    }
    g_autoptr(ProjectBaseline) baseline = old ? project_baseline_read(old, error) : NULL;
    g_autoptr(ProjectHotspots) hotspots =
        baseline || !old ? app_survey_project(&options, &(AppSurvey){0}, error) : NULL;
    if (!hotspots)
        return APP_FAILURE;
    print_notices(hotspots);
    g_autoptr(ProjectChanges) changes = baseline ? project_compare(baseline, hotspots) : NULL;
    g_autofree char *text = json      ? export_json_hotspots(hotspots, changes)
                            : sarif   ? export_sarif(hotspots, changes)
                            : changes ? write_changes(changes)
                                      : write_ranking(hotspots, (guint)top);
    if (!(json || sarif ? base_print_json : base_print_text)(text, error))
        return APP_FAILURE;
    if (hotspots->n_failures == 0)
        return changes && changes->added->len > 0 ? APP_FINDINGS : APP_SUCCESS;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%u of %u files could not be read, so their calls are not counted", hotspots->n_failures,
                hotspots->files->len);
    return APP_FAILURE;
}
