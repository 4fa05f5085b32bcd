// Lists the calls of a file that survive, with the line that each is charged to. This runs in a worker.
#pragma once

#include "core/input/document.h"
#include "core/project/file.h"

typedef struct ProjectSurvey ProjectSurvey;

// Borrows both.
ProjectSurvey *project_survey_new(const char *path, const InputDocument *document);
// Floating, and of PROJECT_FUNCTION_TYPE. Any thread may ask. `rationales` is NULL, or has that of each verdict.
GVariant *project_survey_function(ProjectSurvey *survey, const Result *result, const GPtrArray *rationales);
// Frees it, and sinks `functions`, which are in module order. The result is floating, and of PROJECT_FILE_TYPE.
GVariant *project_survey_finish(ProjectSurvey *survey, GVariant *const *functions, guint count);
