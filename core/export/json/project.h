// The documents of `hotspots` and `suggest`.
#pragma once

#include "core/project/baseline.h"
#include "core/suggest/suggest.h"

// `changes` is NULL without a baseline.
char *export_json_hotspots(const ProjectHotspots *hotspots, const ProjectChanges *changes);
char *export_sarif(const ProjectHotspots *hotspots, const ProjectChanges *changes);
char *export_json_suggestions(const char *file, const Suggestions *suggestions);
