// The function's exact IR before and after, side by side. It follows the selection and the walk, and folds the rest.
#include "ui/panes/diff-pane.h"

#include "core/explain/text/diff-lines.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/side-by-side.h"

#include <glib/gi18n.h>

enum { CONTEXT_ROWS = 2, SHORTEST_FOLD = 3 };

// One line on screen: a row of the diff, or a fold of several.
typedef struct {
    guint row;
    guint count;
} Line;

struct _UiDiffPane {
    AdwBin parent;
    UiSession *session;
    UiSideBySide *columns;
    GtkCheckButton *spelling;
    ResultDiff *diff; // NULL when the columns are out of date
    JournalStep from;
    JournalStep to;
    bool *unfolded; // for each row of `diff`
    bool refill;    // `lines` does not match `unfolded`
    GArray *lines;  // Line
    IrValueId selection;
    IrValueId current;  // the instruction that the walk has just passed
    IrValueId revealed; // to bring into sight at the next refresh
    guint idle;
};

G_DEFINE_FINAL_TYPE(UiDiffPane, ui_diff_pane, ADW_TYPE_BIN)

static const ResultDiffRow *row_at(UiDiffPane *self, guint index)
{
    return &g_array_index(self->diff->rows, ResultDiffRow, index);
}

static ResultDiffKind kind_shown(UiDiffPane *self, const ResultDiffRow *row)
{
    return row->kind == RESULT_DIFF_TOUCHED && gtk_check_button_get_active(self->spelling) ? RESULT_DIFF_CHANGED
                                                                                           : row->kind;
}

// With the rows around it.
static void unfold(UiDiffPane *self, guint index)
{
    for (guint i = index - MIN(index, CONTEXT_ROWS); i <= index + CONTEXT_ROWS && i < self->diff->rows->len; i++)
        self->unfolded[i] = true;
    self->refill = true;
}

static void add_line(UiDiffPane *self, GArray *texts, Line line)
{
    const ResultDiffRow *row = row_at(self, line.row);
    UiSideBySideRow text = {kind_shown(self, row), .is_fold = line.count > 1};
    text.sides[0] =
        text.is_fold ? g_strdup_printf(_("⋯ %u unchanged lines"), line.count) : explain_diff_before(self->diff, row);
    text.sides[1] = text.is_fold ? g_strdup(text.sides[0]) : explain_diff_after(self->diff, row);
    g_array_append_val(texts, text);
    g_array_append_val(self->lines, line);
}

