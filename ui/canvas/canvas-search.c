// Text search in the graph.
#include "ui/canvas/canvas-private.h"

#include <glib/gi18n.h>

static guint n_matches(const UiCanvas *self)
{
    return self->matches ? self->matches->len : 0;
}

static void show_count(UiCanvas *self)
{
    g_autofree char *count = g_strdup_printf(_("%u of %u"), self->match + 1, n_matches(self));
    gtk_label_set_text(self->search_count, n_matches(self) > 0 ? count : self->matches ? _("No matches") : "");
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "canvas.find-next", n_matches(self) > 0);
}

void ui_canvas_update_search(UiCanvas *self)
{
    const GraphScene *scene = ui_viewport_get_scene(self->viewport);
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->search_entry));
    g_clear_pointer(&self->matches, g_array_unref);
    if (scene && *text && gtk_search_bar_get_search_mode(self->search_bar))
        self->matches = graph_scene_search(scene, text);
    if (self->match >= n_matches(self))
        self->match = 0;
    ui_viewport_set_matches(self->viewport, self->matches);
    show_count(self);
}

static void go_to_match(UiCanvas *self, int offset)
{
    if (n_matches(self) == 0)
        return;
    self->match = (self->match + n_matches(self) + offset) % n_matches(self);
    show_count(self);
    ui_canvas_reveal(self, g_array_index(self->matches, IrValueId, self->match));
}

static void on_search_changed(UiCanvas *self)
{
    self->match = 0;
    ui_canvas_update_search(self);
    go_to_match(self, 0);
}

static void on_next(UiCanvas *self)
{
    go_to_match(self, 1);
}

static void on_previous(UiCanvas *self)
{
    go_to_match(self, -1);
}

// The match becomes the selection, so that the keyboard carries on from there.
static void on_stop(UiCanvas *self)
{
    if (n_matches(self) > 0)
        ui_session_select(self->session, g_array_index(self->matches, IrValueId, self->match));
    gtk_search_bar_set_search_mode(self->search_bar, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void find(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
    UiCanvas *self = UI_CANVAS(widget);
    gtk_search_bar_set_search_mode(self->search_bar, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
    gtk_editable_select_region(GTK_EDITABLE(self->search_entry), 0, -1);
}

static void find_next(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *direction)
{
    go_to_match(UI_CANVAS(widget), g_variant_get_int32(direction));
}

void ui_canvas_install_search(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "canvas.find", NULL, find);
    gtk_widget_class_install_action(class, "canvas.find-next", "i", find_next);
}

void ui_canvas_connect_search(UiCanvas *self)
{
    g_signal_connect_swapped(self->search_entry, "search-changed", G_CALLBACK(on_search_changed), self);
    g_signal_connect_swapped(self->search_entry, "activate", G_CALLBACK(on_next), self);
    g_signal_connect_swapped(self->search_entry, "next-match", G_CALLBACK(on_next), self);
    g_signal_connect_swapped(self->search_entry, "previous-match", G_CALLBACK(on_previous), self);
    // Before the bar's own handler, which empties the entry.
    g_signal_connect_swapped(self->search_entry, "stop-search", G_CALLBACK(on_stop), self);
    gtk_search_bar_connect_entry(self->search_bar, GTK_EDITABLE(self->search_entry));
}
