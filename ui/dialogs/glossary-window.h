// The glossary, in a window of its own with a search.
#pragma once

#include <gtk/gtk.h>

GtkWindow *ui_glossary_window_new(GtkWindow *parent);
