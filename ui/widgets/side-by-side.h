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
    bool is_fold;   // its text stands for lines that are left out
} UiSideBySideRow;

// An empty array of UiSideBySideRow that frees their text.
GArray *ui_side_by_side_rows_new(void);
void ui_side_by_side_set_titles(UiSideBySide *self, const char *before, const char *after);
// Puts a widget beside the second title.
void ui_side_by_side_set_end(UiSideBySide *self, GtkWidget *widget);
// The cursor stays on the row with the same number.
void ui_side_by_side_set_rows(UiSideBySide *self, const GArray *rows);

void ui_side_by_side_unmark(UiSideBySide *self);
typedef enum { UI_MARK_RELATED, UI_MARK_SELECTED, UI_MARK_CURRENT, UI_N_MARKS } UiMark;
void ui_side_by_side_mark(UiSideBySide *self, guint row, UiMark mark);
void ui_side_by_side_scroll_to(UiSideBySide *self, guint row);
