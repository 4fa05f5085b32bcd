#include "core/arc/versions.h"

#include "core/arc/arc.h"

enum { NEWEST_NUMBER = 22 };
G_STATIC_ASSERT(ARC_LLVM_22 == 0);

static const struct {
    ArcVersion since;
    const char *change;
} rules[ARC_N_RULES] = {
#define ARC_RULE(id, since, change) [ARC_RULE_##id] = {ARC_LLVM_##since, change},
#include "core/arc/versions.def"
#undef ARC_RULE
};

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

ArcRuleSet arc_version_rules(ArcVersion version)
{
    ArcRuleSet followed = 0;
    for (ArcRule rule = 0; rule < ARC_N_RULES; rule++)
        followed |= version <= rules[rule].since ? ARC_RULE_BIT(rule) : 0;
    return followed;
}

ArcVersion arc_rule_since(ArcRule rule)
{
    return rules[rule].since;
}

const char *arc_rule_change(ArcRule rule)
{
    return rules[rule].change;
}
