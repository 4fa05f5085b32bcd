// The page that shows while nothing is open: recent files and the examples.
#pragma once

#include <adwaita.h>

#define UI_TYPE_WELCOME (ui_welcome_get_type())
G_DECLARE_FINAL_TYPE(UiWelcome, ui_welcome, UI, WELCOME, AdwBin)

GtkWidget *ui_welcome_new(GSettings *settings);
