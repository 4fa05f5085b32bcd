// Keeps the unseen widgets in step with the scene and the camera, a moment after those come to rest.
#include "ui/canvas/outline.h"

#include <glib/gi18n.h>

enum { MAX_LINES = 240, DELAY_MS = 120 };

#define UI_TYPE_OUTLINE (ui_outline_get_type())
G_DECLARE_FINAL_TYPE(UiOutline, ui_outline, UI, OUTLINE, GtkWidget)

// The whole graph, a block or a line.
struct _UiOutline {
    GtkWidget parent;
    GdkRectangle area; // within the viewport
    char *text;
    // Of the whole graph.
    UiViewport *viewport;
    guint timeout;
};

G_DEFINE_FINAL_TYPE(UiOutline, ui_outline, GTK_TYPE_WIDGET)

static void allocate(GtkWidget *widget, GtkAllocation area)
{
    // GTK insists that a widget is measured first.
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(widget, &area, -1);
}

void ui_outline_allocate(GtkWidget *outline, int width, int height)
{
    allocate(outline, (GtkAllocation){0, 0, width, height});
}

static void ui_outline_size_allocate(GtkWidget *widget, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                                     int baseline G_GNUC_UNUSED)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        GdkRectangle area = UI_OUTLINE(child)->area;
        area.x -= UI_OUTLINE(widget)->area.x;
        area.y -= UI_OUTLINE(widget)->area.y;
        allocate(child, area);
    }
}

// The child of `parent` that follows `previous`, made if there is none.
static GtkWidget *next_child(GtkWidget *parent, GtkWidget *previous, bool is_block)
{
    GtkWidget *child = previous ? gtk_widget_get_next_sibling(previous) : gtk_widget_get_first_child(parent);
    if (!child) {
        child = g_object_new(UI_TYPE_OUTLINE, "accessible-role",
                             is_block ? GTK_ACCESSIBLE_ROLE_LIST : GTK_ACCESSIBLE_ROLE_LIST_ITEM, "focusable",
                             !is_block, NULL);
        gtk_widget_set_parent(child, parent);
    }
    return child;
}

static void remove_after(GtkWidget *parent, GtkWidget *last)
{
    while (parent && gtk_widget_get_last_child(parent) != last)
        gtk_widget_unparent(gtk_widget_get_last_child(parent));
}

static void show_item(UiOutline *self, const GraphOutlineItem *item, UiViewport *viewport)
{
    GdkRectangle area = ui_viewport_area(viewport, item->rect);
    if (!gdk_rectangle_equal(&area, &self->area)) {
        gtk_widget_queue_allocate(gtk_widget_get_parent(GTK_WIDGET(self)));
        gtk_widget_queue_allocate(GTK_WIDGET(self));
    }
    self->area = area;
    if (g_strcmp0(self->text, item->text) == 0)
        return;
    g_free(self->text);
    self->text = g_strdup(item->text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->text, -1);
}

static void update(gpointer data)
{
    UiOutline *self = data;
    GtkWidget *viewport = GTK_WIDGET(self->viewport);
    self->timeout = 0;
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    g_autoptr(GArray) items = scene && gtk_widget_get_mapped(viewport) ? graph_scene_outline(scene, MAX_LINES) : NULL;
    bool has_focus = gtk_widget_is_focus(viewport) || gtk_widget_get_focus_child(viewport);
    GtkWidget *selected = viewport;
    GtkWidget *block = NULL;
    GtkWidget *line = NULL;
    for (guint i = 0; items && i < items->len; i++) {
        const GraphOutlineItem *item = &g_array_index(items, GraphOutlineItem, i);
        if (item->is_block) {
            remove_after(block, line);
            block = next_child(GTK_WIDGET(self), block, true);
        }
        line = item->is_block ? NULL : next_child(block, line, false);
        show_item(UI_OUTLINE(line ? line : block), item, self->viewport);
        selected = item->selected ? line : selected;
    }
    remove_after(block, line);
    remove_after(GTK_WIDGET(self), block);
    if (has_focus)
        gtk_widget_grab_focus(selected);
}

static void schedule(UiOutline *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    self->timeout = g_timeout_add_once(DELAY_MS, update, self);
}

static void ui_outline_snapshot(GtkWidget *widget G_GNUC_UNUSED, GtkSnapshot *snapshot G_GNUC_UNUSED)
{
}

// The arrow keys move between lines; Tab passes the graph as one stop.
static gboolean ui_outline_focus(GtkWidget *widget G_GNUC_UNUSED, GtkDirectionType direction G_GNUC_UNUSED)
{
    return FALSE;
}

static void ui_outline_dispose(GObject *object)
{
    UiOutline *self = UI_OUTLINE(object);
    g_clear_handle_id(&self->timeout, g_source_remove);
    g_clear_pointer(&self->text, g_free);
    remove_after(GTK_WIDGET(self), NULL);
    G_OBJECT_CLASS(ui_outline_parent_class)->dispose(object);
}

static void ui_outline_class_init(UiOutlineClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_outline_dispose;
    GTK_WIDGET_CLASS(class)->size_allocate = ui_outline_size_allocate;
    GTK_WIDGET_CLASS(class)->snapshot = ui_outline_snapshot;
    GTK_WIDGET_CLASS(class)->focus = ui_outline_focus;
}

static void ui_outline_init(UiOutline *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

GtkWidget *ui_outline_new(UiViewport *viewport)
{
    UiOutline *self = g_object_new(UI_TYPE_OUTLINE, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    self->viewport = viewport;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Blocks"), -1);
    g_signal_connect_object(viewport, "moved", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(viewport, "map", G_CALLBACK(schedule), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
