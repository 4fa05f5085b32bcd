// Progress and Cancel, for work that lasts long enough to notice.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_ACTIVITY (ui_activity_get_type())
G_DECLARE_FINAL_TYPE(UiActivity, ui_activity, UI, ACTIVITY, AdwBin)

GtkWidget *ui_activity_new(UiSession *session);
