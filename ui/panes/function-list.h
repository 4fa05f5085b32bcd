// The document's functions, to search, sort, filter and choose from.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_FUNCTION_LIST (ui_function_list_get_type())
G_DECLARE_FINAL_TYPE(UiFunctionList, ui_function_list, UI, FUNCTION_LIST, AdwBin)

GtkWidget *ui_function_list_new(UiSession *session);
void ui_function_list_start_search(UiFunctionList *self);
