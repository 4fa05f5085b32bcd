// Creates findings and lists of them.
#pragma once

#include "core/check/check.h"

enum { CHECK_MAX_FINDINGS = 20 };

// An empty array of CheckFinding that owns its entries.
GArray *check_findings_new(void);
// With an empty path, no calls and no ids.
CheckFinding check_finding_blank(CheckKind kind);
// A blank finding at an instruction of the later version, with a shortest path to it.
CheckFinding check_finding_at(const IrFunction *function, CheckKind kind, IrValueId at);
