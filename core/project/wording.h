// Hot spots in words, for the terminal, the window and the report alike.
#pragma once

#include "core/project/hotspots.h"

// "loop-depth", "profile" or "mixed"; and the same as a sentence.
const char *project_weighting_name(ProjectWeighting weighting);
const char *project_weighting_sentence(ProjectWeighting weighting);
// "Reasons" and so on.
const char *project_grouping_title(ProjectGrouping grouping);
// "3 calls in a loop", "2 calls, run 500 times in all".
char *project_describe_cost(const ProjectPlace *place);
// "120 calls survive in 3 files. 14 more are set apart: …"
char *project_describe_totals(const ProjectHotspots *hotspots);
// "On exception paths" and so on.
const char *project_category_title(ProjectCategory category);
