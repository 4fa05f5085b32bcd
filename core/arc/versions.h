// The versions of LLVM whose ARC passes can be followed, and the one table of how they differ.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Newest first, so that zero is the LLVM that arcscope is built with.
typedef enum {
    ARC_LLVM_22,
    ARC_LLVM_21,
    ARC_LLVM_20,
    ARC_LLVM_19,
    ARC_LLVM_18,
    ARC_LLVM_17,
    ARC_LLVM_16,
    ARC_LLVM_15,
    ARC_LLVM_14,
} ArcVersion;

#define ARC_DEFAULT_VERSION ARC_LLVM_22
#define ARC_OLDEST_VERSION ARC_LLVM_14
enum { ARC_N_VERSIONS = ARC_OLDEST_VERSION + 1 };

// 19 for ARC_LLVM_19.
guint arc_version_number(ArcVersion version);
// The version with this major number, or the nearest that there is.
ArcVersion arc_version_nearest(guint number);
// "19".
bool arc_version_parse(const char *text, ArcVersion *version, GError **error);
// Every version, from the nearest to `first` outwards; the newer comes first at equal distance.
void arc_versions_by_distance(ArcVersion first, ArcVersion versions[ARC_N_VERSIONS]);

// Something that older versions do not do.
typedef enum {
#define ARC_RULE(id, since, change) ARC_RULE_##id,
#include "core/arc/versions.def"
#undef ARC_RULE
    ARC_N_RULES
} ArcRule;

// One bit for each rule.
typedef guint64 ArcRuleSet;
G_STATIC_ASSERT(ARC_N_RULES <= 64);
#define ARC_RULE_BIT(rule) ((ArcRuleSet)1 << (rule))

ArcRuleSet arc_version_rules(ArcVersion version);
ArcVersion arc_rule_since(ArcRule rule);
// A clause in lower case, without a full stop.
const char *arc_rule_change(ArcRule rule);
