// Builds a block's table of states. Clicking a pointer makes the graph show its states, and clicking a state opens
// its machine.
#include "ui/canvas/state-table.h"

#include "core/explain/text/glossary.h"
#include "core/explain/text/labels.h"
#include "core/result/states.h"

#include <glib/gi18n.h>

enum { MAX_ROWS = 200, HEADING_ROWS = 2 };

typedef struct {
    UiSession *session;
    const Result *result;
    const ResultStates *states;
    IrBlockId block;
    GtkGrid *grid;
} Table;

static GtkWidget *new_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_widget_add_css_class(label, style);
    return label;
}

static int column_of(JournalWalk walk, ResultSide side)
{
    return 1 + (int)walk * RESULT_N_SIDES + (int)side;
}

static void add_headings(const Table *table, JournalWalk walk)
{
    GtkWidget *heading = new_label(walk == JOURNAL_TOP_DOWN ? _("↓ top-down") : _("↑ bottom-up"), "caption-heading");
    gtk_grid_attach(table->grid, heading, column_of(walk, RESULT_TOP), 0, RESULT_N_SIDES, 1);
    gtk_grid_attach(table->grid, new_label(_("at the top"), "caption"), column_of(walk, RESULT_TOP), 1, 1, 1);
    gtk_grid_attach(table->grid, new_label(_("at the bottom"), "caption"), column_of(walk, RESULT_BOTTOM), 1, 1, 1);
}

static void close_table(GtkWidget *button)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
}

static GtkWidget *new_cell(JournalWalk walk, ResultCell cell)
{
    if (cell.kind == RESULT_CELL_UNKNOWN)
        return new_label(_("not yet"), "dim-label");
    g_autofree char *text = g_strconcat(journal_state_name(cell.state), cell.known_safe ? " · KnownSafe" : "",
                                        cell.hazard ? " · hazard" : "", cell.partial ? " · partial" : "", NULL);
    GtkWidget *label = new_label(text, "state");
    gtk_widget_add_css_class(label, journal_state_name(cell.state));
    gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(label, explain_glossary_state(cell.state)->text);
    if (cell.state == JOURNAL_STATE_NONE)
        return label;
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "action-target",
                                     g_variant_new("(ii)", walk, cell.state), "action-name", "canvas.show-state", NULL);
    gtk_widget_add_css_class(button, "cell");
    g_signal_connect_after(button, "clicked", G_CALLBACK(close_table), NULL);
    return button;
}

static void on_pointer_clicked(GtkWidget *button, UiSession *session)
{
    GraphView view = *ui_session_get_view(session);
    view.pointer = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "root"));
    ui_session_set_view(session, &view);
    close_table(button);
}

static void add_row(const Table *table, IrValueId root, int row)
{
    g_autofree char *name = explain_value_label(table->result, root);
    GtkWidget *label = new_label(name, "monospace");
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 24, "xalign", 0.0, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "tooltip-text",
                                     _("Show this pointer's states as the ribbons"), NULL);
    g_object_set_data(G_OBJECT(button), "root", GINT_TO_POINTER(root));
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_pointer_clicked), table->session, 0);
    gtk_grid_attach(table->grid, button, 0, row, 1, 1);
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        for (ResultSide side = 0; side < RESULT_N_SIDES; side++) {
            ResultCell cell = result_states_side(table->states, walk, table->block, side, root);
            gtk_grid_attach(table->grid, new_cell(walk, cell), column_of(walk, side), row, 1, 1);
        }
    }
}

static bool is_in_a_sequence(const Table *table, IrValueId root)
{
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS; walk++) {
        for (ResultSide side = 0; side < RESULT_N_SIDES; side++) {
            if (result_states_side(table->states, walk, table->block, side, root).state != JOURNAL_STATE_NONE)
                return true;
        }
    }
    return false;
}

// Gives the number of pointers that are in a sequence, shown or not.
static guint add_rows(const Table *table)
{
    const GArray *roots = result_states_roots(table->states);
    guint count = 0;
    for (guint i = 0; i < roots->len; i++) {
        IrValueId root = g_array_index(roots, IrValueId, i);
        if (is_in_a_sequence(table, root) && count++ < MAX_ROWS)
            add_row(table, root, HEADING_ROWS + (int)count - 1);
    }
    for (JournalWalk walk = 0; walk < JOURNAL_N_WALKS && count > 0; walk++)
        add_headings(table, walk);
    return count;
}

static void append_paths(GString *note, guint32 paths, const char *where)
{
    if (paths == JOURNAL_OVERFLOW)
        g_string_append_printf(note, _(" Too many paths %s to count."), where);
    else if (paths > 0)
        g_string_append_printf(note, ngettext(" %u path %s.", " %u paths %s.", paths), paths, where);
}

static GtkWidget *new_note(const Table *table, guint count)
{
    g_autoptr(GString) note = g_string_new(NULL);
    if (count > MAX_ROWS)
        g_string_printf(note, _("The first %d of %u pointers; `arcscope explain --json` has all."), MAX_ROWS, count);
    else if (count > 0)
        g_string_assign(note, _("Any other pointer is in None."));
    else
        g_string_assign(note, _("No pointer is in a sequence at the top or the bottom."));
    append_paths(note, result_states_paths(table->states, JOURNAL_TOP_DOWN, table->block), _("from the entry"));
    append_paths(note, result_states_paths(table->states, JOURNAL_BOTTOM_UP, table->block), _("to the exits"));
    GtkWidget *label = new_label(note->str, "dim-label");
    g_object_set(label, "wrap", TRUE, "max-width-chars", 72, "xalign", 0.0, NULL);
    return label;
}

static GtkWidget *new_title(const Table *table, guint round)
{
    g_autofree char *name = explain_block_label(table->result, table->block);
    g_autofree char *title = g_strdup_printf(_("States of %s in round %u"), name, round);
    GtkWidget *label = new_label(title, "heading");
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 60, "xalign", 0.0, NULL);
    return label;
}

GtkWidget *ui_state_table_new(UiSession *session, IrBlockId block)
{
    const Result *result = ui_session_get_result(session);
    guint round = graph_scene_round(ui_session_get_scene(session));
    g_autoptr(ResultStates) states = result_states_new(result, round, ui_session_get_view(session)->to);
    Table table = {session, result, states, block,
                   g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 2, NULL)};
    guint count = add_rows(&table);

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    gtk_box_append(box, new_title(&table, round));
    gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", table.grid, "visible", count > 0,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                     "max-content-height", 320, NULL));
    gtk_box_append(box, new_note(&table, count));
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL);
    gtk_widget_add_css_class(popover, "state-table");
    return popover;
}
