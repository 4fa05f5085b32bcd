// A full-screen window that steps through pages. The window beneath it is left as it was.
#pragma once

#include "core/export/figure/page.h"

#include <adwaita.h>

#define UI_TYPE_PRESENTER (ui_presenter_get_type())
G_DECLARE_FINAL_TYPE(UiPresenter, ui_presenter, UI, PRESENTER, AdwWindow)

typedef enum {
    UI_PRESENT_PAGES,
    UI_PRESENT_STORIES, // each page stands for the story of its selection
} UiPresentation;

// Keeps a reference to `pages`, which came from export_pages_new() and is not empty.
void ui_present(GtkWindow *parent, GArray *pages, UiPresentation presentation);
