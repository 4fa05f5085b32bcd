// Writes a report's index. Its lists are data, of which the script shows a part; without scripts they are plain links.
#include "core/export/html/report-index.h"

#include "core/explain/text/glossary.h"
#include "core/export/html/html.h"
#include "core/export/json/stream.h"
#include "core/project/wording.h"

enum { MAX_PLAIN_PLACES = 50 };

typedef struct {
    const ProjectHotspots *hotspots;
    const GPtrArray *functions;
    GHashTable *indices; // from a ProjectFunction to its index in `functions`
    GHashTable *calls;   // from a ProjectCall to its index in the data
    GString *out;
} Index;

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static guint index_of(GHashTable *indices, gconstpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(indices, key));
}

static void write_heading(const Index *index, const char *settings)
{
    const GPtrArray *files = index->hotspots->files;
    guint n_functions = index->functions->len, n_read = files->len - index->hotspots->n_failures;
    html_printf(index->out, "<header><h1>ARC optimizer report</h1><p>%u function%s in ", n_functions,
                plural(n_functions));
    if (files->len == 1)
        html_text(index->out, ((const ProjectFile *)files->pdata[0])->name);
    else
        html_printf(index->out, "%u file%s", n_read, plural(n_read));
    html_printf(index->out, " · %s</header>\n", settings);
}

static void write_failures(const Index *index)
{
    guint count = index->hotspots->n_failures;
    if (count == 0)
        return;
    html_printf(index->out, "<section class=\"card\" id=\"failures\"><h2>%u file%s could not be read</h2><dl>\n", count,
                plural(count));
    for (guint i = 0; i < index->hotspots->files->len; i++) {
        const ProjectFile *file = index->hotspots->files->pdata[i];
        if (file->failure)
            html_printf(index->out, "<dt>%s<dd><pre>%s</pre>\n", file->name, file->failure);
    }
    g_string_append(index->out, "</dl></section>\n");
}

// Most apply to many files, so each is listed once.
static void write_notices(const Index *index)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *files = index->hotspots->files;
    for (guint i = 0; i < files->len; i++)
        for (const char **notice = ((const ProjectFile *)files->pdata[i])->notices; *notice; notice++)
            g_hash_table_insert(counts, (gpointer)*notice, GUINT_TO_POINTER(index_of(counts, *notice) + 1));
    if (g_hash_table_size(counts) == 0)
        return;
    html_printf(index->out, "<details class=\"card\" id=\"notices\"><summary>%u notice%s</summary><dl>\n",
                g_hash_table_size(counts), plural(g_hash_table_size(counts)));
    for (guint i = 0; i < files->len; i++) {
        const ProjectFile *file = files->pdata[i];
        for (const char **notice = file->notices; *notice; notice++) {
            guint others = index_of(counts, *notice) - 1;
            if (!g_hash_table_remove(counts, *notice))
                continue;
            html_printf(index->out, "<dt>%s", file->name);
            if (others > 0)
                html_printf(index->out, " and %u more", others);
            html_printf(index->out, "<dd><pre>%s</pre>\n", *notice);
        }
    }
    g_string_append(index->out, "</dl></details>\n");
}

static void write_totals(const Index *index)
{
    guint fates[RESULT_N_FATES] = {0}, total = 0;
    for (guint i = 0; i < index->functions->len; i++) {
        for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
            guint count = ((const HtmlFunction *)index->functions->pdata[i])->fates[fate];
            fates[fate] += count;
            total += count;
        }
    }
    html_printf(index->out,
                "<section class=\"card\" id=\"totals\" aria-label=\"Totals\"><div class=\"tiles\">\n"
                "<div><strong>%u</strong>ARC call%s</div>\n",
                total, plural(total));
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        const char *name = result_fate_name(fate);
        html_printf(index->out, "<div title=\"%s\"><strong>%u</strong><b class=\"%s\">%s</b></div>\n",
                    explain_glossary_find(name)->text, fates[fate], name, name);
    }
    g_autofree char *survivors = project_describe_totals(index->hotspots);
    guint n_surviving = 0;
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        n_surviving += index->hotspots->n_calls[category];
    const char *difference = n_surviving == total - fates[RESULT_REMOVED]
                                 ? ""
                                 : " Survivors are counted in the result, where calls can be split or merged, and not "
                                   "in a function that was inlined everywhere.";
    html_printf(index->out, "</div><p>%s%s %s</section>\n", survivors, difference,
                project_weighting_sentence(index->hotspots->weighting));
}

