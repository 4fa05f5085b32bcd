// A slide, letterboxed.
#include "ui/slides/slide-view.h"

#include <math.h>

struct _UiSlideView {
    GtkWidget parent;
    UiFigure *wanted;
    guint wanted_slide;
    gulong ready_handler;
    UiFigure *shown; // is ready, or NULL
    guint shown_slide;
};

G_DEFINE_FINAL_TYPE(UiSlideView, ui_slide_view, GTK_TYPE_WIDGET)

static void show_wanted(UiSlideView *self)
{
    g_set_object(&self->shown, self->wanted);
    self->shown_slide = self->wanted_slide;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    const ExportFigure *figure = self->shown ? ui_figure_request(self->shown) : NULL;
    g_signal_emit_by_name(self, "shown", figure, self->shown_slide);
    if (!gtk_widget_get_focusable(GTK_WIDGET(self)))
        return;
    g_autofree char *summary = figure ? export_figure_summary(figure, self->shown_slide) : g_strdup("");
    g_autofree char *words = figure ? export_figure_words(figure, self->shown_slide) : g_strdup("");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words,
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, summary, -1);
}

void ui_slide_view_show(UiSlideView *self, UiFigure *figure, guint slide)
{
    if (figure == self->wanted && slide == self->wanted_slide)
        return;
    g_clear_signal_handler(&self->ready_handler, self->wanted);
    g_set_object(&self->wanted, figure);
    self->wanted_slide = slide;
    if (!figure || ui_figure_request(figure))
        show_wanted(self);
    else
        self->ready_handler = g_signal_connect_swapped(figure, "ready", G_CALLBACK(show_wanted), self);
}

static void ui_slide_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    UiSlideView *self = UI_SLIDE_VIEW(widget);
    int width = gtk_widget_get_width(widget);
    int height = gtk_widget_get_height(widget);
    if (!self->shown || width == 0 || height == 0)
        return;
    const ExportFigure *figure = ui_figure_request(self->shown);
    GraphRect bounds = export_figure_bounds(figure, self->shown_slide);
    double scale = fmin(width / bounds.width, height / bounds.height);
    graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, round(bounds.width * scale), round(bounds.height * scale));
    graphene_rect_offset(&area, floorf((width - area.size.width) / 2), floorf((height - area.size.height) / 2));
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
    g_autoptr(GraphPainter) painter = graph_painter_new();
    cairo_translate(cr, area.origin.x, area.origin.y);
    cairo_scale(cr, scale, scale);
    export_figure_paint(figure, self->shown_slide, painter, cr);
    cairo_destroy(cr);
}

static void ui_slide_view_dispose(GObject *object)
{
    UiSlideView *self = UI_SLIDE_VIEW(object);
    g_clear_signal_handler(&self->ready_handler, self->wanted);
    g_clear_object(&self->wanted);
    g_clear_object(&self->shown);
    G_OBJECT_CLASS(ui_slide_view_parent_class)->dispose(object);
}

static void ui_slide_view_class_init(UiSlideViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ui_slide_view_dispose;
    widget_class->snapshot = ui_slide_view_snapshot;
    gtk_widget_class_set_css_name(widget_class, "slide");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("shown", UI_TYPE_SLIDE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER,
                 G_TYPE_UINT);
}

static void ui_slide_view_init(UiSlideView *self G_GNUC_UNUSED)
{
}
