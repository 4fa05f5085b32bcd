// What the two files that write a result's JSON share.
#pragma once

#include "core/result/result.h"

typedef struct {
    const Result *result; // ours
    const Result *other;  // another optimizer's, which may be the same one; or NULL
    const IrModule *module;
    const IrFunction *union_cfg;
    GPtrArray *remedies; // ResultRemedies, by verdict
    GArray *locations;   // InputLocation
    GStrv records;       // a JSON array for each verdict, or NULL without details
} ExportJsonWriter;

char *export_json_value_name(const ExportJsonWriter *writer, IrValueId value);
// Adds the instructions with their states, and the sets. Gives the writer's `records`.
GStrv export_json_add_details(const ExportJsonWriter *writer, GString *out);
