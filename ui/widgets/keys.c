// Spells shortcuts for the platform, and turns a table of them into a controller.
#include "ui/widgets/keys.h"

char *ui_keys_for_platform(const char *text)
{
    GString *spelled = g_string_new(text);
#ifdef __APPLE__
    g_string_replace(spelled, "<Control>", "<Meta>", 0);
    g_string_replace(spelled, "&lt;Control&gt;", "&lt;Meta&gt;", 0);
    g_string_replace(spelled, "Ctrl+", "Cmd+", 0);
#endif
    return g_string_free(spelled, FALSE);
}

char *ui_keys_read_resource(const char *path)
{
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return ui_keys_for_platform(g_bytes_get_data(text, NULL));
}

void ui_set_template(GtkWidgetClass *class, const char *path)
{
    char *text = ui_keys_read_resource(path);
    g_autoptr(GBytes) template = g_bytes_new_take(text, strlen(text));
    gtk_widget_class_set_template(class, template);
}

GtkEventController *ui_keys_add(GtkWidget *widget, GtkShortcutScope scope, const UiKey *keys, guint n_keys)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller), scope);
    for (guint i = 0; i < n_keys; i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        if (!g_action_parse_detailed_name(keys[i].action, &name, &target, NULL))
            g_assert_not_reached();
        g_autofree char *trigger = ui_keys_for_platform(keys[i].trigger);
        GtkShortcut *shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
    gtk_widget_add_controller(widget, controller);
    return controller;
}
