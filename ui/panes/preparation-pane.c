// What the preparing pipeline did to the function on screen.
#include "ui/panes/preparation-pane.h"

#include "core/base/line-diff.h"
#include "core/input/comparable.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/side-by-side.h"

#include <glib/gi18n.h>

struct _UiPreparationPane {
    AdwBin parent;
    UiSession *session;
    UiSideBySide *columns;
    GCancellable *comparing;
    bool stale;
};

G_DEFINE_FINAL_TYPE(UiPreparationPane, ui_preparation_pane, ADW_TYPE_BIN)

typedef struct {
    InputDocument *document;
    char *function;
} Comparison;

static void comparison_free(gpointer data)
{
    Comparison *comparison = data;
    input_document_unref(comparison->document);
    g_free(comparison->function);
    g_free(comparison);
}

// Each added line goes beside the first removed line that has no partner yet.
static GArray *pair_lines(const GArray *lines)
{
    GArray *rows = ui_side_by_side_rows_new();
    guint alone = 0;
    for (guint i = 0; i < lines->len; i++) {
        const BaseLine *line = &g_array_index(lines, BaseLine, i);
        char *text = g_utf8_make_valid(line->text, (gssize)line->length);
        if (line->kind == BASE_LINE_REMOVED) {
            g_array_append_vals(rows, &(UiSideBySideRow){RESULT_DIFF_REMOVED, {text, NULL}, false}, 1);
        } else if (line->kind == BASE_LINE_ADDED && alone < rows->len) {
            g_array_index(rows, UiSideBySideRow, alone++).sides[1] = text;
        } else {
            bool same = line->kind == BASE_LINE_SAME;
            UiSideBySideRow row = {
                same ? RESULT_DIFF_SAME : RESULT_DIFF_ADDED, {same ? g_strdup(text) : NULL, text}, false};
            alone = g_array_append_val(rows, row)->len;
        }
    }
    return rows;
}

static void compare(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    const Comparison *comparison = data;
    const InputDocument *document = comparison->document;
    g_autofree char *before = input_comparable_text(document->unprepared, comparison->function);
    g_autofree char *after = input_comparable_text(document->text, comparison->function);
    g_autoptr(GArray) lines = base_line_diff(before, after);
    g_task_return_pointer(task, pair_lines(lines), (GDestroyNotify)g_array_unref);
}

static void on_compared(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GArray) rows = g_task_propagate_pointer(G_TASK(result), NULL);
    if (rows)
        ui_side_by_side_set_rows(UI_PREPARATION_PANE(data)->columns, rows);
}

static void refresh(UiPreparationPane *self)
{
    InputDocument *document = ui_session_get_document(self->session);
    const Result *result = ui_session_get_result(self->session);
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)) || !result || !document->unprepared)
        return;
    self->stale = false;
    g_cancellable_cancel(self->comparing);
    g_clear_object(&self->comparing);
    self->comparing = g_cancellable_new();
    Comparison comparison = {input_document_ref(document), g_strdup(ir_function_name(result->module, result->input))};
    g_autoptr(GTask) task = g_task_new(NULL, self->comparing, on_compared, self);
    g_task_set_task_data(task, g_memdup2(&comparison, sizeof comparison), comparison_free);
    g_task_run_in_thread(task, compare);
}

static void on_result_changed(UiPreparationPane *self)
{
    self->stale = true;
    refresh(self);
}

static void ui_preparation_pane_dispose(GObject *object)
{
    UiPreparationPane *self = UI_PREPARATION_PANE(object);
    g_cancellable_cancel(self->comparing);
    g_clear_object(&self->comparing);
    G_OBJECT_CLASS(ui_preparation_pane_parent_class)->dispose(object);
}

static void ui_preparation_pane_class_init(UiPreparationPaneClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_preparation_pane_dispose;
}

static void ui_preparation_pane_init(UiPreparationPane *self)
{
    self->stale = true;
    self->columns = g_object_new(UI_TYPE_SIDE_BY_SIDE, NULL);
    ui_side_by_side_set_titles(self->columns, _("As loaded"), _("Prepared"));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->columns));
    g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
}

GtkWidget *ui_preparation_pane_new(UiSession *session)
{
    UiPreparationPane *self = g_object_new(UI_TYPE_PREPARATION_PANE, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::result", on_result_changed, self);
    return GTK_WIDGET(self);
}
