// Preloaded into a GTK program, ends it once it has painted a widget of the type that FIRST_FRAME_OF names.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include <dlfcn.h>
#include <gtk/gtk.h>
#include <stdbool.h>
#include <unistd.h>

static bool shows(GtkWidget *widget, const char *type)
{
    if (!gtk_widget_get_mapped(widget))
        return false;
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), type))
        return gtk_widget_get_height(widget) > 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (shows(child, type))
            return true;
    }
    return false;
}

static gboolean after_paint(GSignalInvocationHint *hint G_GNUC_UNUSED, guint n_values G_GNUC_UNUSED,
                            const GValue *values G_GNUC_UNUSED, gpointer application)
{
    GtkWidget *window = GTK_WIDGET(gtk_application_get_active_window(application));
    if (window && shows(window, g_getenv("FIRST_FRAME_OF"))) {
        gdk_display_sync(gtk_widget_get_display(window));
        _exit(0);
    }
    return TRUE;
}

__attribute__((visibility("default"))) int g_application_run(GApplication *application, int argc, char **argv)
{
    g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
    g_signal_add_emission_hook(g_signal_lookup("after-paint", GDK_TYPE_FRAME_CLOCK), 0, after_paint, application, NULL);
    int (*run)(GApplication *, int, char **) = dlsym(RTLD_NEXT, "g_application_run");
    return run(application, argc, argv);
}
