// Lays out slides on a thread, and gives that up when nobody wants them any more.
#include "ui/slides/figure.h"

typedef struct {
    GArray *pages;
    UiFigureKind kind;
} Request;

struct _UiFigure {
    GObject parent;
    Request request;
    GCancellable *cancellable; // NULL until it is asked for
    ExportFigure *figure;
};

G_DEFINE_FINAL_TYPE(UiFigure, ui_figure, G_TYPE_OBJECT)

UiFigure *ui_figure_new(const ExportPage *pages, guint n_pages, UiFigureKind kind)
{
    UiFigure *self = g_object_new(UI_TYPE_FIGURE, NULL);
    self->request = (Request){export_pages_new(), kind};
    for (guint i = 0; i < n_pages; i++)
        export_pages_add(self->request.pages, &pages[i])->view.theme = GRAPH_THEME_LIGHT;
    return self;
}

const ExportPage *ui_figure_get_page(UiFigure *self, guint slide)
{
    return export_pages_nth(self->request.pages, self->request.kind == UI_FIGURE_STORY ? 0 : slide);
}

static void free_request(gpointer data)
{
    g_array_unref(((Request *)data)->pages);
    g_free(data);
}

static void lay_out(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
    const Request *request = data;
    ExportFigureOptions options = {.slide = true, .steps = request->kind == UI_FIGURE_STORY};
    ExportFigure *figure =
        export_figure_new(export_pages_nth(request->pages, 0), request->pages->len, &options, cancellable);
    g_task_return_pointer(task, figure, figure ? (GDestroyNotify)export_figure_free : NULL);
}

static void on_laid_out(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    ExportFigure *figure = g_task_propagate_pointer(G_TASK(result), NULL);
    // It was cancelled, so the object is gone.
    if (!figure)
        return;
    UI_FIGURE(data)->figure = figure;
    g_signal_emit_by_name(data, "ready");
}

const ExportFigure *ui_figure_request(UiFigure *self)
{
    if (!self->cancellable) {
        self->cancellable = g_cancellable_new();
        g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_laid_out, self);
        g_array_ref(self->request.pages);
        g_task_set_task_data(task, g_memdup2(&self->request, sizeof self->request), free_request);
        g_task_run_in_thread(task, lay_out);
    }
    return self->figure;
}

static void ui_figure_finalize(GObject *object)
{
    UiFigure *self = UI_FIGURE(object);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->figure, export_figure_free);
    g_array_unref(self->request.pages);
    G_OBJECT_CLASS(ui_figure_parent_class)->finalize(object);
}

static void ui_figure_class_init(UiFigureClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_figure_finalize;
    g_signal_new("ready", UI_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ui_figure_init(UiFigure *self G_GNUC_UNUSED)
{
}
