// What a report collects, and the two kinds of page made from it.
#pragma once

#include "core/explain/module.h"
#include "core/result/rationale.h"

typedef struct {
    char *name;
    char *failure;      // or NULL
    GPtrArray *notices; // text
} ReportFile;

typedef struct {
    char *name;
    char *page; // relative to the index
    const ReportFile *file;
    guint n_blocks;
    guint n_findings; // of the safety check
    ExplainCallCounts tally;
} ReportFunction;

typedef struct {
    char *settings;       // the options that shaped the result, in words
    GPtrArray *files;     // ReportFile
    GPtrArray *functions; // ReportFunction
    GHashTable *callees;  // from a name to the number of surviving retains that a call of it holds
} ReportContents;

GString *report_index_page(const ReportContents *contents);
// `rationales` has the ResultRationale of each verdict.
GString *report_function_page(const ReportFunction *function, Result *result, const GPtrArray *rationales,
                              GError **error);
