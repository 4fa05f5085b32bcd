// Writes hot spots as SARIF 2.1.0: a result for each ranked place, and a rule for each reason.
#include "core/explain/text/glossary.h"
#include "core/export/json/project.h"
#include "core/export/json/writer.h"
#include "core/project/sources.h"
#include "core/project/wording.h"

static void add_text(JsonObject *parent, const char *key, const char *text)
{
    json_object_set_string_member(export_json_add_object(parent, key), "text", text);
}

// A message has braces for its arguments and brackets for its links.
static void add_message(JsonObject *parent, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    g_string_replace(plain, "](", "] (", 0);
    add_text(parent, "message", plain->str);
}

// Gives the physical location.
static JsonObject *add_location(JsonObject *location, const char *path)
{
    g_autofree char *shortened = project_shorten_path(path);
    JsonObject *physical = export_json_add_object(location, "physicalLocation");
    export_json_take_string(export_json_add_object(physical, "artifactLocation"), "uri",
                            g_path_is_absolute(shortened) ? g_filename_to_uri(shortened, NULL, NULL)
                                                          : g_uri_escape_string(shortened, "/", FALSE));
    return physical;
}

static bool has_new_call(const ProjectPlace *place, const ProjectChanges *changes)
{
    for (guint i = 0; i < place->calls->len; i++)
        if (g_hash_table_contains(changes->new_calls, place->calls->pdata[i]))
            return true;
    return false;
}

static void add_result(JsonArray *results, const ProjectPlace *place, double heaviest, const ProjectChanges *changes)
{
    const ProjectCall *lead = project_lead_call(place);
    bool is_new = changes && has_new_call(place, changes);
    g_autofree char *cost = project_describe_cost(place);
    g_autofree char *message = g_strdup_printf("%s. %s", cost, lead->headline);
    JsonObject *result = export_json_add_element(results);
    json_object_set_string_member(result, "ruleId", journal_reason_name(lead->reason));
    json_object_set_string_member(result, "level", is_new ? "warning" : "note");
    add_message(result, message);
    json_object_set_int_member(result, "rank", (gint64)(100 * place->weight / MAX(heaviest, 1)));
    if (changes)
        json_object_set_string_member(result, "baselineState", is_new ? "new" : "unchanged");
    JsonObject *location = export_json_add_element(export_json_add_array(result, "locations"));
    JsonObject *region = export_json_add_object(add_location(location, lead->path), "region");
    json_object_set_int_member(region, "startLine", lead->line);
    json_object_set_int_member(region, "startColumn", lead->column);
    JsonObject *function = export_json_add_element(export_json_add_array(location, "logicalLocations"));
    json_object_set_string_member(function, "name", place->function->name);
    json_object_set_string_member(function, "kind", "function");
}

static void add_tool(JsonObject *driver, const GPtrArray *reasons)
{
    json_object_set_string_member(driver, "name", "arcscope");
    json_object_set_string_member(driver, "version", ARCSCOPE_VERSION);
    JsonArray *rules = export_json_add_array(driver, "rules");
    for (guint i = 0; i < reasons->len; i++) {
        const ExplainEntry *entry = explain_glossary_find(((const ProjectGroup *)reasons->pdata[i])->name);
        JsonObject *rule = export_json_add_element(rules);
        json_object_set_string_member(rule, "id", entry->name);
        add_text(rule, "shortDescription", entry->title);
        add_text(rule, "fullDescription", entry->text);
    }
}

static void add_invocation(JsonObject *invocation, const ProjectHotspots *hotspots)
{
    json_object_set_boolean_member(invocation, "executionSuccessful", hotspots->n_failures == 0);
    JsonArray *notifications = export_json_add_array(invocation, "toolExecutionNotifications");
    for (guint i = 0; i < hotspots->files->len; i++) {
        const ProjectFile *file = hotspots->files->pdata[i];
        if (!file->failure)
            continue;
        JsonObject *notification = export_json_add_element(notifications);
        json_object_set_string_member(notification, "level", "error");
        add_message(notification, file->failure);
        add_location(export_json_add_element(export_json_add_array(notification, "locations")), file->path);
    }
}

char *export_sarif(const ProjectHotspots *hotspots, const ProjectChanges *changes)
{
    g_autoptr(JsonObject) document = json_object_new();
    json_object_set_string_member(
        document, "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_object_set_string_member(document, "version", "2.1.0");
    JsonObject *run = export_json_add_element(export_json_add_array(document, "runs"));
    add_tool(export_json_add_object(export_json_add_object(run, "tool"), "driver"),
             hotspots->groups[PROJECT_BY_REASON]);
    add_invocation(export_json_add_element(export_json_add_array(run, "invocations")), hotspots);
    json_object_set_string_member(export_json_add_object(run, "properties"), "weighedBy",
                                  project_weighting_name(hotspots->weighting));
    JsonArray *results = export_json_add_array(run, "results");
    const GPtrArray *places = hotspots->places[PROJECT_RANKED];
    for (guint i = 0; i < places->len; i++)
        add_result(results, places->pdata[i], ((const ProjectPlace *)places->pdata[0])->weight, changes);
    return export_json_print(document);
}
