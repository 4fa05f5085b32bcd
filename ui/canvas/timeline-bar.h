// The stages of the run as chips, with the controls that step through it and the caption of the step.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_TIMELINE_BAR (ui_timeline_bar_get_type())
G_DECLARE_FINAL_TYPE(UiTimelineBar, ui_timeline_bar, UI, TIMELINE_BAR, AdwBin)

GtkWidget *ui_timeline_bar_new(UiSession *session);
// Puts a widget at the end of the row of chips.
void ui_timeline_bar_set_end(UiTimelineBar *self, GtkWidget *widget);
