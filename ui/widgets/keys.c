// Turns a table of keys into a shortcut controller.
#include "ui/widgets/keys.h"

GtkEventController *ui_keys_add(GtkWidget *widget, GtkShortcutScope scope, const UiKey *keys, guint n_keys)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller), scope);
    for (guint i = 0; i < n_keys; i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        if (!g_action_parse_detailed_name(keys[i].action, &name, &target, NULL))
            g_assert_not_reached();
        GtkShortcut *shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].trigger), gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
    gtk_widget_add_controller(widget, controller);
    return controller;
}
