// The rows stay where they are and show whichever slides are there now. Only those in sight are laid out.
#include "ui/slides/thumbnails.h"

#include "core/explain/text/pretty-print.h"
#include "ui/slides/slide-view.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

enum { PICTURE_WIDTH = 176, PICTURE_HEIGHT = 99 };

struct _UiThumbnails {
    AdwBin parent;
    UiDeck *deck;
    GtkListBox *list;
    GtkAdjustment *scroll;
    GPtrArray *pictures; // UiSlideView, one for each row
    bool updating;
    bool dragging;
};

G_DEFINE_FINAL_TYPE(UiThumbnails, ui_thumbnails, ADW_TYPE_BIN)

static const UiKey KEYS[] = {{"Delete|KP_Delete", "slides.delete"}};

static GtkWidget *row_at(UiThumbnails *self, guint index)
{
    return GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)index));
}

// "2. render: The retain moves"
static void name_row(UiThumbnails *self, guint index)
{
    const ExportPage *page = ui_figure_get_page(ui_deck_get_slide(self->deck, index), 0);
    g_autofree char *title = page->title    ? g_strdup(page->title)
                             : page->result ? explain_function_name(page->result->module, page->result->id)
                                            : g_strdup(_("Untitled"));
    g_autofree char *name =
        g_strdup_printf("%u. %s%s%s", index + 1, title, page->caption ? ": " : "", page->caption ? page->caption : "");
    ui_set_accessible_label(row_at(self, index), name);
}

static void show_pictures(UiThumbnails *self)
{
    double top = gtk_adjustment_get_value(self->scroll);
    double bottom = top + gtk_adjustment_get_page_size(self->scroll);
    GtkListBoxRow *first = gtk_list_box_get_row_at_y(self->list, (int)top);
    guint from = first ? gtk_list_box_row_get_index(first) : 0;
    guint to = from + (guint)((bottom - top) / PICTURE_HEIGHT) + 1;
    // Removing rows scrolls the list, while there are still more of them than slides.
    for (guint i = 0; i < MIN(self->pictures->len, ui_deck_get_length(self->deck)); i++) {
        guint slide = 0;
        UiFigure *picture = i >= from && i <= to ? ui_deck_get_picture(self->deck, i, &slide) : NULL;
        ui_slide_view_show(self->pictures->pdata[i], picture, slide);
    }
}

static void scroll_to_selected(gpointer data)
{
    UiThumbnails *self = data;
    GtkWidget *row = row_at(self, ui_deck_get_selected(self->deck));
    graphene_rect_t bounds;
    if (row && gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &bounds))
        gtk_adjustment_clamp_page(self->scroll, bounds.origin.y, bounds.origin.y + bounds.size.height);
    show_pictures(self);
}

static void add_row(UiThumbnails *self)
{
    g_autofree char *text = g_strdup_printf("%u", self->pictures->len + 1);
    GtkWidget *number =
        g_object_new(GTK_TYPE_LABEL, "label", text, "width-chars", 2, "hexpand", TRUE, "valign", GTK_ALIGN_START, NULL);
    GtkWidget *picture =
        g_object_new(UI_TYPE_SLIDE_VIEW, "width-request", PICTURE_WIDTH, "height-request", PICTURE_HEIGHT, NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(box, number);
    gtk_box_append(box, picture);
    gtk_list_box_append(self->list, GTK_WIDGET(box));
    g_ptr_array_add(self->pictures, picture);
}

static void update(UiThumbnails *self)
{
    guint length = ui_deck_get_length(self->deck);
    bool focused = gtk_widget_get_focus_child(GTK_WIDGET(self->list)) != NULL;
    self->updating = true;
    if (self->pictures->len > length) {
        g_ptr_array_set_size(self->pictures, (int)length);
        gtk_list_box_unselect_all(self->list);
        ui_list_truncate(self->list, length);
    }
    while (self->pictures->len < length)
        add_row(self);
    for (guint i = 0; i < length; i++)
        name_row(self, i);
    GtkWidget *selected = row_at(self, ui_deck_get_selected(self->deck));
    gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(selected));
    if (selected && focused)
        gtk_widget_grab_focus(selected);
    self->updating = false;
    show_pictures(self);
    ui_after_frame(self, scroll_to_selected);
}

