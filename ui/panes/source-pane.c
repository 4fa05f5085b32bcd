// The Objective-C source, linked both ways with the graph.
#include "ui/panes/source-pane.h"

#include "core/input/locations.h"
#include "ui/model/source-index.h"
#include "ui/panes/source-life.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

struct _UiSourcePane {
    AdwBin parent;
    UiSession *session;
    GtkSourceView *view;
    GtkLabel *status;
    GtkSourceGutterRenderer *gutter;

    UiSourceIndex *index; // NULL while there is none for this document
    GCancellable *indexing;
    guint chosen_line;
    bool stale;
    bool assumed; // the index counts a function with what-ifs
};

G_DEFINE_FINAL_TYPE(UiSourcePane, ui_source_pane, ADW_TYPE_BIN)

static char *describe_line(const UiSourceLine *line)
{
    if (!line || line->calls->len == 0)
        return g_strdup("");
    GString *text = g_string_new(line->approximate ? "≈" : "");
    // The widest line sets the gutter's width, so a line with several fates has marks for words.
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        if (line->fates[fate] == line->calls->len)
            g_string_append_printf(text, " %u %s", line->fates[fate], result_fate_name(fate));
        else if (line->fates[fate] > 0)
            g_string_append_printf(text, " %s%u", ui_fate_mark(fate), line->fates[fate]);
    }
    return g_strchug(g_string_free(text, FALSE));
}

static void fill_gutter(UiSourcePane *self, G_GNUC_UNUSED GObject *lines, guint number)
{
    g_autofree char *text = describe_line(self->index ? ui_source_index_line(self->index, number + 1) : NULL);
    gtk_source_gutter_renderer_text_set_text(GTK_SOURCE_GUTTER_RENDERER_TEXT(self->gutter), text, -1);
}

static void size_gutter(UiSourcePane *self)
{
    int widest = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, self->index->lines);
    for (gpointer line; g_hash_table_iter_next(&iterator, NULL, &line);) {
        g_autofree char *text = describe_line(line);
        int width;
        gtk_source_gutter_renderer_text_measure(GTK_SOURCE_GUTTER_RENDERER_TEXT(self->gutter), text, &width, NULL);
        widest = MAX(widest, width);
    }
    gtk_widget_set_size_request(GTK_WIDGET(self->gutter),
                                widest + 2 * gtk_source_gutter_renderer_get_xpad(self->gutter), -1);
    gtk_widget_queue_draw(GTK_WIDGET(self->gutter));
}

static InputLocation locate(UiSourcePane *self, IrValueId instruction)
{
    const Result *result = ui_session_get_result(self->session);
    const ResultVerdict *verdict = instruction == IR_NO_VALUE ? NULL : result_verdict(result, instruction);
    IrValueId loaded = verdict ? verdict->call : instruction;
    if ((guint)loaded >= result->input->info.n_loaded)
        return (InputLocation){result->input->info.location, false};
    g_autoptr(GArray) locations = input_locate(result->input);
    return g_array_index(locations, InputLocation, loaded);
}

static void reveal(UiSourcePane *self, IrValueId instruction)
{
    if (!self->index)
        return;
    IrLocation location = locate(self, instruction).location;
    // The text stays still under the user's own click.
    bool chosen_here = gtk_widget_is_focus(GTK_WIDGET(self->view)) && location.line == self->chosen_line;
    self->chosen_line = chosen_here ? location.line : 0;
    if (!chosen_here && ui_is_in_source(ui_session_get_document(self->session), location))
        ui_code_view_scroll_to(self->view, location.line);
}

static void follow_selection(UiSourcePane *self)
{
    if (!self->index)
        return;
    const InputDocument *document = ui_session_get_document(self->session);
    IrValueId selection = ui_session_get_view(self->session)->selection;
    InputLocation at = locate(self, selection);
    g_autofree char *file = g_filename_display_basename(ir_text(document->ir, at.location.file));
    g_autofree char *status =
        at.location.line == 0
            ? g_strdup(_("This function has no line information."))
            : g_strdup_printf("%s:%u%s", file, at.location.line,
                              at.approximate
                                  ? _(" ≈ approximate: the compiler gave this instruction no location, so this "
                                      "is the nearest related one")
                                  : "");
    gtk_label_set_text(self->status, status);
    bool marked = selection != IR_NO_VALUE && ui_is_in_source(document, at.location);
    ui_code_view_mark(self->view, marked ? at.location.line : 0);
    reveal(self, selection);
}

