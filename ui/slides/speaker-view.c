// Fills the speaker's window, and keeps its clock going.
#include "ui/slides/speaker-view.h"

#include "ui/slides/slide-view.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

enum { TICK_MS = 250 };

struct _UiSpeakerView {
    AdwWindow parent;
    gint64 started;
    guint timer;

    UiSlideView *slide;
    UiSlideView *next;
    GtkLabel *next_heading;
    GtkLabel *place;
    GtkLabel *status;
    GtkLabel *notes;
    GtkLabel *elapsed;
    GtkLabel *clock;
};

G_DEFINE_FINAL_TYPE(UiSpeakerView, ui_speaker_view, ADW_TYPE_WINDOW)

static gboolean tick(gpointer data)
{
    UiSpeakerView *self = data;
    int seconds = (int)((g_get_monotonic_time() - self->started) / G_USEC_PER_SEC);
    g_autofree char *elapsed = g_strdup_printf("%d:%02d", seconds / 60, seconds % 60);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *clock = g_date_time_format(now, _("Time %R"));
    gtk_label_set_text(self->elapsed, elapsed);
    gtk_label_set_text(self->clock, clock);
    return G_SOURCE_CONTINUE;
}

UiSpeakerView *ui_speaker_view_new(gint64 started)
{
    UiSpeakerView *self = g_object_new(UI_TYPE_SPEAKER_VIEW, NULL);
    self->started = started;
    self->timer = g_timeout_add(TICK_MS, tick, self);
    tick(self);
    return self;
}

void ui_speaker_view_show(UiSpeakerView *self, UiFigure *figure, guint slide, const char *status)
{
    guint count = export_figure_n_pages(ui_figure_request(figure));
    bool last = slide + 1 == count;
    ui_slide_view_show(self->slide, figure, slide);
    ui_slide_view_show(self->next, last ? NULL : figure, slide + 1);
    gtk_label_set_text(self->next_heading, last ? _("This is the last slide") : _("Next"));
    g_autofree char *place = g_strdup_printf(_("Slide %u of %u"), slide + 1, count);
    gtk_label_set_text(self->place, place);
    gtk_label_set_text(self->status, status ? status : "");
    const char *notes = ui_figure_get_page(figure, slide)->speaker_notes;
    gtk_label_set_text(self->notes, notes ? notes : _("No speaker notes"));
    ui_set_css_class(GTK_WIDGET(self->notes), "dim-label", !notes);
}

GtkWidget *ui_speaker_view_get_slide(UiSpeakerView *self)
{
    return GTK_WIDGET(self->slide);
}

static void ui_speaker_view_dispose(GObject *object)
{
    g_clear_handle_id(&UI_SPEAKER_VIEW(object)->timer, g_source_remove);
    G_OBJECT_CLASS(ui_speaker_view_parent_class)->dispose(object);
}

static void ui_speaker_view_class_init(UiSpeakerViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_speaker_view_dispose;
    g_type_ensure(UI_TYPE_SLIDE_VIEW);
    ui_set_template(widget_class, UI_RESOURCE("slides/speaker-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, slide);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, next);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, next_heading);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, place);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, status);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, notes);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, elapsed);
    gtk_widget_class_bind_template_child(widget_class, UiSpeakerView, clock);
}

static void ui_speaker_view_init(UiSpeakerView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
