// The least that a libadwaita program can be: what starting arcscope is measured against.
#include <adwaita.h>

static void on_activate(GtkApplication *application)
{
    gtk_window_present(g_object_new(ADW_TYPE_APPLICATION_WINDOW, "application", application, "content",
                                    adw_header_bar_new(), "default-width", 1400, "default-height", 860, NULL));
}

int main(void)
{
    g_autoptr(AdwApplication) application = adw_application_new("org.arcscope.Empty", G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}
