// The function's exact IR before and after, side by side, following the selection.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_DIFF_PANE (ui_diff_pane_get_type())
G_DECLARE_FINAL_TYPE(UiDiffPane, ui_diff_pane, UI, DIFF_PANE, AdwBin)

GtkWidget *ui_diff_pane_new(UiSession *session);
