// One walk's state machine beside the graph. It follows the walk while the user steps.
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define UI_TYPE_MACHINE_PANE (ui_machine_pane_get_type())
G_DECLARE_FINAL_TYPE(UiMachinePane, ui_machine_pane, UI, MACHINE_PANE, AdwBin)

// Hidden at first.
UiMachinePane *ui_machine_pane_new(UiSession *session);
// Shows the pane with that lit, until the view changes.
void ui_machine_pane_open(UiMachinePane *self, const GraphMachineMark *mark);
