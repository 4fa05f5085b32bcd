// The document of `explain --json`, written one function at a time so that a large module needs no large tree.
#pragma once

#include "core/result/result.h"

// `notices` holds InputNotices.
void export_json_begin(GString *out, const char *file, ArcPipeline pipeline, const GPtrArray *notices);
void export_json_add_function(GString *out, const Result *shown, bool is_first, bool with_details);
void export_json_end(GString *out);
