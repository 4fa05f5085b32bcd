// The model of a list view whose rows are known by position alone.
#include "ui/rows.h"

struct _UiRows {
    GObject parent;
    GtkListView *view;
    guint count;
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

G_DEFINE_FINAL_TYPE_WITH_CODE(UiRows, ui_rows, G_TYPE_OBJECT, G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static void ui_rows_class_init(G_GNUC_UNUSED UiRowsClass *class)
{
}

static void ui_rows_init(UiRows *self)
{
    self->selected = GTK_INVALID_LIST_POSITION;
}

UiRows *ui_rows_attach(GtkListView *view, UiRowChosen chosen, gpointer owner)
{
    g_autoptr(UiRows) self = g_object_new(UI_TYPE_ROWS, NULL);
    self->view = view;
    self->chosen = chosen;
    self->owner = owner;
    gtk_list_view_set_model(view, GTK_SELECTION_MODEL(self));
    return self;
}

// In two steps, because a view that is told of a replacement searches all the new rows for its old ones.
void ui_rows_reset(UiRows *self, guint count)
{
    guint old = self->count;
    self->selected = GTK_INVALID_LIST_POSITION;
    self->count = 0;
    g_list_model_items_changed(G_LIST_MODEL(self), 0, old, 0);
    self->count = count;
    g_list_model_items_changed(G_LIST_MODEL(self), 0, 0, count);
}

void ui_rows_select(UiRows *self, guint position)
{
    if (position == self->selected)
        return;
    move_selection(self, position);
    if (position < self->count)
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
}
