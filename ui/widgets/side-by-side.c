// Two columns of text that scroll together, line against line.
#include "ui/widgets/side-by-side.h"

#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

struct _UiSideBySide {
    AdwBin parent;
    GtkTextView *before;
    GtkTextView *after;
    GtkLabel *before_title;
    GtkLabel *after_title;
    GtkBox *after_heading;
    bool filling;
    bool panning; // one column is following the other sideways
};

G_DEFINE_FINAL_TYPE(UiSideBySide, ui_side_by_side, ADW_TYPE_BIN)

static const char *const mark_tags[UI_N_MARKS] = {"related", "selected", "current"};

static GtkTextView *view_of(UiSideBySide *self, guint side)
{
    return side == 0 ? self->before : self->after;
}

static GtkTextBuffer *buffer_of(UiSideBySide *self, guint side)
{
    return gtk_text_view_get_buffer(view_of(self, side));
}

static void clear_row(gpointer data)
{
    UiSideBySideRow *row = data;
    g_free(row->sides[0]);
    g_free(row->sides[1]);
}

GArray *ui_side_by_side_rows_new(void)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(UiSideBySideRow));
    g_array_set_clear_func(rows, clear_row);
    return rows;
}

static void tag_line(GtkTextBuffer *buffer, guint line, const char *tag)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, (int)line);
    GtkTextIter end = start;
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag_by_name(buffer, tag, &start, &end);
}

static void fill_side(GtkTextBuffer *buffer, const GArray *rows, guint side)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        const UiSideBySideRow *row = &g_array_index(rows, UiSideBySideRow, i);
        bool differs = row->sides[side] && row->kind >= RESULT_DIFF_CHANGED;
        g_string_append(text, !differs ? "  " : side == 0 ? "− " : "+ ");
        g_string_append(text, row->sides[side] ? row->sides[side] : "");
        g_string_append_c(text, '\n');
    }
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    int line = gtk_text_iter_get_line(&cursor);
    gtk_text_buffer_set_text(buffer, text->str, text->len ? (int)text->len - 1 : 0);
    gtk_text_buffer_get_iter_at_line(buffer, &cursor, line);
    gtk_text_buffer_place_cursor(buffer, &cursor);
    for (guint i = 0; i < rows->len; i++) {
        const UiSideBySideRow *row = &g_array_index(rows, UiSideBySideRow, i);
        if (row->is_fold)
            tag_line(buffer, i, "fold");
        else if (row->kind >= RESULT_DIFF_CHANGED)
            tag_line(buffer, i, !row->sides[side] ? "gap" : side == 0 ? "removed" : "added");
    }
}

void ui_side_by_side_set_titles(UiSideBySide *self, const char *before, const char *after)
{
    gtk_label_set_text(self->before_title, before);
    gtk_label_set_text(self->after_title, after);
}

void ui_side_by_side_set_end(UiSideBySide *self, GtkWidget *widget)
{
    gtk_box_append(self->after_heading, widget);
}

void ui_side_by_side_set_rows(UiSideBySide *self, const GArray *rows)
{
    self->filling = true;
    for (guint side = 0; side < 2; side++) {
        fill_side(buffer_of(self, side), rows, side);
        ui_measure_lines(view_of(self, side));
    }
    self->filling = false;
}

// Removes the tag only where it is set, because GTK lays out every line of the given range again.
static void remove_tag(GtkTextBuffer *buffer, const char *name)
{
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name);
    GtkTextIter end;
    gtk_text_buffer_get_start_iter(buffer, &end);
    while (gtk_text_iter_starts_tag(&end, tag) || gtk_text_iter_forward_to_tag_toggle(&end, tag)) {
        GtkTextIter start = end;
        gtk_text_iter_forward_to_tag_toggle(&end, tag);
        gtk_text_buffer_remove_tag(buffer, tag, &start, &end);
    }
}

void ui_side_by_side_unmark(UiSideBySide *self)
{
    for (guint side = 0; side < 2; side++) {
        for (UiMark mark = 0; mark < UI_N_MARKS; mark++)
            remove_tag(buffer_of(self, side), mark_tags[mark]);
    }
}

void ui_side_by_side_mark(UiSideBySide *self, guint row, UiMark mark)
{
    for (guint side = 0; side < 2; side++) {
        tag_line(buffer_of(self, side), row, mark_tags[mark]);
        ui_measure_lines(view_of(self, side));
    }
}

void ui_side_by_side_scroll_to(UiSideBySide *self, guint row)
{
    ui_scroll_to_line(self->before, (int)row);
}

// Text views measure their lines lazily. Until both have finished, the same offset can mean different lines.
static void follow_scrolling(GtkAdjustment *moved, GtkAdjustment *other)
{
    if (gtk_adjustment_get_upper(moved) == gtk_adjustment_get_upper(other))
        gtk_adjustment_set_value(other, gtk_adjustment_get_value(moved));
}

// The column with shorter lines stops sooner, and must not hold the other back.
static void follow_panning(UiSideBySide *self, GtkAdjustment *moved)
{
    if (self->panning)
        return;
    self->panning = true;
    for (guint side = 0; side < 2; side++)
        gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view_of(self, side))),
                                 gtk_adjustment_get_value(moved));
    self->panning = false;
}

static void on_mark_set(UiSideBySide *self, GtkTextIter *place, GtkTextMark *mark, GtkTextBuffer *buffer)
{
    if (!self->filling && mark == gtk_text_buffer_get_insert(buffer) && !gtk_text_buffer_get_has_selection(buffer))
        g_signal_emit_by_name(self, "row-chosen", (guint)gtk_text_iter_get_line(place));
}

static void ui_side_by_side_class_init(UiSideBySideClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    ui_set_template(widget, UI_RESOURCE("widgets/side-by-side.ui"));
    gtk_widget_class_bind_template_child(widget, UiSideBySide, before);
    gtk_widget_class_bind_template_child(widget, UiSideBySide, after);
    gtk_widget_class_bind_template_child(widget, UiSideBySide, before_title);
    gtk_widget_class_bind_template_child(widget, UiSideBySide, after_title);
    gtk_widget_class_bind_template_child(widget, UiSideBySide, after_heading);
    gtk_widget_class_bind_template_callback(widget, on_mark_set);
    g_signal_new("row-chosen", UI_TYPE_SIDE_BY_SIDE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
}

static void ui_side_by_side_init(UiSideBySide *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint side = 0; side < 2; side++) {
        g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view_of(self, side))), "value-changed",
                                G_CALLBACK(follow_scrolling),
                                gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view_of(self, 1 - side))),
                                G_CONNECT_DEFAULT);
        UI_CONNECT(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view_of(self, side))), "value-changed", follow_panning,
                   self);
    }
}