static void fill(UiDiffPane *self)
{
    guint n_rows = self->diff ? self->diff->rows->len : 0;
    // A block that shows any line also shows its label.
    for (guint i = 0, label = 0; i < n_rows; i++) {
        label = result_diff_is_header(row_at(self, i)) ? i : label;
        self->unfolded[label] |= self->unfolded[i];
    }
    g_autoptr(GArray) texts = ui_side_by_side_rows_new();
    g_array_set_size(self->lines, 0);
    for (guint i = 0; i < n_rows;) {
        guint folded = 0;
        while (i + folded < n_rows && !self->unfolded[i + folded])
            folded++;
        Line line = {i, folded >= SHORTEST_FOLD ? folded : 1};
        add_line(self, texts, line);
        i += line.count;
    }
    ui_side_by_side_set_rows(self->columns, texts);
    self->refill = false;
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

static bool is_related(UiDiffPane *self, const ResultDiffRow *row)
{
    const ResultSelection *selected = ui_session_get_selection(self->session);
    const ResultRationale *rationale = selected ? selected->rationale : NULL;
    return rationale && (row_has_any(row, rationale->partners) || row_has_any(row, rationale->successors));
}

static void compare(UiDiffPane *self, const Result *result, JournalStep from, JournalStep to)
{
    g_clear_pointer(&self->diff, result_diff_free);
    self->diff = result_diff_new(result, from, to);
    self->from = from;
    self->to = to;
    g_free(self->unfolded);
    self->unfolded = g_new0(bool, self->diff->rows->len);
    self->refill = true;
    for (guint i = 0; i < self->diff->rows->len; i++) {
        if (kind_shown(self, row_at(self, i)) >= RESULT_DIFF_CHANGED)
            unfold(self, i);
    }
    guint touched = self->diff->counts[RESULT_DIFF_TOUCHED];
    g_autofree char *label = g_strdup_printf(_("Spelling changes (%u)"), touched);
    gtk_check_button_set_label(self->spelling, label);
    gtk_widget_set_visible(GTK_WIDGET(self->spelling), touched > 0);
}

// Nothing is folded again until the diff changes, so that lines do not move under a click.
static void unfold_marked(UiDiffPane *self)
{
    for (guint i = 0; i < self->diff->rows->len; i++) {
        const ResultDiffRow *row = row_at(self, i);
        if (!self->unfolded[i] && (row_has(row, self->selection) || row_has(row, self->current) ||
                                   row_has(row, self->revealed) || is_related(self, row)))
            unfold(self, i);
    }
}

static void mark(UiDiffPane *self)
{
    ui_side_by_side_unmark(self->columns);
    for (guint i = 0; i < self->lines->len; i++) {
        const ResultDiffRow *row = row_at(self, g_array_index(self->lines, Line, i).row);
        if (is_related(self, row))
            ui_side_by_side_mark(self->columns, i, UI_MARK_RELATED);
        if (row_has(row, self->selection))
            ui_side_by_side_mark(self->columns, i, UI_MARK_SELECTED);
        if (row_has(row, self->current))
            ui_side_by_side_mark(self->columns, i, UI_MARK_CURRENT);
        if (row_has(row, self->revealed))
            ui_side_by_side_scroll_to(self->columns, i);
    }
    self->revealed = IR_NO_VALUE;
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
    ui_side_by_side_set_titles(self->columns,
                               view->from.moment == RESULT_AT_INPUT ? _("Before") : _("At the compared stage"),
                               view->to.moment == RESULT_AT_OUTPUT ? _("After") : _("At this step"));
    JournalStep from = result_position_step(result, view->from);
    JournalStep to = result_position_step(result, view->to);
    bool stale = !self->diff || from != self->from || to != self->to;
    if (stale)
        compare(self, result, from, to);

    IrValueId current = graph_scene_current(ui_session_get_scene(self->session)).instruction;
    if (current != IR_NO_VALUE && (stale || current != self->current))
        self->revealed = current;
    else if (self->revealed == IR_NO_VALUE && (stale || view->selection != self->selection))
        self->revealed = view->selection;
    self->selection = view->selection;
    self->current = current;
    unfold_marked(self);
    if (self->refill)
        fill(self);
    mark(self);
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
    self->revealed = IR_NO_VALUE;
    queue_refresh(self);
}

static void reveal(UiDiffPane *self, IrValueId instruction)
{
    self->revealed = instruction;
    queue_refresh(self);
}

static void on_row_chosen(UiDiffPane *self, guint index)
{
    if (!self->diff || index >= self->lines->len)
        return;
    Line line = g_array_index(self->lines, Line, index);
    if (line.count > 1) {
        memset(self->unfolded + line.row, true, line.count);
        self->refill = true;
        ui_side_by_side_scroll_to(self->columns, index);
        queue_refresh(self);
        return;
    }
    const ResultDiffRow *row = row_at(self, line.row);
    IrValueId instruction = row->before != IR_NO_VALUE ? row->before : row->after;
    if (instruction == IR_NO_VALUE || instruction == ui_session_get_view(self->session)->selection)
        return;
    ui_session_select(self->session, instruction);
    ui_session_reveal(self->session, instruction);
}

static void ui_diff_pane_dispose(GObject *object)
{
    UiDiffPane *self = UI_DIFF_PANE(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_pointer(&self->diff, result_diff_free);
    g_clear_pointer(&self->unfolded, g_free);
    g_clear_pointer(&self->lines, g_array_unref);
    G_OBJECT_CLASS(ui_diff_pane_parent_class)->dispose(object);
}

static void ui_diff_pane_class_init(UiDiffPaneClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_diff_pane_dispose;
}

static void ui_diff_pane_init(UiDiffPane *self)
{
    self->columns = g_object_new(UI_TYPE_SIDE_BY_SIDE, NULL);
    self->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    self->revealed = IR_NO_VALUE;
    self->spelling = g_object_new(GTK_TYPE_CHECK_BUTTON, "visible", FALSE, "tooltip-text",
                                  _("Also show changes that alter no behaviour, such as tail and nounwind"), NULL);
    UI_CONNECT(self->spelling, "toggled", forget_diff, self);
    ui_side_by_side_set_end(self->columns, GTK_WIDGET(self->spelling));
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
    UI_CONNECT(session, "reveal", reveal, self);
    return GTK_WIDGET(self);
}
