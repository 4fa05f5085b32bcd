// What became of the selected call, why, and what would change it.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_INSPECTOR (ui_inspector_get_type())
G_DECLARE_FINAL_TYPE(UiInspector, ui_inspector, UI, INSPECTOR, AdwBin)

// `edits` becomes its section on source edits.
GtkWidget *ui_inspector_new(UiSession *session, GtkWidget *edits);