// Choosing a line again selects its next call.
static void choose_line(UiSourcePane *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GtkTextIter cursor;
    if (!self->index || gtk_text_buffer_get_selection_bounds(buffer, &cursor, NULL))
        return;
    self->chosen_line = gtk_text_iter_get_line(&cursor) + 1;
    const UiSourceLine *line = ui_source_index_line(self->index, self->chosen_line);
    if (!line)
        return;
    const GraphView *view = ui_session_get_view(self->session);
    const UiSourcePlace *calls = (const UiSourcePlace *)line->calls->data;
    UiSourcePlace place = line->calls->len ? calls[0] : line->first;
    for (guint i = 1; i < line->calls->len; i++) {
        if (calls[i - 1].function == view->function && calls[i - 1].instruction == view->selection)
            place = calls[i];
    }
    ui_session_go_to(self->session, place.function, place.instruction);
    if (place.function == view->function)
        ui_session_reveal(self->session, place.instruction);
}

static gboolean on_event(UiSourcePane *self, GdkEvent *event)
{
    if (ui_chooses_line(event))
        choose_line(self);
    return GDK_EVENT_PROPAGATE;
}

typedef struct {
    InputDocument *document;
    Result *result;
} IndexJob;

static void index_job_free(gpointer data)
{
    IndexJob *job = data;
    result_unref(job->result);
    input_document_unref(job->document);
    g_free(job);
}

static void make_index(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    const IndexJob *job = data;
    GError *error = NULL;
    UiSourceIndex *index = ui_source_index_new(job->document, job->result, cancellable, &error);
    if (index)
        g_task_return_pointer(task, index, (GDestroyNotify)ui_source_index_free);
    else
        g_task_return_error(task, error);
}

static void on_indexed(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    UiSourceIndex *index = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    UiSourcePane *self = data;
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    if (!index || !self->index || !g_str_equal(index->text, self->index->text))
        gtk_text_buffer_set_text(buffer, index ? index->text : "", -1);
    g_clear_pointer(&self->index, ui_source_index_free);
    self->index = index;
    if (!index) {
        gtk_label_set_text(self->status, error->message);
        return;
    }
    size_gutter(self);
    follow_selection(self);
}

static void stop_indexing(UiSourcePane *self)
{
    g_cancellable_cancel(self->indexing);
    g_clear_object(&self->indexing);
}

static void refresh(UiSourcePane *self)
{
    InputDocument *document = ui_session_get_document(self->session);
    Result *result = ui_session_get_result(self->session);
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->stale = false;
    stop_indexing(self);
    if (!result || !document->source_path) {
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view)), "", 0);
        gtk_label_set_text(self->status,
                           _("No source goes with this IR. Open an Objective-C file, or IR made with -g."));
        return;
    }
    self->assumed = result->assumptions->len > 0;
    self->indexing = g_cancellable_new();
    IndexJob job = {input_document_ref(document), result_ref(result)};
    g_autoptr(GTask) task = g_task_new(NULL, self->indexing, on_indexed, self);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), index_job_free);
    g_task_run_in_thread(task, make_index);
}

static void on_document_changed(UiSourcePane *self)
{
    stop_indexing(self);
    g_clear_pointer(&self->index, ui_source_index_free);
    self->stale = true;
}

static void on_result_changed(UiSourcePane *self)
{
    const Result *result = ui_session_get_result(self->session);
    self->stale |= self->assumed || (result && result->assumptions->len > 0);
    refresh(self);
}

static void ui_source_pane_dispose(GObject *object)
{
    on_document_changed(UI_SOURCE_PANE(object));
    G_OBJECT_CLASS(ui_source_pane_parent_class)->dispose(object);
}

static void ui_source_pane_class_init(UiSourcePaneClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_source_pane_dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    ui_set_template(widget, UI_RESOURCE("panes/source-pane.ui"));
    gtk_widget_class_bind_template_child(widget, UiSourcePane, view);
    gtk_widget_class_bind_template_child(widget, UiSourcePane, status);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, on_event);
}

static void ui_source_pane_init(UiSourcePane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_code_view_set_up(self->view, "objc", "rgba(53,132,228,0.2)");
    self->stale = true;
    self->gutter = g_object_new(GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad", 8, "yalign", 0.5, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->gutter), "fates");
    g_signal_connect_swapped(self->gutter, "query-data", G_CALLBACK(fill_gutter), self);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(self->view, GTK_TEXT_WINDOW_LEFT), self->gutter, -100);
}

GtkWidget *ui_source_pane_new(UiSession *session)
{
    UiSourcePane *self = g_object_new(UI_TYPE_SOURCE_PANE, NULL);
    self->session = session;
    ui_source_life_attach(self->view, session);
    UI_CONNECT(session, "notify::document", on_document_changed, self);
    UI_CONNECT(session, "notify::result", on_result_changed, self);
    UI_CONNECT(session, "notify::selection", follow_selection, self);
    UI_CONNECT(session, "reveal", reveal, self);
    return GTK_WIDGET(self);
}
