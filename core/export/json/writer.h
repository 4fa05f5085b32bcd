// Shorthands for building a small document with json-glib.
#pragma once

#include <json-glib/json-glib.h>

JsonArray *export_json_add_array(JsonObject *parent, const char *key);
JsonObject *export_json_add_object(JsonObject *parent, const char *key);
JsonObject *export_json_add_element(JsonArray *parent);
JsonArray *export_json_add_row(JsonArray *parent);
void export_json_take_string(JsonObject *object, const char *key, char *text);
void export_json_take_element(JsonArray *array, char *text);
char *export_json_print(JsonObject *document);
