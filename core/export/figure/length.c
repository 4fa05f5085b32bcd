// Reads and converts lengths.
#include "core/export/figure/length.h"

#include <string.h>

// No PDF page may be larger.
enum { MIN_POINTS = 72, MAX_POINTS = 200 * 72 };

static const struct {
    const char *name;
    double points;
} units[EXPORT_N_UNITS] = {
    [EXPORT_UNIT_PX] = {"px", 0.75},
    [EXPORT_UNIT_PT] = {"pt", 1},
    [EXPORT_UNIT_MM] = {"mm", 72 / 25.4},
    [EXPORT_UNIT_IN] = {"in", 72},
};

const char *export_unit_name(ExportUnit unit)
{
    return units[unit].name;
}

double export_length_points(ExportLength length)
{
    return length.value * units[length.unit].points;
}

bool export_length_parse(const char *text, ExportLength *length, GError **error)
{
    char *end = NULL;
    ExportLength read = {.value = g_ascii_strtod(text, &end)};
    while (read.unit < EXPORT_N_UNITS && !g_str_equal(end + strspn(end, " "), units[read.unit].name))
        read.unit++;
    const char *fault = NULL;
    if (end == text || read.unit == EXPORT_N_UNITS)
        fault = "a width must be a number with in, mm, pt or px after it, such as 3.33in";
    else if (!(export_length_points(read) >= MIN_POINTS && export_length_points(read) <= MAX_POINTS))
        fault = "a width must be from 1 to 200 inches, which is 96 to 19200 pixels";
    if (fault)
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, fault);
    else
        *length = read;
    return !fault;
}
