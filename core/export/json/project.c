// Writes hot spots and suggestions as JSON.
#include "core/export/json/project.h"

#include "core/export/json/writer.h"
#include "core/journal/reason.h"
#include "core/project/wording.h"

enum { FORMAT = 1 };

static void add_position(JsonObject *entry, const char *path, guint line, guint column)
{
    export_json_take_string(entry, "file", g_utf8_make_valid(path, -1));
    json_object_set_int_member(entry, "line", line);
    json_object_set_int_member(entry, "column", column);
}

static JsonObject *add_brief_place(JsonArray *list, const ProjectPlace *place)
{
    const ProjectCall *lead = project_lead_call(place);
    JsonObject *entry = export_json_add_element(list);
    add_position(entry, lead->path, lead->line, lead->column);
    json_object_set_string_member(entry, "function", place->function->name);
    json_object_set_int_member(entry, "id", lead->id);
    json_object_set_int_member(entry, "calls", place->calls->len);
    json_object_set_int_member(entry, "weight", (gint64)MIN(place->weight, (double)G_MAXINT64 / 2));
    return entry;
}

static void add_place(JsonArray *list, const ProjectPlace *place)
{
    const ProjectCall *lead = project_lead_call(place);
    JsonObject *entry = add_brief_place(list, place);
    json_object_set_string_member(entry, "summary", lead->headline);
    json_object_set_string_member(entry, "reason", journal_reason_name(lead->reason));
    json_object_set_int_member(entry, "loop_depth", lead->loop_depth);
    json_object_set_string_member(entry, "compiled", place->file->name);
    if (lead->category != PROJECT_RANKED)
        json_object_set_string_member(entry, "category", project_category_name(lead->category));
    JsonArray *labels = export_json_add_array(entry, "labels");
    for (guint i = 0; i < place->calls->len; i++)
        json_array_add_string_element(labels, ((const ProjectCall *)place->calls->pdata[i])->label);
}

static void add_groups(JsonArray *list, const GPtrArray *groups)
{
    for (guint i = 0; i < groups->len; i++) {
        const ProjectGroup *group = groups->pdata[i];
        JsonObject *entry = export_json_add_element(list);
        json_object_set_string_member(entry, "name", group->name);
        json_object_set_int_member(entry, "calls", group->n_calls);
        json_object_set_int_member(entry, "weight", (gint64)MIN(group->weight, (double)G_MAXINT64 / 2));
        JsonArray *places = export_json_add_array(entry, "places");
        for (guint k = 0; k < group->places->len; k++)
            add_brief_place(places, group->places->pdata[k]);
    }
}

static void add_messages(JsonObject *document, const GPtrArray *files)
{
    JsonArray *failures = export_json_add_array(document, "failures"),
              *notices = export_json_add_array(document, "notices");
    for (guint i = 0; i < files->len; i++) {
        const ProjectFile *file = files->pdata[i];
        for (const char **text = file->failure ? (const char *[]){file->failure, NULL} : file->notices; *text; text++) {
            JsonObject *entry = export_json_add_element(file->failure ? failures : notices);
            json_object_set_string_member(entry, "file", file->name);
            json_object_set_string_member(entry, "message", *text);
        }
    }
}

static void add_changes(JsonArray *list, const GPtrArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const ProjectChange *change = changes->pdata[i];
        JsonObject *entry = export_json_add_element(list);
        add_position(entry, change->path, change->line, change->column);
        json_object_set_string_member(entry, "function", change->function);
        json_object_set_int_member(entry, "before", change->before);
        json_object_set_int_member(entry, "after", change->after);
        JsonArray *labels = export_json_add_array(entry, "labels");
        for (guint k = 0; k < change->labels->len; k++)
            json_array_add_string_element(labels, change->labels->pdata[k]);
    }
}

char *export_json_hotspots(const ProjectHotspots *hotspots, const ProjectChanges *changes)
{
    static const char *const keys[] = {
        [PROJECT_BY_REASON] = "reasons", [PROJECT_BY_CALLEE] = "callees", [PROJECT_BY_EDIT] = "edits"};
    g_autoptr(JsonObject) document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_int_member(document, "files", hotspots->files->len);
    json_object_set_int_member(document, "total", hotspots->n_calls[PROJECT_RANKED]);
    json_object_set_string_member(document, "weighed_by", project_weighting_name(hotspots->weighting));
    JsonArray *ranked = export_json_add_array(document, "places"),
              *apart = export_json_add_array(document, "set_apart");
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++)
        for (guint i = 0; i < hotspots->places[category]->len; i++)
            add_place(category == PROJECT_RANKED ? ranked : apart, hotspots->places[category]->pdata[i]);
    for (ProjectGrouping grouping = 0; grouping < PROJECT_N_GROUPINGS; grouping++)
        add_groups(export_json_add_array(document, keys[grouping]), hotspots->groups[grouping]);
    add_messages(document, hotspots->files);
    if (changes) {
        add_changes(export_json_add_array(document, "added"), changes->added);
        add_changes(export_json_add_array(document, "removed"), changes->removed);
    }
    return export_json_print(document);
}

char *export_json_suggestions(const char *file, const Suggestions *suggestions)
{
    g_autoptr(JsonObject) document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_string_member(document, "file", file);
    JsonArray *list = export_json_add_array(document, "suggestions");
    for (guint i = 0; i < suggestions->found->len; i++) {
        const Suggestion *suggestion = suggestions->found->pdata[i];
        JsonObject *entry = export_json_add_element(list);
        json_object_set_string_member(entry, "kind", suggest_kind_name(suggestion->kind));
        json_object_set_string_member(entry, "function", suggestion->function);
        json_object_set_int_member(entry, "line", suggestion->line);
        json_object_set_int_member(entry, "column", suggestion->column);
        json_object_set_string_member(entry, "summary", suggestion->summary);
        json_object_set_string_member(entry, "risk", suggestion->risk);
        json_object_set_int_member(entry, "before", suggestion->before);
        json_object_set_int_member(entry, "after", suggestion->after);
        json_object_set_string_member(entry, "patch", suggestion->patch);
    }
    json_object_set_int_member(document, "untried", suggestions->n_untried);
    return export_json_print(document);
}
