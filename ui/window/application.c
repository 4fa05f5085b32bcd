// The application: keys and style, which all of its windows share.
#include "ui/window/application.h"

#include "ui/model/settings.h"
#include "ui/widgets/keys.h"

// shortcuts.ui shows these to the user.
static const struct {
    const char *action;
    const char *keys;
} accelerators[] = {
    {"win.open", "<Control>o"},
    {"win.save", "<Control>s"},
    {"win.save-as", "<Control><Shift>s"},
    {"win.reload", "<Control>r"},
    {"win.options", "<Control>comma"},
    {"win.close", "<Control>w"},
    {"window.close", "<Control>q"},
    {"win.mode::before", "<Control>1"},
    {"win.mode::after", "<Control>2"},
    {"win.mode::diff", "<Control>3"},
    {"win.exact", "<Control>i"},
    {"win.search-functions", "<Control>k"},
    {"win.back", "<Alt>Left"},
    {"win.forward", "<Alt>Right"},
    {"win.step-call(-1)", "<Alt>Up"},
    {"win.step-call(1)", "<Alt>Down"},
    {"win.pane::diff", "<Alt>1"},
    {"win.pane::source", "<Alt>2"},
    {"win.pane::edit", "<Alt>3"},
    {"win.pane::preparation", "<Alt>4"},
    {"win.sidebar", "F9"},
    {"win.glossary", "F1"},
    {"win.shortcuts", "<Control>question"},
};

static void follow_style(GAction *action)
{
    g_autoptr(GVariant) state = g_action_get_state(action);
    const char *style = g_variant_get_string(state, NULL);
    AdwColorScheme scheme = g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                            : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                          : ADW_COLOR_SCHEME_DEFAULT;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

// A theme reads its folders at the first look-up, which any thread may make.
static gpointer read_icon_theme(gpointer icons)
{
    gtk_icon_theme_has_icon(icons, UI_APPLICATION_ID);
    g_object_unref(icons);
    return NULL;
}

static void on_startup(GtkApplication *application)
{
    GtkIconTheme *icons = gtk_icon_theme_get_for_display(gdk_display_get_default());
    g_thread_unref(g_thread_new("icon theme", read_icon_theme, g_object_ref(icons)));
    for (guint i = 0; i < G_N_ELEMENTS(accelerators); i++) {
        g_autofree char *keys = ui_keys_for_platform(accelerators[i].keys);
        gtk_application_set_accels_for_action(application, accelerators[i].action, (const char *[]){keys, NULL});
    }
    g_autoptr(GSettings) settings = ui_settings_new();
    g_autoptr(GAction) style = g_settings_create_action(settings, "style");
    g_action_map_add_action(G_ACTION_MAP(application), style);
    g_signal_connect(style, "notify::state", G_CALLBACK(follow_style), NULL);
    follow_style(style);
}

GtkApplication *ui_application_new(void)
{
    g_set_application_name("arcscope");
    AdwApplication *application = adw_application_new(UI_APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    return GTK_APPLICATION(application);
}
