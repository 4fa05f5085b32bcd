// The ARC calls of the function on screen, and the choice of the pointer whose states the graph shows.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_CALL_LIST (ui_call_list_get_type())
G_DECLARE_FINAL_TYPE(UiCallList, ui_call_list, UI, CALL_LIST, AdwBin)

GtkWidget *ui_call_list_new(UiSession *session);