static const char *const GROUPINGS[PROJECT_N_GROUPINGS] = {
    [PROJECT_BY_REASON] = "reason", [PROJECT_BY_CALLEE] = "callee", [PROJECT_BY_EDIT] = "edit"};

static void write_ranking(const Index *index, ProjectGrouping grouping)
{
    const GPtrArray *groups = index->hotspots->groups[grouping];
    if (groups->len == 0)
        return;
    const char *unit = grouping == PROJECT_BY_CALLEE ? "pair" : "call";
    html_printf(index->out, "<section class=\"card\" id=\"%ss\"><h2>%s</h2><span>weight</span><ol>\n",
                GROUPINGS[grouping], project_grouping_title(grouping));
    double heaviest = MAX(((const ProjectGroup *)groups->pdata[0])->weight, 1);
    for (guint i = 0; i < groups->len; i++) {
        const ProjectGroup *group = groups->pdata[i];
        g_autofree char *name = g_uri_escape_string(group->name, NULL, FALSE);
        html_printf(index->out,
                    "<li><a href=\"#%s=%s\" style=\"--share:%.0f%%\"><span>%s</span><i>%u %s%s</i><b>%.0f</b></a>\n",
                    GROUPINGS[grouping], name, 100 * group->weight / heaviest, group->title, group->n_calls, unit,
                    plural(group->n_calls), group->weight);
    }
    g_string_append(index->out, "</ol></section>\n");
}

static void write_plain_lists(const Index *index)
{
    const GPtrArray *places = index->hotspots->places[PROJECT_RANKED];
    g_string_append(index->out, "<noscript><section class=\"card\"><h2>Hot spots</h2><ol>\n");
    for (guint i = 0; i < MIN(places->len, MAX_PLAIN_PLACES); i++) {
        const ProjectPlace *place = places->pdata[i];
        const ProjectCall *lead = project_lead_call(place);
        const HtmlAddress *address = index->functions->pdata[index_of(index->indices, place->function)];
        g_autofree char *path = g_filename_display_name(lead->path);
        html_printf(index->out, "<li><a href=\"" HTML_PAGE_FOLDER "/%s#call-%d\">%s:%u</a> %s\n", address->page,
                    lead->id, path, lead->line, lead->headline);
    }
    g_string_append(index->out, "</ol><h2>Functions</h2><ul>\n");
    for (guint i = 0; i < index->functions->len; i++) {
        const HtmlAddress *address = index->functions->pdata[i];
        html_printf(index->out, "<li><a href=\"" HTML_PAGE_FOLDER "/%s\">%s</a>\n", address->page,
                    address->function->name);
    }
    g_string_append(index->out, "</ul></section></noscript>\n");
}

// A call is its function, id, label, headline, file and line.
static void put_calls(const Index *index, GString *data)
{
    export_json_open_array(data, "calls");
    for (guint i = 0; i < index->functions->len; i++) {
        const GArray *calls = ((const HtmlAddress *)index->functions->pdata[i])->function->calls;
        for (guint k = 0; k < calls->len; k++) {
            const ProjectCall *call = &g_array_index(calls, ProjectCall, k);
            g_hash_table_insert(index->calls, (gpointer)call, GUINT_TO_POINTER(g_hash_table_size(index->calls)));
            export_json_open_array(data, NULL);
            export_json_put_int(data, NULL, i);
            export_json_put_int(data, NULL, call->id);
            export_json_put_string(data, NULL, call->label);
            export_json_put_string(data, NULL, call->headline);
            export_json_put_taken(data, NULL, g_filename_display_name(call->path));
            export_json_put_int(data, NULL, call->line);
            export_json_close_array(data);
        }
    }
    export_json_close_array(data);
}

