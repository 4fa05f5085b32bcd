// Which versions of LLVM give a call another fate, and by which rule.
#pragma once

#include "core/result/result.h"

typedef struct ExplainVersions ExplainVersions;

// Runs the function again only for versions that differ in a rule that a run consulted. `result` must outlive it.
ExplainVersions *explain_versions_new(const Result *result);
void explain_versions_free(ExplainVersions *versions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplainVersions, explain_versions_free)

// Whole sentences, or NULL when every version agrees.
char *explain_versions_note(ExplainVersions *versions, const ResultVerdict *verdict);
