// Small pieces from which the panes build their rows.
#pragma once

#include "core/explain/module.h"
#include "ui/model/session.h"

#include <adwaita.h>

#define UI_RESOURCE(name) "/org/arcscope/Arcscope/" name

// Calls `handler(object, ...)` for a signal, for as long as `object` lives.
#define UI_CONNECT(session, signal, handler, object) \
    g_signal_connect_object(session, signal, G_CALLBACK(handler), object, G_CONNECT_SWAPPED)

// Plain text that wraps. `classes` are style classes separated by spaces, or NULL.
GtkWidget *ui_wrapping_label_new(const char *text, const char *classes);
// One line of a list's row, cut short where it does not fit. It costs nothing to measure.
GtkWidget *ui_inscription_new(const char *classes);
// A line over a dimmer note, which may be NULL.
GtkWidget *ui_two_line_new(const char *title, const char *classes, const char *note);
// For an entry that was made with a note.
void ui_two_line_set(GtkWidget *entry, const char *title, const char *note);
// Appends a row of up to three widgets, any of which may be NULL.
GtkWidget *ui_list_add(GtkListBox *list, GtkWidget *prefix, GtkWidget *body, GtkWidget *suffix);
// Moves the keyboard focus out of a widget whose children are about to go. The next three call it.
void ui_release_focus(GtkWidget *widget);
void ui_list_truncate(GtkListBox *list, guint count);
void ui_list_clear(GtkListBox *list);
void ui_box_clear(GtkBox *box);
// Sets the text, and hides the label when that is NULL or empty.
void ui_label_show(GtkLabel *label, const char *text);
// Brings a line, counted from 0, into sight.
void ui_scroll_to_line(GtkTextView *view, int line);
// For a tooltip that changes often: GTK's own setter asks the display server where the pointer is each time.
void ui_set_tooltip(GtkWidget *widget, const char *text);
// Calls `work(widget)` once the widget's next frame has been painted, unless the widget has gone by then.
typedef void (*UiDeferredFunc)(gpointer widget);
void ui_after_frame(gpointer widget, UiDeferredFunc work);
// Call before a menu opens. When it closes from a submenu, GTK leaves the focus on a hidden item, from where no key
// reaches the window. This gives the focus back to the widget that has it now.
void ui_return_focus(GtkPopover *popover);
// A menu's widgets are many, so this makes them when the button is first pressed.
void ui_set_menu(GtkMenuButton *button, GMenuModel *menu);
void ui_set_css_class(GtkWidget *widget, const char *name, bool wanted);
// What a screen reader calls it.
void ui_set_accessible_label(GtkWidget *widget, const char *name);

// "2 kept · 1 moved", or "No ARC calls".
char *ui_describe_fates(const guint fates[RESULT_N_FATES]);
// The same as in the graph.
const char *ui_fate_mark(ResultFate fate);
guint ui_count_calls(const guint fates[RESULT_N_FATES]);
// Call it after changing the text. GTK would otherwise measure lines that changed just before a frame while it paints
// them, and warn that the scrollbar has changed.
void ui_measure_lines(GtkTextView *view);
