// Writes a report's index. Its lists are data, of which the script shows a part; without scripts they are plain links.
#include "core/export/html/report-index.h"

#include "core/explain/text/glossary.h"
#include "core/export/html/html.h"
#include "core/export/json/writer.h"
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
    html_printf(index->out, "</div><p>%s %s</section>\n", survivors,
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
static void add_calls(const Index *index, guint function_index, const ProjectFunction *function, JsonArray *calls)
{
    for (guint i = 0; i < function->calls->len; i++) {
        const ProjectCall *call = &g_array_index(function->calls, ProjectCall, i);
        g_hash_table_insert(index->calls, (gpointer)call, GUINT_TO_POINTER(json_array_get_length(calls)));
        JsonArray *row = export_json_add_row(calls);
        json_array_add_int_element(row, function_index);
        json_array_add_int_element(row, call->id);
        json_array_add_string_element(row, call->label);
        json_array_add_string_element(row, call->headline);
        export_json_take_element(row, g_filename_display_name(call->path));
        json_array_add_int_element(row, call->line);
    }
}

static void add_functions(const Index *index, JsonObject *data)
{
    JsonArray *functions = export_json_add_array(data, "functions"), *calls = export_json_add_array(data, "calls");
    JsonObject *titles = export_json_add_object(data, "reasons");
    for (guint i = 0; i < index->functions->len; i++) {
        const HtmlFunction *function = index->functions->pdata[i];
        JsonArray *row = export_json_add_row(functions);
        json_array_add_string_element(row, function->address.function->name);
        json_array_add_string_element(row, function->address.file->name);
        json_array_add_string_element(row, function->address.page);
        JsonArray *counts = export_json_add_row(row), *reasons = export_json_add_row(row);
        json_array_add_int_element(counts, function->n_findings);
        json_array_add_int_element(counts, function->n_edits);
        json_array_add_int_element(counts, function->n_blocks);
        for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
            json_array_add_int_element(counts, function->fates[fate]);
        for (guint k = 0; k < function->reasons->len; k++) {
            HtmlReasonCount count = g_array_index(function->reasons, HtmlReasonCount, k);
            const ExplainEntry *entry = explain_glossary_reason(count.reason);
            json_object_set_string_member(titles, entry->name, entry->title);
            JsonArray *reason = export_json_add_row(reasons);
            json_array_add_string_element(reason, entry->name);
            json_array_add_int_element(reason, count.count);
            json_array_add_int_element(reason, count.first);
        }
        add_calls(index, i, function->address.function, calls);
    }
}

// A place is its weight, its cost in words, and its calls with the lead first.
static void add_places(const Index *index, const GPtrArray *places, JsonArray *rows)
{
    for (guint i = 0; i < places->len; i++) {
        const ProjectPlace *place = places->pdata[i];
        JsonArray *row = export_json_add_row(rows);
        json_array_add_int_element(row, (gint64)MIN(place->weight + 0.5, 1e15));
        export_json_take_element(row, project_describe_cost(place));
        for (guint k = 0; k < place->calls->len; k++)
            json_array_add_int_element(row, index_of(index->calls, place->calls->pdata[k]));
    }
}

static void add_list(const Index *index, JsonArray *lists, const char *name, const char *title, const GPtrArray *places)
{
    JsonArray *list = export_json_add_row(lists);
    json_array_add_string_element(list, name);
    json_array_add_string_element(list, title);
    add_places(index, places, export_json_add_row(list));
}

static void write_data(const Index *index)
{
    g_autoptr(JsonObject) data = json_object_new();
    add_functions(index, data);
    JsonArray *categories = export_json_add_array(data, "categories");
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        add_list(index, categories, project_category_name(category), project_category_title(category),
                 index->hotspots->places[category]);
    JsonObject *groupings = export_json_add_object(data, "groups");
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++) {
        JsonArray *lists = export_json_add_array(groupings, GROUPINGS[grouping]);
        for (guint i = 0; i < index->hotspots->groups[grouping]->len; i++) {
            const ProjectGroup *group = index->hotspots->groups[grouping]->pdata[i];
            add_list(index, lists, group->name, group->title, group->places);
        }
    }
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), data);
    g_autofree char *json = json_to_string(node, FALSE);
    html_append_data(index->out, (HtmlData){g_string_new(json), NULL});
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
