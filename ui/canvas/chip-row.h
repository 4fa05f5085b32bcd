// A line of chips that shows only whole ones. Arrows at its ends lead to those that do not fit.
#pragma once

#include <gtk/gtk.h>

#define UI_TYPE_CHIP_ROW (ui_chip_row_get_type())
G_DECLARE_FINAL_TYPE(UiChipRow, ui_chip_row, UI, CHIP_ROW, GtkWidget)

// In the order in which they stand.
typedef enum { UI_CHIPS_EARLIER_PASSES, UI_CHIPS_STAGES, UI_CHIPS_LATER_PASSES } UiChipGroup;

void ui_chip_row_append(UiChipRow *self, UiChipGroup group, GtkWidget *chip);
void ui_chip_row_clear(UiChipRow *self, UiChipGroup group);
// Keeps it in view, until another is revealed or an arrow is clicked.
void ui_chip_row_reveal(UiChipRow *self, GtkWidget *chip);
