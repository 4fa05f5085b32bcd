// The bars above the graph: a load's notices, or why it failed.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_NOTICES (ui_notices_get_type())
G_DECLARE_FINAL_TYPE(UiNotices, ui_notices, UI, NOTICES, AdwBin)

GtkWidget *ui_notices_new(UiSession *session);
// Says that the file has changed on disk under unsaved edits, or stops saying so.
void ui_notices_set_conflict(UiNotices *self, bool conflict);
