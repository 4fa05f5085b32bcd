// What is remembered from one run to the next.
#pragma once

#include <gio/gio.h>

#define UI_APPLICATION_ID "org.arcscope.Arcscope"

GSettings *ui_settings_new(void);
// Puts a file first in "recent-files".
void ui_settings_add_recent(GSettings *settings, const char *path);
// $ARCSCOPE_CLANG if that is set, and otherwise the setting.
char *ui_settings_dup_clang(void);
