// Two columns of text that scroll together, line against line.
#pragma once

#include "core/result/diff.h"

#include <adwaita.h>

#define UI_TYPE_SIDE_BY_SIDE (ui_side_by_side_get_type())
G_DECLARE_FINAL_TYPE(UiSideBySide, ui_side_by_side, UI, SIDE_BY_SIDE, AdwBin)

// The signal "row-chosen" (guint) tells of the row that the user has put the cursor on.

typedef struct {
    ResultDiffKind kind;
    char *sides[2]; // NULL where a side has no line
} UiSideBySideRow;

// An empty array of UiSideBySideRow that frees their text.
GArray *ui_side_by_side_rows_new(void);
void ui_side_by_side_set_rows(UiSideBySide *self, const GArray *rows);

void ui_side_by_side_unmark(UiSideBySide *self);
// A strong mark is for the selection, and a weak one for what belongs with it.
void ui_side_by_side_mark(UiSideBySide *self, guint row, bool strong);
void ui_side_by_side_scroll_to(UiSideBySide *self, guint row);
