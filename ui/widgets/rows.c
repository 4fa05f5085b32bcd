// The model of a list view whose rows are known by position alone.
#include "ui/widgets/rows.h"

// A view makes widgets for 200 rows, so those beyond a screenful are added after the first frame.
enum { FIRST_ROWS = 24 };

struct _UiRows {
    GObject parent;
    GtkListView *view;
    GHashTable *items; // the view's GtkListItems
    guint count;       // that the view has been told of
    guint total;
    guint frames_to_wait; // before the view knows where the rows are
    guint selected;
    UiRowChosen chosen;
    gpointer owner;
};

static GType get_item_type(G_GNUC_UNUSED GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return UI_ROWS(model)->count;
}

static gpointer get_item(GListModel *model, guint position)
{
    return position < UI_ROWS(model)->count ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    return position == UI_ROWS(model)->selected;
}

static void move_selection(UiRows *self, guint position)
{
    guint changed[] = {self->selected, position};
    self->selected = position;
    for (guint i = 0; i < G_N_ELEMENTS(changed); i++) {
        if (changed[i] < self->count)
            gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), changed[i], 1);
    }
}

static gboolean select_item(GtkSelectionModel *model, guint position, G_GNUC_UNUSED gboolean unselect_rest)
{
    UiRows *self = UI_ROWS(model);
    move_selection(self, position);
    self->chosen(self->owner, position);
    return TRUE;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static void selection_model_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->select_item = select_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(UiRows, ui_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static void ui_rows_finalize(GObject *object)
{
    g_hash_table_unref(UI_ROWS(object)->items);
    G_OBJECT_CLASS(ui_rows_parent_class)->finalize(object);
}

static void ui_rows_class_init(UiRowsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_rows_finalize;
}

static void ui_rows_init(UiRows *self)
{
    self->selected = GTK_INVALID_LIST_POSITION;
    self->items = g_hash_table_new(NULL, NULL);
}

static void add_item(UiRows *self, GtkListItem *item)
{
    g_hash_table_add(self->items, item);
}

static void remove_item(UiRows *self, GtkListItem *item)
{
    g_hash_table_remove(self->items, item);
}

UiRows *ui_rows_attach(GtkListView *view, UiRowChosen chosen, gpointer owner)
{
    g_autoptr(UiRows) self = g_object_new(UI_TYPE_ROWS, NULL);
    self->view = view;
    self->chosen = chosen;
    self->owner = owner;
    GtkListItemFactory *factory = gtk_list_view_get_factory(view);
    g_signal_connect_object(factory, "setup", G_CALLBACK(add_item), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "teardown", G_CALLBACK(remove_item), self, G_CONNECT_SWAPPED);
    gtk_list_view_set_model(view, GTK_SELECTION_MODEL(self));
    return self;
}

static void scroll_to_selection(UiRows *self)
{
    if (self->selected < self->count && gtk_widget_get_height(GTK_WIDGET(self->view)) > 0)
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", self->selected);
}

static void set_count(UiRows *self, guint count)
{
    guint old = self->count;
    guint kept = MIN(old, count);
    self->count = count;
    g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, count - kept);
}

static gboolean on_frame(G_GNUC_UNUSED GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, gpointer data)
{
    UiRows *self = data;
    if (--self->frames_to_wait > 0)
        return G_SOURCE_CONTINUE;
    if (self->count < self->total) {
        set_count(self, self->total);
        self->frames_to_wait = 1;
        return G_SOURCE_CONTINUE;
    }
    scroll_to_selection(self);
    return G_SOURCE_REMOVE;
}

// The rows that there are get new text, which is several times quicker than making new ones.
void ui_rows_reset(UiRows *self, guint count)
{
    guint kept = MIN(self->count, count);
    self->total = count;
    set_count(self, MIN(count, MAX(kept, FIRST_ROWS)));
    move_selection(self, GTK_INVALID_LIST_POSITION);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), 0);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, self->items);
    for (gpointer item; g_hash_table_iter_next(&iterator, &item, NULL);) {
        if (gtk_list_item_get_position(item) < kept)
            g_signal_emit_by_name(gtk_list_view_get_factory(self->view), "bind", item);
    }
    if (self->frames_to_wait == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->view), on_frame, self, NULL);
    self->frames_to_wait = 2;
}

void ui_rows_select(UiRows *self, guint position)
{
    if (position == self->selected)
        return;
    move_selection(self, position);
    if (self->frames_to_wait == 0)
        scroll_to_selection(self);
}
