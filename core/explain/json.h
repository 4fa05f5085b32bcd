// The document of `explain --json`, written one function at a time so that a large module needs no large tree.
#pragma once

#include "core/explain/explanation.h"

// `notices` holds InputNotices.
void explain_json_begin(GString *out, const char *file, ArcPipeline pipeline, const GPtrArray *notices);
void explain_json_add_function(GString *out, const Explanation *explanation, bool is_first);
void explain_json_end(GString *out);
