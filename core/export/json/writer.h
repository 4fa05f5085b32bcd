// Shorthands for building a small document with json-glib.
#pragma once

#include <json-glib/json-glib.h>

JsonArray *export_json_add_array(JsonObject *parent, const char *key);
JsonObject *export_json_add_object(JsonObject *parent, const char *key);
JsonObject *export_json_add_element(JsonArray *parent);
void export_json_take_string(JsonObject *object, const char *key, char *text);
char *export_json_print(JsonObject *document);
