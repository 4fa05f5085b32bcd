// Paints the chosen machine above its key, and exports both machines.
#include "ui/canvas/machine-pane.h"

#include "ui/dialogs/export-dialog.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

enum { MARGIN = 6 };
static const double SCALE = 0.86;

struct _UiMachinePane {
    AdwBin parent;
    UiSession *session;
    GtkToggleButton *top_down;
    GtkToggleButton *bottom_up;
    GtkDrawingArea *area;
    GraphPainter *painter;
    GraphMetrics *metrics; // made when the pane is first shown
    GraphMachineMark mark;
};

G_DEFINE_FINAL_TYPE(UiMachinePane, ui_machine_pane, ADW_TYPE_BIN)

static JournalWalk chosen_walk(UiMachinePane *self)
{
    return gtk_toggle_button_get_active(self->top_down) ? JOURNAL_TOP_DOWN : JOURNAL_BOTTOM_UP;
}

// Gives the height.
static double draw(UiMachinePane *self, GraphList *list)
{
    graph_machine_draw(list, self->metrics, (GraphPoint){0, 0}, chosen_walk(self), &self->mark);
    double top = GRAPH_MACHINE_HEIGHT + MARGIN;
    return top + graph_machine_draw_key(list, self->metrics, (GraphPoint){MARGIN, top}, GRAPH_MACHINE_WIDTH - MARGIN);
}

static void paint(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                  gpointer data)
{
    UiMachinePane *self = data;
    GraphTheme theme = ui_session_get_view(self->session)->theme;
    g_autoptr(GraphList) list = graph_list_new();
    draw(self, list);
    graph_paint_background(cr, theme);
    cairo_translate(cr, 0, MARGIN);
    cairo_scale(cr, SCALE, SCALE);
    graph_painter_paint(self->painter, cr, list, theme);
}

static void redraw(UiMachinePane *self)
{
    g_autofree char *words = graph_machine_describe(chosen_walk(self), &self->mark);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self->area));
}

static void show_mark(UiMachinePane *self, const GraphMachineMark *mark, bool choose_walk)
{
    self->mark = *mark;
    if (choose_walk)
        gtk_toggle_button_set_active(mark->walk == JOURNAL_TOP_DOWN ? self->top_down : self->bottom_up, TRUE);
    redraw(self);
}

static void follow_view(UiMachinePane *self)
{
    const GraphScene *scene = ui_session_get_scene(self->session);
    if (!scene || !gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    GraphMachineMark mark = graph_scene_current_mark(scene);
    show_mark(self, &mark, graph_scene_is_walking(scene));
}

static void on_shown(UiMachinePane *self)
{
    if (!self->metrics) {
        self->metrics = graph_metrics_new();
        g_autoptr(GraphList) scratch = graph_list_new();
        gtk_drawing_area_set_content_width(self->area, (int)(GRAPH_MACHINE_WIDTH * SCALE));
        gtk_drawing_area_set_content_height(self->area, (int)(draw(self, scratch) * SCALE) + MARGIN);
    }
    follow_view(self);
}

void ui_machine_pane_open(UiMachinePane *self, const GraphMachineMark *mark)
{
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    show_mark(self, mark, true);
}

static void export(UiMachinePane *self)
{
    g_autoptr(GArray) pages = export_pages_new();
    export_pages_add(pages, &(ExportPage){.kind = EXPORT_PAGE_MACHINES,
                                          .result = ui_session_get_result(self->session),
                                          .view = *ui_session_get_view(self->session)});
    ui_export_dialog_show(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->session, pages, UI_EXPORT_MACHINES,
                          "state machines");
}

static void ui_machine_pane_finalize(GObject *object)
{
    graph_painter_free(UI_MACHINE_PANE(object)->painter);
    graph_metrics_free(UI_MACHINE_PANE(object)->metrics);
    G_OBJECT_CLASS(ui_machine_pane_parent_class)->finalize(object);
}

static void ui_machine_pane_class_init(UiMachinePaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ui_machine_pane_finalize;
    ui_set_template(widget_class, UI_RESOURCE("canvas/machine-pane.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiMachinePane, top_down);
    gtk_widget_class_bind_template_child(widget_class, UiMachinePane, bottom_up);
    gtk_widget_class_bind_template_child(widget_class, UiMachinePane, area);
    gtk_widget_class_bind_template_callback(widget_class, redraw);
    gtk_widget_class_bind_template_callback(widget_class, export);
}

static void ui_machine_pane_init(UiMachinePane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->painter = graph_painter_new();
    gtk_drawing_area_set_draw_func(self->area, paint, self, NULL);
}

UiMachinePane *ui_machine_pane_new(UiSession *session)
{
    UiMachinePane *self = g_object_new(UI_TYPE_MACHINE_PANE, NULL);
    self->session = session;
    g_signal_connect(self, "show", G_CALLBACK(on_shown), NULL);
    UI_CONNECT(session, "notify::view", follow_view, self);
    return self;
}
