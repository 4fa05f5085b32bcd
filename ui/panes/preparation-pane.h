// What the preparing pipeline did to the function on screen.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_PREPARATION_PANE (ui_preparation_pane_get_type())
G_DECLARE_FINAL_TYPE(UiPreparationPane, ui_preparation_pane, UI, PREPARATION_PANE, AdwBin)

GtkWidget *ui_preparation_pane_new(UiSession *session);
