// Whether LLVM's own pass gives the result on screen; a click shows the difference.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_CROSS_CHECK (ui_cross_check_get_type())
G_DECLARE_FINAL_TYPE(UiCrossCheck, ui_cross_check, UI, CROSS_CHECK, AdwBin)

GtkWidget *ui_cross_check_new(UiSession *session);
// Shows the mark alone, with the words in a tooltip.
void ui_cross_check_set_compact(UiCrossCheck *self, bool compact);
