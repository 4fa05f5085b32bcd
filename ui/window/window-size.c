// Adapts the window to its size. libadwaita 1.2 has no breakpoints, so the content's layout stands in for them.
#include "ui/window/window-private.h"

#include "ui/widgets/helpers.h"

// Below SMALL_WIDTH the sidebar starts hidden, and Open leaves its room to the title. Below NARROW_WIDTH the header
// drops what the menu also has, and there is room for only one side pane.
enum { SMALL_WIDTH = 1400, NARROW_WIDTH = 1200, LEAST_WIDTH = 780 };

static UiWidth classify(int width)
{
    return width < NARROW_WIDTH ? UI_WIDTH_NARROW : width < SMALL_WIDTH ? UI_WIDTH_SMALL : UI_WIDTH_FULL;
}

static void on_sidebar_toggled(UiWindow *self)
{
    bool shown = gtk_widget_get_visible(GTK_WIDGET(self->sidebar));
    bool narrow = self->width == UI_WIDTH_NARROW;
    gtk_widget_set_visible(gtk_paned_get_end_child(self->inspector_split), !(narrow && shown));
    if (!narrow && !self->adapting)
        g_settings_set_boolean(self->settings, "sidebar", shown);
}

static void reveal_inspector(gpointer window)
{
    UiWindow *self = window;
    if (self->width == UI_WIDTH_NARROW && ui_session_get_view(self->session)->selection != IR_NO_VALUE)
        gtk_widget_hide(GTK_WIDGET(self->sidebar));
}

// Whoever selects a call wants its answer, which the sidebar may be covering.
static void on_selection_changed(UiWindow *self)
{
    if (self->width == UI_WIDTH_NARROW)
        ui_after_frame(self, reveal_inspector);
}

static void on_adapted(gpointer window)
{
    UiWindow *self = window;
    self->can_adapt = !gtk_widget_has_css_class(window, "narrow");
    gtk_widget_queue_resize(adw_application_window_get_content(window));
}

static void adapt(gpointer window)
{
    UiWindow *self = window;
    bool narrow = self->width == UI_WIDTH_NARROW;
    if (narrow != gtk_widget_has_css_class(GTK_WIDGET(self), "narrow"))
        ui_window_panes_fit_inspector(self);
    g_autoptr(GVariant) chosen = g_settings_get_user_value(self->settings, "sidebar");
    self->adapting = true;
    gtk_widget_set_visible(GTK_WIDGET(self->sidebar),
                           !narrow && (chosen ? g_variant_get_boolean(chosen) : self->width == UI_WIDTH_FULL));
    on_sidebar_toggled(self);
    self->adapting = false;
    ui_set_css_class(GTK_WIDGET(self), "narrow", narrow);
    gtk_widget_set_visible(self->open_button, self->width == UI_WIDTH_FULL);
    gtk_widget_set_visible(self->present_button, !narrow);
    ui_cross_check_set_compact(self->cross_check, narrow);
    // The content has its new size only once the next frame has styled it.
    self->can_adapt = true;
    ui_after_frame(self, on_adapted);
}

// The window may be made narrower than its content now needs, since the content then adapts.
static void measure(GtkWidget *bin, GtkOrientation orientation, G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(bin), orientation, -1, minimum, natural, NULL, NULL);
    if (orientation == GTK_ORIENTATION_HORIZONTAL && UI_WINDOW(gtk_widget_get_root(bin))->can_adapt)
        *minimum = MIN(*minimum, LEAST_WIDTH);
}

static void allocate(GtkWidget *bin, int width, int height, int baseline)
{
    UiWindow *self = UI_WINDOW(gtk_widget_get_root(bin));
    GtkWidget *content = gtk_widget_get_first_child(bin);
    int needed = 0;
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);
    gtk_widget_allocate(content, MAX(width, needed), height, baseline, NULL);
    // Widgets must not be shown or hidden during an allocation.
    if (classify(width) != self->width)
        ui_after_frame(self, adapt);
    self->width = classify(width);
}

void ui_window_size_init(UiWindow *self)
{
    int width;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &(int){0});
    self->width = classify(width);
    gtk_widget_set_layout_manager(adw_application_window_get_content(ADW_APPLICATION_WINDOW(self)),
                                  gtk_custom_layout_new(NULL, measure, allocate));
    g_autoptr(GPropertyAction) sidebar = g_property_action_new("sidebar", self->sidebar, "visible");
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(sidebar));
    UI_CONNECT(self->sidebar, "notify::visible", on_sidebar_toggled, self);
    UI_CONNECT(self->session, "notify::selection", on_selection_changed, self);
    adapt(self);
}
