// The audience's window, and the keys that work in it and in the speaker's.
#include "ui/slides/presenter.h"

#include "ui/slides/slide-view.h"
#include "ui/slides/speaker-view.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

enum { MAX_TYPED = 99999 };

struct _UiPresenter {
    AdwWindow parent;
    UiFigure *figure;
    guint current;
    bool blank;
    guint typed;            // the number of a slide to jump to, or 0
    gint64 started;         // monotonic time
    UiSpeakerView *speaker; // or NULL

    UiSlideView *slide;
    GtkLabel *status;
};

G_DEFINE_FINAL_TYPE(UiPresenter, ui_presenter, ADW_TYPE_WINDOW)

static void update(UiPresenter *self)
{
    const ExportFigure *figure = ui_figure_request(self->figure);
    if (!figure)
        return;
    guint count = export_figure_n_pages(figure);
    self->current = MIN(self->current, count - 1);
    ui_slide_view_show(self->slide, self->blank ? NULL : self->figure, self->current);
    g_autofree char *place = g_strdup_printf(_("Slide %u of %u"), self->current + 1, count);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place, -1);
    g_autofree char *jump = self->typed ? g_strdup_printf(_("Enter goes to slide %u"), self->typed) : NULL;
    ui_label_show(self->status, self->speaker ? NULL : jump);
    if (self->speaker)
        ui_speaker_view_show(self->speaker, self->figure, self->current,
                             jump          ? jump
                             : self->blank ? _("The screen is blank")
                                           : NULL);
}

static void go_to(UiPresenter *self, guint slide)
{
    self->current = slide;
    self->blank = false;
    self->typed = 0;
    update(self);
}

// From a blank screen, it only brings the slide back.
static void turn_by(UiPresenter *self, int count)
{
    if (ui_figure_request(self->figure))
        go_to(self, self->blank ? self->current : (guint)MAX((int)self->current + count, 0));
}

static void toggle_speaker_view(UiPresenter *self, GdkMonitor *monitor);

