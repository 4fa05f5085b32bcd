// What the files that write a result's JSON share.
#pragma once

#include "core/result/result.h"

#include <json-glib/json-glib.h>

typedef struct {
    const Result *result; // ours
    const Result *other;  // another optimizer's, which may be the same one; or NULL
    const IrModule *module;
    const IrFunction *union_cfg;
    GPtrArray *remedies; // ResultRemedies, by verdict
    GPtrArray *what_ifs; // likewise
    GArray *locations;   // InputLocation
    GPtrArray *records;  // a JsonArray for each verdict, or NULL without details
} ExportJsonWriter;

JsonArray *export_json_add_array(JsonObject *parent, const char *key);
JsonObject *export_json_add_object(JsonObject *parent, const char *key);
JsonObject *export_json_add_element(JsonArray *parent);
void export_json_take_string(JsonObject *object, const char *key, char *text);
char *export_json_print(JsonObject *document);
char *export_json_value_name(const ExportJsonWriter *writer, IrValueId value);

// Adds the instructions with their states, and the sets. Gives the writer's `records`.
GPtrArray *export_json_add_details(const ExportJsonWriter *writer, JsonObject *function);
