// A full-screen window that steps through slides. The window beneath it is left as it was.
#pragma once

#include "ui/slides/figure.h"

#include <adwaita.h>

#define UI_TYPE_PRESENTER (ui_presenter_get_type())
G_DECLARE_FINAL_TYPE(UiPresenter, ui_presenter, UI, PRESENTER, AdwWindow)

// With two screens, the slides go to the one that `parent` is not on, and the speaker's view opens on the other.
void ui_present(GtkWindow *parent, UiFigure *figure, guint first);
