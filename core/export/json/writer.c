// Shorthands for building a small document with json-glib.
#include "core/export/json/writer.h"

JsonArray *export_json_add_array(JsonObject *parent, const char *key)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(parent, key, array);
    return array;
}

JsonObject *export_json_add_object(JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, key, object);
    return object;
}

JsonObject *export_json_add_element(JsonArray *parent)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(parent, object);
    return object;
}

void export_json_take_string(JsonObject *object, const char *key, char *text)
{
    json_object_set_string_member(object, key, text);
    g_free(text);
}

char *export_json_print(JsonObject *document)
{
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), document);
    g_autofree char *text = json_to_string(node, FALSE);
    return g_strconcat(text, "\n", NULL);
}
