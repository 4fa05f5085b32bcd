// A length with its unit, as in "3.33in".
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { EXPORT_UNIT_PX, EXPORT_UNIT_PT, EXPORT_UNIT_MM, EXPORT_UNIT_IN, EXPORT_N_UNITS } ExportUnit;

// Zeroed, it is none.
typedef struct {
    double value;
    ExportUnit unit;
} ExportLength;

// "px" and so on.
const char *export_unit_name(ExportUnit unit);
// A pixel is a 96th of an inch.
double export_length_points(ExportLength length);
// Takes from 1 to 200 inches, in any unit.
bool export_length_parse(const char *text, ExportLength *length, GError **error);
