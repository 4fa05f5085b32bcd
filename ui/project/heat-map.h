// A source file whose lines are coloured by the weight of their surviving calls.
#pragma once

#include "core/project/hotspots.h"

#include <adwaita.h>

#define UI_TYPE_HEAT_MAP (ui_heat_map_get_type())
G_DECLARE_FINAL_TYPE(UiHeatMap, ui_heat_map, UI, HEAT_MAP, AdwBin)

// The signal "line-chosen" (pointer) gives the ProjectPlace of a line that the user has clicked.

// Shows the file of `place`, with the heat of `places`, and marks its line. NULL shows nothing.
void ui_heat_map_show(UiHeatMap *self, ProjectHotspots *hotspots, const GPtrArray *places, const ProjectPlace *place);
// Shows a message instead, such as a compiler's.
void ui_heat_map_show_text(UiHeatMap *self, const char *text);