// Digits, and the keys that mean something else once there are any.
static bool type_number(UiPresenter *self, guint key)
{
    int digit = g_unichar_digit_value(gdk_keyval_to_unicode(key));
    if (digit >= 0)
        self->typed = MIN(self->typed * 10 + digit, MAX_TYPED);
    else if (self->typed && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
        go_to(self, self->typed - 1);
    else if (self->typed && (key == GDK_KEY_BackSpace || key == GDK_KEY_Escape))
        self->typed = key == GDK_KEY_BackSpace ? self->typed / 10 : 0;
    else
        return false;
    update(self);
    return true;
}

static gboolean on_key_pressed(UiPresenter *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers)
{
    if (key != GDK_KEY_F5 && modifiers & (UI_PRIMARY_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    if (type_number(self, key))
        return GDK_EVENT_STOP;
    switch (gdk_keyval_to_lower(key)) {
    case GDK_KEY_space:
        turn_by(self, modifiers & GDK_SHIFT_MASK ? -1 : 1);
        break;
    case GDK_KEY_Right:
    case GDK_KEY_Down:
    case GDK_KEY_Page_Down:
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_n:
        turn_by(self, 1);
        break;
    case GDK_KEY_Left:
    case GDK_KEY_Up:
    case GDK_KEY_Page_Up:
    case GDK_KEY_BackSpace:
    case GDK_KEY_p:
        turn_by(self, -1);
        break;
    case GDK_KEY_Home:
    case GDK_KEY_End:
        go_to(self, key == GDK_KEY_Home ? 0 : G_MAXUINT);
        break;
    case GDK_KEY_b:
    case GDK_KEY_period: // what a clicker's blank button sends
        self->blank = !self->blank;
        update(self);
        break;
    case GDK_KEY_s:
        toggle_speaker_view(self, NULL);
        break;
    case GDK_KEY_Escape:
    case GDK_KEY_F5:
        gtk_window_close(GTK_WINDOW(self));
        break;
    default:
        return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static void on_released(UiPresenter *self, int presses G_GNUC_UNUSED, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                        GtkGestureSingle *gesture)
{
    turn_by(self, gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY ? 1 : -1);
}

static void listen_to(UiPresenter *self, GtkWidget *window, GtkWidget *slides)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    UI_CONNECT(keys, "key-pressed", on_key_pressed, self);
    gtk_widget_add_controller(window, keys);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    UI_CONNECT(click, "released", on_released, self);
    gtk_widget_add_controller(slides, GTK_EVENT_CONTROLLER(click));
}

static void forget_speaker_view(UiPresenter *self)
{
    self->speaker = NULL;
}

// Without a monitor of its own, it is a window above the slides.
static void toggle_speaker_view(UiPresenter *self, GdkMonitor *monitor)
{
    if (self->speaker) {
        gtk_window_destroy(GTK_WINDOW(self->speaker));
        return;
    }
    self->speaker = ui_speaker_view_new(self->started);
    GtkWindow *window = GTK_WINDOW(self->speaker);
    listen_to(self, GTK_WIDGET(window), ui_speaker_view_get_slide(self->speaker));
    UI_CONNECT(window, "unrealize", forget_speaker_view, self);
    if (monitor)
        gtk_window_fullscreen_on_monitor(window, monitor);
    else
        gtk_window_set_transient_for(window, GTK_WINDOW(self));
    // In the presenter's group, which is modal, it would get no events.
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, window);
    update(self);
    gtk_window_present(window);
}

static void ui_presenter_unmap(GtkWidget *widget)
{
    UiPresenter *self = UI_PRESENTER(widget);
    if (self->speaker)
        gtk_window_destroy(GTK_WINDOW(self->speaker));
    GTK_WIDGET_CLASS(ui_presenter_parent_class)->unmap(widget);
}

static void ui_presenter_finalize(GObject *object)
{
    g_object_unref(UI_PRESENTER(object)->figure);
    G_OBJECT_CLASS(ui_presenter_parent_class)->finalize(object);
}

static void ui_presenter_class_init(UiPresenterClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ui_presenter_finalize;
    widget_class->unmap = ui_presenter_unmap;
    g_type_ensure(UI_TYPE_SLIDE_VIEW);
    ui_set_template(widget_class, UI_RESOURCE("slides/presenter.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, slide);
    gtk_widget_class_bind_template_child(widget_class, UiPresenter, status);
}

static void ui_presenter_init(UiPresenter *self)
{
    self->started = g_get_monotonic_time();
    gtk_widget_init_template(GTK_WIDGET(self));
    listen_to(self, GTK_WIDGET(self), GTK_WIDGET(self->slide));
}

// A window that has only just been shown may be on no monitor yet.
static GdkMonitor *monitor_of(GtkWindow *window)
{
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(window));
    GdkMonitor *monitor = gdk_display_get_monitor_at_surface(display, gtk_native_get_surface(GTK_NATIVE(window)));
    return monitor ? g_object_ref(monitor) : g_list_model_get_item(gdk_display_get_monitors(display), 0);
}

// NULL unless there is one that does not mirror `own`.
static GdkMonitor *other_monitor(GdkMonitor *own)
{
    GListModel *monitors = gdk_display_get_monitors(gdk_monitor_get_display(own));
    GdkRectangle own_area;
    gdk_monitor_get_geometry(own, &own_area);
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle area;
        gdk_monitor_get_geometry(monitor, &area);
        if (!gdk_rectangle_intersect(&area, &own_area, NULL))
            return g_steal_pointer(&monitor);
    }
    return NULL;
}

void ui_present(GtkWindow *parent, UiFigure *figure, guint first)
{
    UiPresenter *self = g_object_new(UI_TYPE_PRESENTER, "transient-for", parent, NULL);
    self->figure = g_object_ref(figure);
    self->current = first;
    g_autoptr(GdkMonitor) own = monitor_of(parent);
    g_autoptr(GdkMonitor) other = other_monitor(own);
    GdkRectangle screen;
    gdk_monitor_get_geometry(other ? other : own, &screen);
    gtk_window_set_default_size(GTK_WINDOW(self), screen.width, screen.height);
    gtk_window_fullscreen_on_monitor(GTK_WINDOW(self), other ? other : own);
    UI_CONNECT(figure, "ready", update, self);
    update(self);
    gtk_window_present(GTK_WINDOW(self));
    if (other)
        toggle_speaker_view(self, own);
}
