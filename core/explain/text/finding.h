// The safety check's answers in words. Every result is newly allocated, valid UTF-8, unless it is const.
#pragma once

#include "core/check/check.h"
#include "core/result/result.h"

// "Leak", "Published before its retain" and so on.
const char *explain_finding_title(CheckKind kind);
// `names` is the result whose two versions were checked, or NULL for the IR's names.
char *explain_finding(const CheckReport *report, const Result *names, const CheckFinding *finding);
// The counterexample's blocks: entry → redraw → done.
char *explain_finding_path(const CheckReport *report, const Result *names, const CheckFinding *finding);
// A clause: “destroyWeak %slot” in entry is new or has moved.
char *explain_unchecked(const CheckReport *report, const CheckUnchecked *unchecked);
// One line for the whole report: no findings, how many, or why the answer is partial or missing.
char *explain_safety(const CheckReport *report);
