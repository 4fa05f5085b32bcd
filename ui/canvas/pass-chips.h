// Chips for the compiler's other passes that changed the function's ARC calls, each with its diff.
#pragma once

#include "ui/model/session.h"

#include <gtk/gtk.h>

// Keeps `earlier` filled with the passes before objc-arc, and `later` with those after it. An empty box is hidden.
void ui_pass_chips_follow(UiSession *session, GtkBox *earlier, GtkBox *later);
