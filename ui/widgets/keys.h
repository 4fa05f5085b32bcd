// Keys that activate a widget's actions.
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *trigger; // as gtk_shortcut_trigger_parse_string() reads it
    const char *action;  // with its target, if any: "canvas.pan((0, 1))"
} UiKey;

// With GTK_SHORTCUT_SCOPE_GLOBAL they work throughout the window, unless the widget with the focus takes the key.
// The widget owns the controller.
GtkEventController *ui_keys_add(GtkWidget *widget, GtkShortcutScope scope, const UiKey *keys, guint n_keys);
