// What the source pane and the editor share: highlighted text in the window's theme, and one marked line.
#pragma once

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

// `language` is a GtkSourceView id, and `mark` the translucent colour of the marked line.
void ui_code_view_set_up(GtkSourceView *view, const char *language, const char *mark);
void ui_code_view_set_language(GtkSourceView *view, const char *language);
// Lines count from 1, and 0 marks none.
void ui_code_view_mark(GtkSourceView *view, guint line);
// Also puts the cursor there.
void ui_code_view_scroll_to(GtkSourceView *view, guint line);
// A click or Enter. A text view claims every click for its own gestures, so its events have to be watched.
bool ui_chooses_line(GdkEvent *event);

// A file's bytes as UTF-8. Those that are not are taken for Latin-1, which loses nothing; `is_latin1` may be NULL.
char *ui_decode_text(GBytes *bytes, bool *is_latin1);
