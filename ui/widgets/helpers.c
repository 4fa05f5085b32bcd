// Small pieces from which the panes build their rows.
#include "ui/widgets/helpers.h"

#include "ui/widgets/row-layout.h"

#include <glib/gi18n.h>

// GTK finds a label's least width by wrapping it there, which at one character a line takes milliseconds.
enum { MIN_TEXT_CHARS = 16 };

static GtkWidget *styled(GtkWidget *widget, const char *classes)
{
    g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
    for (char **name = names; *name; name++)
        gtk_widget_add_css_class(widget, *name);
    return widget;
}

GtkWidget *ui_wrapping_label_new(const char *text, const char *classes)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                               PANGO_WRAP_WORD_CHAR, "width-chars", MIN_TEXT_CHARS, NULL),
                  classes);
}

GtkWidget *ui_inscription_new(const char *classes)
{
    return styled(g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL),
                  classes);
}

GtkWidget *ui_two_line_new(const char *title, const char *classes, const char *note)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), ui_wrapping_label_new(title, classes));
    if (note)
        gtk_box_append(GTK_BOX(box), ui_wrapping_label_new(note, "note"));
    return box;
}

void ui_two_line_set(GtkWidget *entry, const char *title, const char *note)
{
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(entry)), title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(entry)), note);
}

// A row's labels fill its width anyway, so capping their natural width saves measuring them unwrapped.
static void limit_natural_width(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        gtk_label_set_max_width_chars(GTK_LABEL(widget), MIN_TEXT_CHARS);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        limit_natural_width(child);
}

GtkWidget *ui_list_add(GtkListBox *list, GtkWidget *prefix, GtkWidget *body, GtkWidget *suffix)
{
    limit_natural_width(body);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", ui_row_layout_new(prefix, body, suffix),
                                  "activatable", FALSE, NULL);
    gtk_list_box_append(list, row);
    return row;
}

void ui_release_focus(GtkWidget *widget)
{
    if (!gtk_widget_get_focus_child(widget))
        return;
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    if (scroller)
        gtk_widget_grab_focus(scroller);
}

void ui_list_truncate(GtkListBox *list, guint count)
{
    ui_release_focus(GTK_WIDGET(list));
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, (int)count));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void ui_list_clear(GtkListBox *list)
{
    ui_list_truncate(list, 0);
}

void ui_box_clear(GtkBox *box)
{
    ui_release_focus(GTK_WIDGET(box));
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

void ui_label_show(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

static gboolean on_query_tooltip(GtkWidget *widget, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                 G_GNUC_UNUSED gboolean keyboard, GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, g_object_get_data(G_OBJECT(widget), "tooltip"));
    return TRUE;
}

void ui_set_tooltip(GtkWidget *widget, const char *text)
{
    if (!gtk_widget_get_has_tooltip(widget)) {
        gtk_widget_set_has_tooltip(widget, TRUE);
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    }
    g_object_set_data_full(G_OBJECT(widget), "tooltip", g_strdup(text), g_free);
}

typedef struct {
    GtkWidget *widget;
    UiDeferredFunc work;
} Deferred;

static void run_deferred(gpointer data)
{
    g_autofree Deferred *deferred = data;
    if (gtk_widget_get_realized(deferred->widget))
        deferred->work(deferred->widget);
    g_object_unref(deferred->widget);
}

static gboolean on_frame_begun(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, gpointer work)
{
    g_idle_add_once(run_deferred, g_memdup2(&(Deferred){g_object_ref(widget), (UiDeferredFunc)work}, sizeof(Deferred)));
    return G_SOURCE_REMOVE;
}

void ui_after_frame(gpointer widget, UiDeferredFunc work)
{
    gtk_widget_add_tick_callback(widget, on_frame_begun, (gpointer)work, NULL);
}

static void restore_focus(gpointer data)
{
    g_autoptr(GtkWidget) popover = data;
    GtkRoot *root = gtk_widget_get_root(popover);
    if (!root || gtk_widget_get_visible(popover))
        return;
    g_autoptr(GtkWidget) earlier = g_object_steal_data(data, "earlier-focus");
    GtkWidget *focus = gtk_root_get_focus(root);
    // The chosen action may have moved the focus on purpose.
    if (focus && !gtk_widget_is_ancestor(focus, gtk_widget_get_parent(popover)))
        return;
    if (!earlier || !gtk_widget_get_mapped(earlier) || !gtk_widget_grab_focus(earlier))
        gtk_root_set_focus(root, NULL);
}

static void on_menu_closed(GtkPopover *popover)
{
    g_idle_add_once(restore_focus, g_object_ref(popover));
}

void ui_return_focus(GtkPopover *popover)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(popover)));
    if (focus && !gtk_widget_is_ancestor(focus, GTK_WIDGET(popover)))
        g_object_set_data_full(G_OBJECT(popover), "earlier-focus", g_object_ref(focus), g_object_unref);
    g_signal_handlers_disconnect_by_func(popover, on_menu_closed, NULL);
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
}

static void make_menu(GtkMenuButton *button, gpointer menu)
{
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_menu_model(button, menu);
    ui_return_focus(gtk_menu_button_get_popover(button));
}

void ui_set_menu(GtkMenuButton *button, GMenuModel *menu)
{
    gtk_widget_set_focus_on_click(gtk_widget_get_first_child(GTK_WIDGET(button)), FALSE);
    gtk_menu_button_set_create_popup_func(button, make_menu, g_object_ref(menu), g_object_unref);
}

void ui_set_css_class(GtkWidget *widget, const char *name, bool wanted)
{
    if (wanted)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void ui_set_accessible_label(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

const char *ui_fate_mark(ResultFate fate)
{
    static const char *const marks[RESULT_N_FATES] = {
        [RESULT_KEPT] = "•", [RESULT_MOVED] = "↕", [RESULT_REMOVED] = "−", [RESULT_REWRITTEN] = "~"};
    return marks[fate];
}

char *ui_describe_fates(const guint fates[RESULT_N_FATES])
{
    GString *text = g_string_new(NULL);
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++) {
        if (fates[fate] > 0)
            g_string_append_printf(text, "%s%u %s", text->len ? " · " : "", fates[fate], result_fate_name(fate));
    }
    if (text->len == 0)
        g_string_append(text, _("No ARC calls"));
    return g_string_free(text, FALSE);
}

guint ui_count_calls(const guint fates[RESULT_N_FATES])
{
    guint count = 0;
    for (ResultFate fate = 0; fate < RESULT_N_FATES; fate++)
        count += fates[fate];
    return count;
}

void ui_measure_lines(GtkTextView *view)
{
    g_signal_emit_by_name(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), "value-changed");
}

static void scroll_to_place(gpointer view)
{
    GtkTextMark *place =
        gtk_widget_get_mapped(view) ? gtk_text_buffer_get_mark(gtk_text_view_get_buffer(view), "place") : NULL;
    if (!place)
        return;
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_mark(gtk_text_view_get_buffer(view), &start, place);
    int top = 0;
    int height = 0;
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    top += gtk_text_view_get_top_margin(view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(view);
    double page = gtk_adjustment_get_page_size(scroll);
    // The view's own scrolling is animated, and GTK 4.8 trips over that if the view is hidden meanwhile.
    gtk_adjustment_clamp_page(scroll, top - page * 0.3, top + height + page * 0.3);
}

void ui_scroll_to_line(GtkTextView *view, int line)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    // With a name that exists, this moves the mark.
    gtk_text_buffer_create_mark(buffer, "place", &start, TRUE);
    // By then the view has a size and has measured its lines.
    ui_after_frame(view, scroll_to_place);
}
