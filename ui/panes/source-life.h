// The selected value's life in a view of the source: each line's events in the gutter, and a highlight under the
// value's name.
#pragma once

#include "ui/model/session.h"

#include <gtksourceview/gtksource.h>

// Follows the session for as long as the view lasts.
void ui_source_life_attach(GtkSourceView *view, UiSession *session);
