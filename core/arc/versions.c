#include "core/arc/versions.h"

#include "core/arc/arc.h"

enum { NEWEST_NUMBER = 22 };

guint arc_version_number(ArcVersion version)
{
    return NEWEST_NUMBER - version;
}

ArcVersion arc_version_nearest(guint number)
{
    return NEWEST_NUMBER - CLAMP(number, arc_version_number(ARC_OLDEST_VERSION), NEWEST_NUMBER);
}

bool arc_version_parse(const char *text, ArcVersion *version, GError **error)
{
    guint oldest = arc_version_number(ARC_OLDEST_VERSION);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, oldest, NEWEST_NUMBER, &number, NULL)) {
        g_set_error(error, ARC_ERROR, ARC_ERROR_INVALID, "no rules for LLVM '%s': give a major version from %u to %d",
                    text, oldest, NEWEST_NUMBER);
        return false;
    }
    *version = arc_version_nearest((guint)number);
    return true;
}

void arc_versions_by_distance(ArcVersion first, ArcVersion versions[ARC_N_VERSIONS])
{
    guint count = 0;
    versions[count++] = first;
    for (guint distance = 1; count < ARC_N_VERSIONS; distance++) {
        if (distance <= first)
            versions[count++] = first - distance;
        if (first + distance < ARC_N_VERSIONS)
            versions[count++] = first + distance;
    }
}
