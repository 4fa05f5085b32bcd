// A dialog for clang's flags, the preparing pipeline and the passes.
#pragma once

#include "ui/model/load-request.h"

#include <adwaita.h>

#define UI_TYPE_OPTIONS_DIALOG (ui_options_dialog_get_type())
G_DECLARE_FINAL_TYPE(UiOptionsDialog, ui_options_dialog, UI, OPTIONS_DIALOG, AdwWindow)

// Called with the changed load request and the dialog's parent.
typedef void (*UiOptionsApply)(const UiLoadRequest *request, gpointer parent);

GtkWindow *ui_options_dialog_new(GtkWindow *parent, const UiLoadRequest *request, UiOptionsApply on_apply);
