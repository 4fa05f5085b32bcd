// Lists the calls of a file that survive, with the line that each is charged to. This runs in a worker.
#pragma once

#include "core/input/document.h"
#include "core/project/file.h"

typedef struct ProjectSurvey ProjectSurvey;

// Borrows both.
ProjectSurvey *project_survey_new(const char *path, const InputDocument *document);
// In module order.
void project_survey_add(ProjectSurvey *survey, const Result *result);
// Frees it. The result is floating, and of PROJECT_FILE_TYPE.
GVariant *project_survey_finish(ProjectSurvey *survey);
