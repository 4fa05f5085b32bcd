// The two places where source edits show: the inspector's list of them, and the bar above a previewed graph.
#pragma once

#include "ui/project/edits.h"

#include <gtk/gtk.h>

GtkWidget *ui_edit_list_new(UiEdits *edits);
GtkWidget *ui_edit_bar_new(UiEdits *edits);
