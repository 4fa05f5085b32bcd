// A popover with every pointer's states at the top and bottom of one block, in both walks.
#pragma once

#include "ui/model/session.h"

#include <gtk/gtk.h>

// The states are those known at the view's position.
GtkWidget *ui_state_table_new(UiSession *session, IrBlockId block);
