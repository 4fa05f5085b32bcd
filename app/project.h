// Running the workers for a command's PATHs.
#pragma once

#include "app/options.h"
#include "core/project/hotspots.h"
#include "core/project/workers.h"

// Prints each failure. `arguments` and `receiver` are as in a ProjectJob, and may be NULL. Progress is printed on a
// terminal, and with `lists_files` anywhere.
typedef struct {
    const char *const *arguments;
    ProjectReceiver receiver;
    gpointer data;
    bool lists_files;
} AppSurvey;

ProjectHotspots *app_survey_project(const AppOptions *options, const AppSurvey *survey, GError **error);
