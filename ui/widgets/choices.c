// The models under a list view from which the user chooses one item.
#include "ui/widgets/choices.h"

#include "ui/widgets/helpers.h"

// A view makes widgets for 200 rows at once, so those beyond a screenful wait until the graph has been painted.
enum { FIRST_ROWS = 24 };

struct _UiChoices {
    GObject parent;
    GtkListView *view; // owns the models
    GListStore *store;
    GtkFilter *filter;
    GtkSorter *sorter;
    GListModel *shown;
    GtkSliceListModel *slice;
    GtkSingleSelection *selection;
    GHashTable *rows;  // the set of the view's GtkListItems
    gpointer selected; // an item of `store`, or NULL
};

G_DEFINE_FINAL_TYPE(UiChoices, ui_choices, G_TYPE_OBJECT)

guint ui_choices_n_shown(UiChoices *self)
{
    return g_list_model_get_n_items(self->shown);
}

gpointer ui_choices_nth_shown(UiChoices *self, guint position)
{
    // The store keeps it alive.
    g_autoptr(GObject) item = g_list_model_get_item(self->shown, position);
    return item;
}

static void on_selection_changed(UiChoices *self)
{
    gpointer item = gtk_single_selection_get_selected_item(self->selection);
    if (item) {
        self->selected = item;
        g_signal_emit_by_name(self, "chosen", item);
    } else {
        // Ctrl+click unselects a row, but its item is still the one on screen.
        ui_choices_select(self, self->selected);
    }
}

static void scroll_to_selection(gpointer view)
{
    guint position = gtk_single_selection_get_selected(GTK_SINGLE_SELECTION(gtk_list_view_get_model(view)));
    if (position != GTK_INVALID_LIST_POSITION && gtk_widget_get_height(view) > 0)
        gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
}

void ui_choices_select(UiChoices *self, gpointer item)
{
    self->selected = item;
    if (item == gtk_single_selection_get_selected_item(self->selection))
        return;
    guint position = item ? 0 : GTK_INVALID_LIST_POSITION;
    while (position < ui_choices_n_shown(self) && ui_choices_nth_shown(self, position) != item)
        position++;
    g_signal_handlers_block_by_func(self->selection, on_selection_changed, self);
    gtk_single_selection_set_selected(self->selection, position);
    g_signal_handlers_unblock_by_func(self->selection, on_selection_changed, self);
    ui_after_frame(self->view, scroll_to_selection);
}

// The selection may have moved while the sidebar was hidden.
static void on_mapped(GtkWidget *view)
{
    ui_after_frame(view, scroll_to_selection);
}

static void show_every_row(gpointer view)
{
    UiChoices *self = g_object_get_data(view, "choices");
    gtk_slice_list_model_set_size(self->slice, G_MAXINT);
    ui_choices_select(self, self->selected);
}

void ui_choices_set_items(UiChoices *self, GPtrArray *items)
{
    self->selected = NULL;
    ui_release_focus(GTK_WIDGET(self->view));
    g_list_store_remove_all(self->store);
    gtk_slice_list_model_set_size(self->slice, FIRST_ROWS);
    g_list_store_splice(self->store, 0, 0, items->pdata, items->len);
    ui_after_frame(self->view, show_every_row);
}

void ui_choices_update_items(UiChoices *self, GPtrArray *items)
{
    guint before = g_list_model_get_n_items(G_LIST_MODEL(self->store));
    guint kept = MIN(before, items->len);
    if (kept == 0) {
        ui_choices_set_items(self, items);
        return;
    }
    ui_choices_select(self, NULL);
    if (kept < before)
        ui_release_focus(GTK_WIDGET(self->view));
    g_list_store_splice(self->store, kept, before - kept, items->pdata + kept, items->len - kept);
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
    gtk_sorter_changed(self->sorter, GTK_SORTER_CHANGE_DIFFERENT);
    GHashTableIter rows;
    g_hash_table_iter_init(&rows, self->rows);
    for (gpointer row; g_hash_table_iter_next(&rows, &row, NULL);)
        if (gtk_list_item_get_item(row))
            g_signal_emit_by_name(gtk_list_view_get_factory(self->view), "bind", row);
}

// A click on the selected row changes no selection, but asks to see the item again.
static void on_row_pressed(GtkListItem *row, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                           GtkEventController *gesture)
{
    GtkWidget *view = gtk_widget_get_ancestor(gtk_event_controller_get_widget(gesture), GTK_TYPE_LIST_VIEW);
    if (gtk_list_item_get_selected(row))
        on_selection_changed(g_object_get_data(G_OBJECT(view), "choices"));
}

static void set_up_row(UiChoices *self, GtkListItem *row)
{
    g_hash_table_add(self->rows, row);
    GtkGesture *click = gtk_gesture_click_new();
    UI_CONNECT(click, "pressed", on_row_pressed, row);
    gtk_widget_add_controller(gtk_list_item_get_child(row), GTK_EVENT_CONTROLLER(click));
}

static void tear_down_row(UiChoices *self, GtkListItem *row)
{
    g_hash_table_remove(self->rows, row);
}

static void ui_choices_finalize(GObject *object)
{
    g_hash_table_unref(UI_CHOICES(object)->rows);
    G_OBJECT_CLASS(ui_choices_parent_class)->finalize(object);
}

static void ui_choices_class_init(UiChoicesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_choices_finalize;
    g_signal_new("chosen", UI_TYPE_CHOICES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_OBJECT);
}

static void ui_choices_init(UiChoices *self)
{
    self->rows = g_hash_table_new(NULL, NULL);
}

UiChoices *ui_choices_attach(GtkListView *view, GtkFilter *filter, GtkSorter *sorter)
{
    UiChoices *self = g_object_new(UI_TYPE_CHOICES, NULL);
    self->view = view;
    self->filter = filter;
    self->sorter = sorter;
    self->store = g_list_store_new(G_TYPE_OBJECT);
    GtkFilterListModel *filtered = gtk_filter_list_model_new(G_LIST_MODEL(self->store), filter);
    self->shown = G_LIST_MODEL(gtk_sort_list_model_new(G_LIST_MODEL(filtered), sorter));
    self->slice = gtk_slice_list_model_new(self->shown, 0, FIRST_ROWS);
    g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(self->slice));
    self->selection = selection;
    gtk_single_selection_set_autoselect(selection, FALSE);
    // Without this, GTK ignores a request to select nothing.
    gtk_single_selection_set_can_unselect(selection, TRUE);
    UI_CONNECT(selection, "selection-changed", on_selection_changed, self);
    g_signal_connect_object(gtk_list_view_get_factory(view), "setup", G_CALLBACK(set_up_row), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    UI_CONNECT(gtk_list_view_get_factory(view), "teardown", tear_down_row, self);
    g_signal_connect(view, "map", G_CALLBACK(on_mapped), NULL);
    gtk_list_view_set_model(view, GTK_SELECTION_MODEL(selection));
    g_object_set_data_full(G_OBJECT(view), "choices", self, g_object_unref);
    return self;
}
