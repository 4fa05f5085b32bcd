// The two places where source edits show. Each is a box that is filled again whenever the edits change.
#include "ui/project/edit-views.h"

#include "ui/widgets/code-view.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

enum { MAX_PATCH_HEIGHT = 150 };

static GtkWidget *button_new(const char *label, const char *class, UiEdits *edits, void (*action)(UiEdits *))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(button, class);
    if (action)
        UI_CONNECT(button, "clicked", action, edits);
    return button;
}

static void preview(UiEdits *edits, GtkWidget *button)
{
    ui_edits_preview(
        edits, gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW))));
}

static GtkWidget *list_found(UiEdits *edits, UiEditsState state)
{
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(list), "boxed-list");
    ui_set_accessible_label(GTK_WIDGET(list), _("Source edits"));
    for (guint i = 0; i < state.found->found->len; i++) {
        const Suggestion *suggestion = state.found->found->pdata[i];
        g_autofree char *note = g_strdup_printf(_("Line %u · %u fewer retains and releases"), suggestion->line,
                                                suggestion->before - suggestion->after);
        GtkWidget *button = button_new(_("Preview"), "small", edits, NULL);
        gtk_widget_set_sensitive(button, suggestion != state.previewed);
        UI_CONNECT(button, "clicked", preview, edits);
        ui_set_accessible_label(ui_list_add(list, NULL, ui_two_line_new(suggestion->summary, NULL, note), button),
                                suggestion->summary);
    }
    if (state.found->found->len == 0)
        ui_list_add(list, NULL,
                    ui_wrapping_label_new(_("No edit was found that leaves fewer retains and releases."), "note"),
                    NULL);
    return GTK_WIDGET(list);
}

static void fill_list(GtkBox *box, UiEdits *edits)
{
    UiEditsState state = ui_edits_get_state(edits);
    ui_box_clear(box);
    gtk_widget_set_visible(GTK_WIDGET(box), state.is_possible);
    if (!state.is_possible)
        return;
    gtk_box_append(box, ui_wrapping_label_new(_("Edits to this function"), "section"));
    if (state.found) {
        gtk_box_append(box, list_found(edits, state));
        return;
    }
    GtkWidget *button = button_new(state.is_searching ? _("Compiling Each Edit…") : _("Find Edits That Remove Calls"),
                                   "small", edits, ui_edits_find);
    gtk_widget_set_sensitive(button, !state.is_searching);
    ui_set_tooltip(button, _("Compiles a copy of the file with each edit. The file stays as it is."));
    gtk_box_append(box, button);
}

// Only the lines that change, since the bar is low.
static GtkWidget *patch_view_new(const char *patch)
{
    g_auto(GStrv) lines = g_strsplit_set(patch, "\r\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines + 2; *line; line++)
        if (**line == '-' || **line == '+')
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", *line);
    GtkSourceView *view = g_object_new(GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "accepts-tab", FALSE, "tab-width", 4,
                                       "left-margin", 6, "top-margin", 4, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(view), "code");
    ui_code_view_set_up(view, "diff", "rgba(0,0,0,0)");
    ui_set_accessible_label(GTK_WIDGET(view), _("Patch"));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), text->str, -1);
    int height;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), text->str);
    pango_layout_get_pixel_size(layout, NULL, &height);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE, "min-content-height",
                        MIN(height + 8, MAX_PATCH_HEIGHT), NULL);
}

static void fill_bar(GtkBox *box, UiEdits *edits)
{
    UiEditsState state = ui_edits_get_state(edits);
    // A reload must not take a button from under the pointer.
    const char *shown = state.previewed ? state.previewed->summary : state.applied;
    if (shown == g_object_get_data(G_OBJECT(box), "shown"))
        return;
    g_object_set_data(G_OBJECT(box), "shown", (gpointer)shown);
    ui_box_clear(box);
    gtk_widget_set_visible(GTK_WIDGET(box), state.previewed || state.applied);
    if (!state.previewed && !state.applied)
        return;
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    g_autofree char *title = g_strdup_printf(state.previewed ? _("Preview: %s") : _("Applied: %s"),
                                             state.previewed ? state.previewed->summary : state.applied);
    g_autofree char *saving = state.previewed ? suggest_describe_saving(state.previewed) : NULL;
    GtkWidget *words = ui_two_line_new(title, "heading", saving);
    gtk_widget_set_hexpand(words, TRUE);
    gtk_widget_set_valign(words, GTK_ALIGN_CENTER);
    gtk_box_append(row, words);
    gtk_box_append(box, GTK_WIDGET(row));
    if (!state.previewed) {
        gtk_box_append(row, button_new(_("Undo"), "small", edits, ui_edits_undo));
        gtk_box_append(row, button_new(_("Keep"), "small", edits, ui_edits_keep));
        return;
    }
    gtk_box_append(row, button_new(_("Leave Preview"), "text-button", edits, ui_edits_discard));
    gtk_box_append(row, button_new(_("Apply to File"), "suggested-action", edits, ui_edits_apply));
    g_autofree char *risk = g_strdup_printf(_("You must know: %s"), state.previewed->risk);
    gtk_box_append(box, ui_wrapping_label_new(risk, NULL));
    gtk_box_append(box, patch_view_new(state.previewed->patch));
}

GtkWidget *ui_edit_list_new(UiEdits *edits)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    UI_CONNECT(edits, "changed", fill_list, box);
    return box;
}

GtkWidget *ui_edit_bar_new(UiEdits *edits)
{
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE, NULL);
    gtk_widget_add_css_class(box, "assumptions");
    UI_CONNECT(edits, "changed", fill_bar, box);
    return box;
}
