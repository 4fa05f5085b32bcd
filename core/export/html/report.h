// A static HTML report on any number of files. An earlier report in its folder stays whole until this one is finished.
#pragma once

#include "core/result/result.h"

typedef struct Report Report;

// Makes the folder if need be. NULL, with an error that names it, when it cannot be written.
Report *report_new(const char *folder, ArcPipeline pipeline, const char *prepare, GError **error);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

// The functions added next belong to this file. `notices` holds InputNotices.
void report_add_file(Report *report, const char *name, const GPtrArray *notices);
// Lists a file that could not be read.
void report_add_failure(Report *report, const char *name, const char *message);
bool report_add_function(Report *report, Result *result, GError **error);
// Whether finishing would replace an earlier report.
bool report_replaces_earlier(const Report *report);
// Writes all the files, or none, and gives the path of index.html. `inputs` are as for input_check_output().
char *report_finish(Report *report, const char *const *inputs, GError **error);
