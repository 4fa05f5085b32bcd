// A check box for each part of a page that can be left out. Emits "changed".
#pragma once

#include "core/export/figure/page.h"

#include <gtk/gtk.h>

#define UI_TYPE_PART_CHOOSER (ui_part_chooser_get_type())
G_DECLARE_FINAL_TYPE(UiPartChooser, ui_part_chooser, UI, PART_CHOOSER, GtkGrid)

// Offers only the parts that this kind of page has.
void ui_part_chooser_set(UiPartChooser *self, ExportPageKind kind, ExportParts hidden);
ExportParts ui_part_chooser_get_hidden(UiPartChooser *self);
