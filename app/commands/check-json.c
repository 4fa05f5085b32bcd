// The answer of `arcscope check` as JSON.
#include "app/commands/check.h"
#include "core/explain/text/finding.h"
#include "core/explain/text/pretty-print.h"

#include <json-glib/json-glib.h>

enum { FORMAT = 1 };

static void set_owned(JsonObject *object, const char *key, char *text)
{
    json_object_set_string_member(object, key, text);
    g_free(text);
}

static JsonObject *instruction_json(const CheckVersion *version, IrValueId id)
{
    const IrFunction *function = version->function;
    JsonObject *object = json_object_new();
    if (id < (IrValueId)function->info.n_loaded)
        json_object_set_int_member(object, "id", id);
    set_owned(object, "block", explain_block_name(version->module, function, ir_value(function, id)->block));
    set_owned(object, "text", explain_instruction(version->module, function, id));
    return object;
}

static JsonArray *path_json(const CheckVersion *version, const GArray *edges)
{
    JsonArray *blocks = json_array_new();
    for (guint i = 0; i <= edges->len; i++) {
        IrBlockId block =
            i == 0 ? IR_ENTRY_BLOCK : ir_edge(version->function, g_array_index(edges, IrEdgeId, i - 1))->to;
        g_autofree char *name = explain_block_name(version->module, version->function, block);
        json_array_add_string_element(blocks, name);
    }
    return blocks;
}

static JsonObject *finding_json(const CheckReport *report, const CheckFinding *finding)
{
    const CheckVersion *after = &report->versions[CHECK_AFTER];
    const CheckVersion *owner = &report->versions[finding->object_side];
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "kind", check_kind_name(finding->kind));
    if (finding->object == IR_NO_VALUE)
        json_object_set_null_member(object, "pointer");
    else
        set_owned(object, "pointer", explain_value_name(owner->module, owner->function, finding->object));
    set_owned(object, "summary", explain_finding(report, NULL, finding));
    if (finding->cause != IR_NO_VALUE)
        json_object_set_object_member(object, "cause", instruction_json(after, finding->cause));
    json_object_set_object_member(object, "at", instruction_json(after, finding->at));
    json_object_set_array_member(object, "path", path_json(after, finding->path));
    for (CheckSide side = CHECK_BEFORE; side < CHECK_N_SIDES; side++) {
        const GArray *ids = finding->counts[side].calls;
        JsonArray *calls = json_array_new();
        for (guint i = 0; i < ids->len; i++)
            json_array_add_object_element(calls,
                                          instruction_json(&report->versions[side], g_array_index(ids, IrValueId, i)));
        json_object_set_array_member(object, side == CHECK_BEFORE ? "before" : "after", calls);
    }
    return object;
}

static JsonArray *unchecked_json(const CheckReport *report)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < report->unchecked->len; i++) {
        const CheckUnchecked *unchecked = &g_array_index(report->unchecked, CheckUnchecked, i);
        JsonObject *object = json_object_new();
        set_owned(object, "summary", explain_unchecked(report, unchecked));
        json_object_set_object_member(object, unchecked->side == CHECK_BEFORE ? "before" : "after",
                                      instruction_json(&report->versions[unchecked->side], unchecked->call));
        json_array_add_object_element(array, object);
    }
    return array;
}

static JsonObject *function_json(const IrModule *module, const AppChecked *checked)
{
    JsonObject *object = json_object_new();
    set_owned(object, "name", explain_function_name(module, checked->function));
    if (checked->cross) {
        JsonObject *llvm = json_object_new();
        json_object_set_string_member(llvm, "outcome", check_cross_name(checked->cross->outcome));
        json_object_set_string_member(llvm, "producer", checked->cross->producer);
        json_object_set_string_member(llvm, "detail", checked->cross->detail);
        json_object_set_object_member(object, "llvm", llvm);
    }
    const CheckReport *report = checked->safety;
    JsonArray *findings = json_array_new();
    for (guint i = 0; i < report->findings->len; i++)
        json_array_add_object_element(findings,
                                      finding_json(report, &g_array_index(report->findings, CheckFinding, i)));
    json_object_set_string_member(object, "coverage", check_coverage_name(report->coverage));
    set_owned(object, "summary", explain_safety(report));
    json_object_set_array_member(object, "findings", findings);
    json_object_set_array_member(object, "unchecked", unchecked_json(report));
    return object;
}

char *app_check_json(const IrModule *module, const GArray *results)
{
    JsonArray *functions = json_array_new();
    for (guint i = 0; i < results->len; i++)
        json_array_add_object_element(functions, function_json(module, &g_array_index(results, AppChecked, i)));
    JsonObject *document = json_object_new();
    json_object_set_int_member(document, "format", FORMAT);
    json_object_set_array_member(document, "functions", functions);
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(root, document);
    g_autofree char *text = json_to_string(root, true);
    return g_strconcat(text, "\n", NULL);
}
