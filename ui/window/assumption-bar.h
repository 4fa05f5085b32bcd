// The active what-ifs, each with a button that undoes it.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_ASSUMPTION_BAR (ui_assumption_bar_get_type())
G_DECLARE_FINAL_TYPE(UiAssumptionBar, ui_assumption_bar, UI, ASSUMPTION_BAR, AdwBin)

GtkWidget *ui_assumption_bar_new(UiSession *session);
