// The choices of `arcscope export`, with a preview.
#pragma once

#include "core/export/figure/page.h"
#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_EXPORT_DIALOG (ui_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(UiExportDialog, ui_export_dialog, UI, EXPORT_DIALOG, AdwWindow)

typedef enum {
    UI_EXPORT_FIGURE,   // one page, whose view is where the choices start
    UI_EXPORT_SLIDES,   // each page keeps its view
    UI_EXPORT_MACHINES, // the state machines, lit at the one page's step
} UiExportKind;

// Keeps a reference to `pages`, which came from export_pages_new(). `name` is proposed for the file, without its
// extension. The session is told of success.
void ui_export_dialog_show(GtkWindow *parent, UiSession *session, GArray *pages, UiExportKind kind, const char *name);
