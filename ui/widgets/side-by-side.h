// Two columns of text that scroll together, line against line.
#pragma once

#include "core/explain/diff.h"

#include <adwaita.h>

#define UI_TYPE_COLUMNS (ui_columns_get_type())
G_DECLARE_FINAL_TYPE(UiColumns, ui_columns, UI, COLUMNS, AdwBin)

// The signal "row-chosen" (guint) tells of the row that the user has put the cursor on.

typedef struct {
    ExplainDiffKind kind;
    char *sides[2]; // NULL where a side has no line
} UiColumnsRow;

// An empty array of UiColumnsRow that frees their text.
GArray *ui_columns_rows_new(void);
void ui_columns_set_rows(UiColumns *self, const GArray *rows);

void ui_columns_unmark(UiColumns *self);
// A strong mark is for the selection, and a weak one for what belongs with it.
void ui_columns_mark(UiColumns *self, guint row, bool strong);
void ui_columns_scroll_to(UiColumns *self, guint row);
