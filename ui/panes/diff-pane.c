// The function's exact IR before and after, side by side, following the selection.
#include "ui/panes/diff-pane.h"

#include "core/explain/text/diff-lines.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/side-by-side.h"

struct _UiDiffPane {
    AdwBin parent;
    UiSession *session;
    UiSideBySide *columns;
    ResultDiff *diff; // NULL when the columns are out of date
    JournalStep from;
    JournalStep to;
    IrValueId marked;
    guint idle;
};

G_DEFINE_FINAL_TYPE(UiDiffPane, ui_diff_pane, ADW_TYPE_BIN)

static void fill(UiDiffPane *self)
{
    g_autoptr(GArray) rows = ui_side_by_side_rows_new();
    for (guint i = 0; self->diff && i < self->diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(self->diff->rows, ResultDiffRow, i);
        UiSideBySideRow text = {row->kind, {explain_diff_before(self->diff, row), explain_diff_after(self->diff, row)}};
        g_array_append_val(rows, text);
    }
    ui_side_by_side_set_rows(self->columns, rows);
}

static bool row_has(const ResultDiffRow *row, IrValueId instruction)
{
    return instruction != IR_NO_VALUE && (row->before == instruction || row->after == instruction);
}

static bool row_has_any(const ResultDiffRow *row, const GArray *instructions)
{
    for (guint i = 0; i < instructions->len; i++) {
        if (row_has(row, g_array_index(instructions, IrValueId, i)))
            return true;
    }
    return false;
}

static void scroll_to(UiDiffPane *self, IrValueId instruction)
{
    for (guint i = 0; self->diff && i < self->diff->rows->len; i++) {
        if (row_has(&g_array_index(self->diff->rows, ResultDiffRow, i), instruction))
            ui_side_by_side_scroll_to(self->columns, i);
    }
}

static void mark_selection(UiDiffPane *self)
{
    const ResultSelection *selected = ui_session_get_selection(self->session);
    const ResultRationale *rationale = selected ? selected->rationale : NULL;
    self->marked = ui_session_get_view(self->session)->selection;
    ui_side_by_side_unmark(self->columns);
    for (guint i = 0; i < self->diff->rows->len; i++) {
        const ResultDiffRow *row = &g_array_index(self->diff->rows, ResultDiffRow, i);
        bool related = rationale && (row_has_any(row, rationale->partners) || row_has_any(row, rationale->successors));
        if (related || row_has(row, self->marked))
            ui_side_by_side_mark(self->columns, i, row_has(row, self->marked));
    }
    scroll_to(self, self->marked);
}

static gboolean refresh(gpointer data)
{
    UiDiffPane *self = data;
    self->idle = 0;
    const Result *result = ui_session_get_result(self->session);
    if (!result) {
        fill(self);
        return G_SOURCE_REMOVE;
    }
    const GraphView *view = ui_session_get_view(self->session);
    JournalStep from = result_position_step(result, view->from);
    JournalStep to = result_position_step(result, view->to);
    bool stale = !self->diff || from != self->from || to != self->to;
    if (stale) {
        g_clear_pointer(&self->diff, result_diff_free);
        self->diff = result_diff_new(result, from, to);
        self->from = from;
        self->to = to;
        fill(self);
    }
    if (stale || view->selection != self->marked)
        mark_selection(self);
    return G_SOURCE_REMOVE;
}

// The graph and the inspector are painted first.
static void queue_refresh(UiDiffPane *self)
{
    if (!self->idle && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->idle = g_idle_add(refresh, self);
}

static void forget_diff(UiDiffPane *self)
{
    g_clear_pointer(&self->diff, result_diff_free);
}

static void on_row_chosen(UiDiffPane *self, guint index)
{
    if (!self->diff)
        return;
    const ResultDiffRow *row = &g_array_index(self->diff->rows, ResultDiffRow, index);
    IrValueId instruction = row->before != IR_NO_VALUE ? row->before : row->after;
    if (instruction == IR_NO_VALUE || instruction == ui_session_get_view(self->session)->selection)
        return;
    ui_session_select(self->session, instruction);
    ui_session_reveal(self->session, instruction);
}

static void ui_diff_pane_dispose(GObject *object)
{
    g_clear_handle_id(&UI_DIFF_PANE(object)->idle, g_source_remove);
    forget_diff(UI_DIFF_PANE(object));
    G_OBJECT_CLASS(ui_diff_pane_parent_class)->dispose(object);
}

static void ui_diff_pane_class_init(UiDiffPaneClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_diff_pane_dispose;
}

static void ui_diff_pane_init(UiDiffPane *self)
{
    self->columns = g_object_new(UI_TYPE_SIDE_BY_SIDE, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->columns));
    g_signal_connect_swapped(self->columns, "row-chosen", G_CALLBACK(on_row_chosen), self);
    g_signal_connect(self, "map", G_CALLBACK(queue_refresh), NULL);
}

GtkWidget *ui_diff_pane_new(UiSession *session)
{
    UiDiffPane *self = g_object_new(UI_TYPE_DIFF_PANE, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::result", forget_diff, self);
    UI_CONNECT(session, "notify::view", queue_refresh, self);
    UI_CONNECT(session, "reveal", scroll_to, self);
    return GTK_WIDGET(self);
}
