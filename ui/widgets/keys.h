// Keys that activate a widget's actions.
#pragma once

#include <gtk/gtk.h>

// Shortcuts are written with Control throughout, and macOS has Command in its place.
#ifdef __APPLE__
#define UI_PRIMARY_MASK GDK_META_MASK
#else
#define UI_PRIMARY_MASK GDK_CONTROL_MASK
#endif

// A trigger or a builder's XML, with this platform's key for each "<Control>" and "Ctrl+".
char *ui_keys_for_platform(const char *text);
// The same for the text of a resource.
char *ui_keys_read_resource(const char *path);
// In place of gtk_widget_class_set_template_from_resource().
void ui_set_template(GtkWidgetClass *class, const char *path);

typedef struct {
    const char *trigger; // as gtk_shortcut_trigger_parse_string() reads it
    const char *action;  // with its target, if any: "canvas.pan((0, 1))"
} UiKey;

// With GTK_SHORTCUT_SCOPE_GLOBAL they work throughout the window, unless the widget with the focus takes the key.
// The widget owns the controller.
GtkEventController *ui_keys_add(GtkWidget *widget, GtkShortcutScope scope, const UiKey *keys, guint n_keys);