static void on_row_selected(UiThumbnails *self, GtkListBoxRow *row)
{
    if (row && !self->updating && (guint)gtk_list_box_row_get_index(row) != ui_deck_get_selected(self->deck))
        ui_deck_select(self->deck, gtk_list_box_row_get_index(row));
}

static void on_row_activated(UiThumbnails *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "slides.show", NULL);
}

// The slide follows the pointer, so the list shows the order that a drop would give.
static void on_drag_update(UiThumbnails *self, double x, double y, GtkGestureDrag *gesture)
{
    double start;
    gtk_gesture_drag_get_start_point(gesture, NULL, &start);
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)(self->dragging ? start + y : start));
    if (row && self->dragging) {
        ui_deck_move(self->deck, gtk_list_box_row_get_index(row), gesture);
    } else if (row && gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)x, (int)y)) {
        self->dragging = true;
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
        ui_deck_select(self->deck, gtk_list_box_row_get_index(row));
        gtk_widget_grab_focus(GTK_WIDGET(row));
    }
}

static void on_drag_end(UiThumbnails *self, double x, double y, GtkGestureDrag *gesture)
{
    if (self->dragging)
        on_drag_update(self, x, y, gesture);
    self->dragging = false;
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
}

static gboolean ui_thumbnails_grab_focus(GtkWidget *widget)
{
    UiThumbnails *self = UI_THUMBNAILS(widget);
    GtkWidget *row = row_at(self, ui_deck_get_selected(self->deck));
    return row && gtk_widget_grab_focus(row);
}

static void ui_thumbnails_dispose(GObject *object)
{
    UiThumbnails *self = UI_THUMBNAILS(object);
    // The rows are about to go, which must not select others.
    self->updating = true;
    g_ptr_array_set_size(self->pictures, 0);
    G_OBJECT_CLASS(ui_thumbnails_parent_class)->dispose(object);
}

static void ui_thumbnails_finalize(GObject *object)
{
    g_object_unref(UI_THUMBNAILS(object)->deck);
    g_ptr_array_unref(UI_THUMBNAILS(object)->pictures);
    G_OBJECT_CLASS(ui_thumbnails_parent_class)->finalize(object);
}

static void ui_thumbnails_class_init(UiThumbnailsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_thumbnails_dispose;
    G_OBJECT_CLASS(class)->finalize = ui_thumbnails_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = ui_thumbnails_grab_focus;
}

static void ui_thumbnails_init(UiThumbnails *self)
{
    self->pictures = g_ptr_array_new();
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "activate-on-single-click", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->list), "thumbnails");
    ui_set_accessible_label(GTK_WIDGET(self->list), _("Slides"));
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", self->list, NULL);
    adw_bin_set_child(ADW_BIN(self), scroller);
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    self->scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    UI_CONNECT(self->scroll, "value-changed", show_pictures, self);
    UI_CONNECT(self->scroll, "changed", show_pictures, self);
    UI_CONNECT(self->list, "row-selected", on_row_selected, self);
    UI_CONNECT(self->list, "row-activated", on_row_activated, self);
    ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_LOCAL, KEYS, G_N_ELEMENTS(KEYS));
    GtkGesture *drag = gtk_gesture_drag_new();
    UI_CONNECT(drag, "drag-update", on_drag_update, self);
    UI_CONNECT(drag, "drag-end", on_drag_end, self);
    gtk_widget_add_controller(GTK_WIDGET(self->list), GTK_EVENT_CONTROLLER(drag));
}

GtkWidget *ui_thumbnails_new(UiDeck *deck)
{
    UiThumbnails *self = g_object_new(UI_TYPE_THUMBNAILS, NULL);
    self->deck = g_object_ref(deck);
    UI_CONNECT(deck, "changed", update, self);
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
    update(self);
    return GTK_WIDGET(self);
}
