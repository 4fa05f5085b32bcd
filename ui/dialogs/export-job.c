// The thread's side of exporting.
#include "ui/dialogs/export-job.h"

#include "core/base/output.h"
#include "core/explain/module.h"
#include "core/export/html/export.h"
#include "core/input/overwrite.h"

#include <glib/gi18n.h>
#include <math.h>

static const double PREVIEW_SIDE = 1400;

static void free_export(gpointer data)
{
    UiExportJob *export = data;
    g_array_unref(export->pages);
    g_free(export->path);
    g_clear_pointer(&export->input, ui_load_request_free);
    g_free(export->notice);
    g_clear_object(&export->preview);
    g_clear_object(&export->content);
    g_strfreev(export->written);
    g_free(export);
}

static GdkTexture *paint_preview(const ExportFigure *figure, guint page)
{
    GraphRect bounds = export_figure_bounds(figure, page);
    double scale = fmin(PREVIEW_SIDE / fmax(bounds.width, bounds.height), 2);
    int width = ceil(bounds.width * scale);
    int height = ceil(bounds.height * scale);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    g_autoptr(GraphPainter) painter = graph_painter_new();
    cairo_scale(cr, scale, scale);
    export_figure_paint(figure, page, painter, cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                                          (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

// The chosen format, and with it one that any program can paste.
static GdkContentProvider *make_content(const ExportFigure *figure, guint page, ExportFormat format, GError **error)
{
    ExportFormat common = format == EXPORT_FORMAT_DOT ? format : EXPORT_FORMAT_PNG;
    g_autoptr(GBytes) chosen = export_bytes(figure, page, format, error);
    if (!chosen)
        return NULL;
    g_autoptr(GBytes) other = common == format ? g_bytes_ref(chosen) : export_bytes(figure, page, common, error);
    if (!other)
        return NULL;
    GdkContentProvider *providers[] = {
        gdk_content_provider_new_for_bytes(export_format_mime_type(format), chosen),
        gdk_content_provider_new_for_bytes(common == EXPORT_FORMAT_DOT ? "text/plain;charset=utf-8" : "image/png",
                                           other),
    };
    return gdk_content_provider_new_union(providers, G_N_ELEMENTS(providers));
}

// As `export` finds them. A page is worth having without them, so a failure is ignored.
static Suggestions *find_edits(const UiExportJob *export, GCancellable *cancellable)
{
    const ExportPage *page = export_pages_nth(export->pages, 0);
    if (!export->input || ui_load_request_has_text(export->input) ||
        html_is_talk(page, export->pages->len, &export->options) || !html_may_have_edits(page->result))
        return NULL;
    InputRequest request = ui_load_request_to_input(export->input);
    return suggest_find(&request, MAX(page->result->input->info.location.line, 1), cancellable, NULL);
}

// On light paper, the page follows its reader's theme.
static void export_html(UiExportJob *export, GCancellable *cancellable, GError **error)
{
    const ExportPage *pages = export_pages_nth(export->pages, 0);
    const char *input = export->input ? export->input->path : NULL;
    g_autoptr(Suggestions) edits = find_edits(export, cancellable);
    g_autofree char *file = export->input ? ui_load_request_name(export->input) : NULL;
    HtmlOptions options = {export->options, pages->view.theme != GRAPH_THEME_LIGHT, file, edits};
    g_autoptr(GBytes) bytes = html_export(pages, export->pages->len, &options, &export->notice, cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return;
    if (export->target == UI_EXPORT_COPY)
        export->content = gdk_content_provider_new_for_bytes("text/plain;charset=utf-8", bytes);
    else if (input_check_output(export->path, INPUT_KIND_OTHER, (const char *[]){input, NULL}, error) &&
             base_write_file(export->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        export->written = g_strdupv((char *[]){export->path, NULL});
}

static void export_figure(UiExportJob *export, GCancellable *cancellable, GError **error)
{
    g_autoptr(ExportFigure) figure = export_figure_new(&g_array_index(export->pages, ExportPage, 0), export->pages->len,
                                                       &export->options, cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return;
    export->n_pages = export_figure_n_pages(figure);
    export->page = MIN(export->page, export->n_pages - 1);
    export->bounds = export_figure_bounds(figure, export->page);
    export->notice = export_notice(figure, export->format);
    switch (export->target) {
    case UI_EXPORT_PREVIEW:
        export->preview = paint_preview(figure, export->page);
        break;
    case UI_EXPORT_COPY:
        export->content = make_content(figure, export->page, export->format, error);
        break;
    case UI_EXPORT_SAVE:
        export->written =
            export_files(figure, export->format, export->path, export->input ? export->input->path : NULL, error);
        break;
    }
}

static void run(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
    UiExportJob *export = data;
    GError *error = NULL;
    bool is_html = export->format == EXPORT_FORMAT_HTML && export->target != UI_EXPORT_PREVIEW;
    (is_html ? export_html : export_figure)(export, cancellable, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

void ui_export_start(const UiExportJob *job, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(job, sizeof *job), free_export);
    g_task_run_in_thread(task, run);
}

const UiExportJob *ui_export_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error) ? g_task_get_task_data(G_TASK(result)) : NULL;
}

char *ui_export_summary(const UiExportJob *export)
{
    GString *text = g_string_new(_("Copied the figure"));
    if (export->written) {
        g_autofree char *name = g_filename_display_basename(export->written[0]);
        guint others = g_strv_length(export->written) - 1;
        g_string_printf(text, _("Exported %s"), name);
        if (others > 0)
            g_string_append_printf(text, _(" and %u more"), others);
    }
    if (export->notice)
        g_string_append_printf(text, ". %s", export->notice);
    return g_string_free(text, FALSE);
}
