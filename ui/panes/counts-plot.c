// Paints the scene's plot of reference counts. A click on a column shows its instruction.
#include "ui/panes/counts-plot.h"

#include "core/explain/text/labels.h"
#include "core/graph/scene/plot.h"

#include <glib/gi18n.h>
#include <math.h>

struct _UiCountsPlot {
    GtkDrawingArea parent;
    UiSession *session;
    GraphPainter *painter;
};

G_DEFINE_FINAL_TYPE(UiCountsPlot, ui_counts_plot, GTK_TYPE_DRAWING_AREA)

static const ResultCounts *current_counts(UiCountsPlot *self)
{
    const ResultSelection *selection = ui_session_get_selection(self->session);
    return selection ? selection->counts : NULL;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    UiCountsPlot *self = UI_COUNTS_PLOT(area);
    const ResultCounts *counts = current_counts(self);
    if (counts)
        graph_plot_paint(counts, self->painter, cr, width, ui_session_get_view(self->session)->theme);
}

// The plot in words, for a screen reader.
static char *describe(const ResultCounts *counts)
{
    g_autoptr(GString) before = g_string_new("0");
    g_autoptr(GString) after = g_string_new("0");
    for (guint i = 0; i < counts->columns->len; i++) {
        const ResultCount *column = &g_array_index(counts->columns, ResultCount, i);
        g_string_append_printf(before, ", %d", column->before);
        g_string_append_printf(after, ", %d", column->after);
    }
    return g_strdup_printf(_("References held. Before: %s. After: %s."), before->str, after->str);
}

static void on_view_changed(UiCountsPlot *self)
{
    const ResultCounts *counts = current_counts(self);
    gtk_widget_set_visible(GTK_WIDGET(self), counts != NULL);
    if (!counts)
        return;
    g_autofree char *description = describe(counts);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, description, -1);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), ceil(graph_plot_height(counts)));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static IrValueId instruction_at(UiCountsPlot *self, double x)
{
    const ResultCounts *counts = current_counts(self);
    return counts ? graph_plot_hit(counts, gtk_widget_get_width(GTK_WIDGET(self)), x) : IR_NO_VALUE;
}

static void on_released(UiCountsPlot *self, int presses G_GNUC_UNUSED, double x)
{
    IrValueId instruction = instruction_at(self, x);
    if (instruction != IR_NO_VALUE)
        ui_session_reveal(self->session, instruction);
}

static gboolean ui_counts_plot_query_tooltip(GtkWidget *widget, int x, int y G_GNUC_UNUSED,
                                             gboolean keyboard G_GNUC_UNUSED, GtkTooltip *tooltip)
{
    UiCountsPlot *self = UI_COUNTS_PLOT(widget);
    IrValueId instruction = instruction_at(self, x);
    if (instruction == IR_NO_VALUE)
        return FALSE;
    const Result *result = ui_session_get_result(self->session);
    g_autofree char *text = explain_mention_label(result, result->union_cfg, instruction);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void ui_counts_plot_finalize(GObject *object)
{
    UiCountsPlot *self = UI_COUNTS_PLOT(object);
    g_object_unref(self->session);
    graph_painter_free(self->painter);
    G_OBJECT_CLASS(ui_counts_plot_parent_class)->finalize(object);
}

static void ui_counts_plot_class_init(UiCountsPlotClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_counts_plot_finalize;
    GTK_WIDGET_CLASS(class)->query_tooltip = ui_counts_plot_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ui_counts_plot_init(UiCountsPlot *self)
{
    self->painter = graph_painter_new();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}

GtkWidget *ui_counts_plot_new(UiSession *session)
{
    UiCountsPlot *self = g_object_new(UI_TYPE_COUNTS_PLOT, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "notify::view", G_CALLBACK(on_view_changed), self, G_CONNECT_SWAPPED);
    on_view_changed(self);
    return GTK_WIDGET(self);
}
