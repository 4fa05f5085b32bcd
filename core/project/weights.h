// How often each block of an optimized function is expected to run.
#pragma once

#include "core/project/file.h"

typedef struct {
    double weight; // its count in the profile, or else ten for each loop around it
    guint loop_depth;
    ProjectCategory category;
} ProjectWeight;

// By block of the result's `after`.
ProjectWeight *project_weigh_blocks(const Result *result);
