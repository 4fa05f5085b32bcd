// Progress and Cancel, for work that lasts long enough to notice.
#include "ui/window/activity.h"

#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

enum { TICK_MS = 100, QUIET_TICKS = 3 };

struct _UiActivity {
    AdwBin parent;
    UiSession *session;
    GtkLabel *label;
    GtkProgressBar *progress;
    guint timer;
    guint ticks;
};

G_DEFINE_FINAL_TYPE(UiActivity, ui_activity, ADW_TYPE_BIN)

static gboolean tick(gpointer data)
{
    UiActivity *self = data;
    double fraction;
    gtk_label_set_text(self->label, ui_session_get_activity(self->session, &fraction));
    if (fraction < 0)
        gtk_progress_bar_pulse(self->progress);
    else
        gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_widget_set_visible(GTK_WIDGET(self), ++self->ticks >= QUIET_TICKS);
    return G_SOURCE_CONTINUE;
}

static void on_activity_changed(UiActivity *self)
{
    if (!ui_session_is_busy(self->session)) {
        g_clear_handle_id(&self->timer, g_source_remove);
        gtk_widget_hide(GTK_WIDGET(self));
    } else if (!self->timer) {
        self->ticks = 0;
        self->timer = g_timeout_add(TICK_MS, tick, self);
    }
}

static void ui_activity_dispose(GObject *object)
{
    g_clear_handle_id(&UI_ACTIVITY(object)->timer, g_source_remove);
    G_OBJECT_CLASS(ui_activity_parent_class)->dispose(object);
}

static void ui_activity_class_init(UiActivityClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_activity_dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("window/activity.ui"));
    gtk_widget_class_bind_template_child(widget, UiActivity, label);
    gtk_widget_class_bind_template_child(widget, UiActivity, progress);
}

static void ui_activity_init(UiActivity *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ui_activity_new(UiSession *session)
{
    UiActivity *self = g_object_new(UI_TYPE_ACTIVITY, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::busy", on_activity_changed, self);
    on_activity_changed(self);
    return GTK_WIDGET(self);
}