static void put_function(const HtmlFunction *function, bool *reasons_used, GString *data)
{
    export_json_open_array(data, NULL);
    export_json_put_string(data, NULL, function->address.function->name);
    export_json_put_string(data, NULL, function->address.file->name);
    export_json_put_string(data, NULL, function->address.page);
    export_json_open_array(data, NULL);
    export_json_put_int(data, NULL, function->n_findings);
    export_json_put_int(data, NULL, function->n_edits);
    export_json_put_int(data, NULL, function->n_blocks);
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        export_json_put_int(data, NULL, function->fates[fate]);
    export_json_close_array(data);
    export_json_open_array(data, NULL);
    for (guint i = 0; i < function->reasons->len; i++) {
        HtmlReasonCount count = g_array_index(function->reasons, HtmlReasonCount, i);
        reasons_used[count.reason] = true;
        export_json_open_array(data, NULL);
        export_json_put_string(data, NULL, explain_glossary_reason(count.reason)->name);
        export_json_put_int(data, NULL, count.count);
        export_json_put_int(data, NULL, count.first);
        export_json_close_array(data);
    }
    export_json_close_array(data);
    export_json_close_array(data);
}

static void put_functions(const Index *index, GString *data)
{
    bool reasons_used[REASON_COUNT] = {0};
    export_json_open_array(data, "functions");
    for (guint i = 0; i < index->functions->len; i++)
        put_function(index->functions->pdata[i], reasons_used, data);
    export_json_close_array(data);
    export_json_open_object(data, "reasons");
    for (JournalReason reason = 0; reason < REASON_COUNT; reason++)
        if (reasons_used[reason])
            export_json_put_string(data, explain_glossary_reason(reason)->name, explain_glossary_reason(reason)->title);
    export_json_close_object(data);
}

// A place is its weight, its cost in words, and its calls with the lead first.
static void put_list(const Index *index, const char *name, const char *title, const GPtrArray *places, GString *data)
{
    export_json_open_array(data, NULL);
    export_json_put_string(data, NULL, name);
    export_json_put_string(data, NULL, title);
    export_json_open_array(data, NULL);
    for (guint i = 0; i < places->len; i++) {
        const ProjectPlace *place = places->pdata[i];
        export_json_open_array(data, NULL);
        export_json_put_int(data, NULL, (gint64)MIN(place->weight + 0.5, 1e15));
        export_json_put_taken(data, NULL, project_describe_cost(place));
        for (guint k = 0; k < place->calls->len; k++)
            export_json_put_int(data, NULL, index_of(index->calls, place->calls->pdata[k]));
        export_json_close_array(data);
    }
    export_json_close_array(data);
    export_json_close_array(data);
}

static void write_data(const Index *index)
{
    GString *data = g_string_new("{");
    put_functions(index, data);
    put_calls(index, data);
    export_json_open_array(data, "categories");
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        put_list(index, project_category_name(category), project_category_title(category),
                 index->hotspots->places[category], data);
    export_json_close_array(data);
    export_json_open_object(data, "groups");
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++) {
        export_json_open_array(data, GROUPINGS[grouping]);
        for (guint i = 0; i < index->hotspots->groups[grouping]->len; i++) {
            const ProjectGroup *group = index->hotspots->groups[grouping]->pdata[i];
            put_list(index, group->name, group->title, group->places, data);
        }
        export_json_close_array(data);
    }
    export_json_close_object(data);
    export_json_close_object(data);
    html_append_data(index->out, (HtmlData){data, NULL});
}

GString *html_write_index(const ProjectHotspots *hotspots, const GPtrArray *functions, const char *settings)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) calls = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < functions->len; i++)
        g_hash_table_insert(indices, (gpointer)((const HtmlAddress *)functions->pdata[i])->function,
                            GUINT_TO_POINTER(i));
    Index index = {hotspots, functions, indices, calls,
                   html_begin(&(HtmlHead){"ARC optimizer report", "index", "", NULL})};
    write_heading(&index, settings);
    write_failures(&index);
    write_totals(&index);
    g_string_append(index.out, "<div class=\"rankings\">\n");
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        write_ranking(&index, grouping);
    g_string_append(index.out, "</div>\n<main></main>\n");
    write_plain_lists(&index);
    write_notices(&index);
    html_printf(index.out, "<footer>Made by arcscope %s</footer>\n", ARCSCOPE_VERSION);
    write_data(&index);
    return index.out;
}
