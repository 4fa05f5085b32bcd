// The Objective-C source, linked both ways with the graph.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_SOURCE_PANE (ui_source_pane_get_type())
G_DECLARE_FINAL_TYPE(UiSourcePane, ui_source_pane, UI, SOURCE_PANE, AdwBin)

GtkWidget *ui_source_pane_new(UiSession *session);
