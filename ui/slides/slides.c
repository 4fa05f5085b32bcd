// The button, the editor's window, and showing a slide in the main window.
#include "ui/slides/slides-private.h"

#include "core/explain/text/pretty-print.h"
#include "ui/widgets/helpers.h"
#include "ui/window/window.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(UiSlides, ui_slides, ADW_TYPE_BIN)

static void update_labels(UiSlides *self)
{
    guint count = ui_deck_get_length(self->deck);
    g_autofree char *label = count > 0 ? g_strdup_printf(_("Slides (%u)"), count) : g_strdup(_("Slides"));
    gtk_button_set_label(self->button, label);
    if (!self->editor)
        return;
    g_autofree char *name = ui_slides_name(self);
    g_autofree char *subtitle = !ui_slides_has_unsaved(self) ? g_strdup(self->path ? name : "")
                                : self->path                 ? g_strdup_printf(_("%s (not saved)"), name)
                                                             : g_strdup(_("Not saved"));
    ui_deck_editor_set_subtitle(self->editor, subtitle);
}

static void on_deck_changed(UiSlides *self)
{
    update_labels(self);
    ui_slides_update_actions(self);
    ui_slides_follow_change(self);
}

// The editor.

static void forget_editor(UiSlides *self)
{
    self->editor = NULL;
}

void ui_slides_edit(UiSlides *self)
{
    if (!self->editor) {
        self->editor = ui_deck_editor_new(self->deck, G_ACTION_GROUP(self->actions));
        g_object_set_data(G_OBJECT(self->editor), "slides", self);
        UI_CONNECT(self->editor, "unrealize", forget_editor, self);
        UI_CONNECT(self->session, "message", ui_deck_editor_show_message, self->editor);
        update_labels(self);
    }
    gtk_window_present(GTK_WINDOW(self->editor));
}

GtkWidget *ui_slides_dialog_parent(UiSlides *self)
{
    bool in_main_window = !self->editor || gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    return in_main_window ? GTK_WIDGET(self) : GTK_WIDGET(self->editor);
}

UiSlides *ui_slides_from_dialog_parent(GtkWidget *widget)
{
    return UI_IS_SLIDES(widget) ? UI_SLIDES(widget) : g_object_get_data(G_OBJECT(widget), "slides");
}

// Showing a slide in the window.

// False if another document is open.
static bool show_wanted(UiSlides *self)
{
    const ExportPage *slide = ui_figure_get_page(self->wanted_slide, 0);
    const InputDocument *document = ui_session_get_document(self->session);
    if (!document || !deck_slide_has_source(slide, document, ui_session_get_request(self->session)->pipeline))
        return false;
    ui_session_set_notes(self->session, slide->result, slide->notes);
    ui_session_show(self->session, &slide->view, slide->result->assumptions);
    return true;
}

static void on_source_opened(GObject *session, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    if (ui_session_open_finish(UI_SESSION(session), result) && self->wanted_slide)
        show_wanted(self);
}

static void open_source(gpointer data)
{
    UiSlides *self = data;
    if (!self->wanted_slide)
        return;
    const ExportPage *slide = ui_figure_get_page(self->wanted_slide, 0);
    const InputDocument *document = deck_slide_document(slide);
    g_autofree char *path = self->path ? g_strdup(self->path) : ui_slides_name(self);
    g_autofree char *function = explain_function_name(slide->result->module, slide->result->id);
    UiLoadRequest request = {.path = path,
                             .contents = document->text,
                             .pipeline = slide->result->pipeline,
                             .against = document->other_text ? document->other_name : NULL,
                             .against_contents = document->other_text};
    UiInitialView start = {.function = function, .selection = IR_NO_VALUE};
    ui_session_open(self->session, &request, &start, on_source_opened, g_object_ref(self));
}

void ui_slides_show(UiSlides *self, guint index)
{
    g_set_object(&self->wanted_slide, ui_deck_get_slide(self->deck, index));
    if (!show_wanted(self))
        ui_window_confirm_discard(GTK_WIDGET(self), open_source, self);
}

// A pending load holds a reference, so the widget can outlive its window and must not act then.
void ui_slides_close(UiSlides *self)
{
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->wanted_slide);
    if (self->editor)
        gtk_window_destroy(GTK_WINDOW(self->editor));
    g_clear_handle_id(&self->copy_timer, g_source_remove);
    if (self->recovery)
        ui_recovery_remove(self->recovery);
    g_clear_pointer(&self->recovery, ui_recovery_free);
}

static void ui_slides_finalize(GObject *object)
{
    UiSlides *self = UI_SLIDES(object);
    g_clear_handle_id(&self->copy_timer, g_source_remove);
    g_clear_pointer(&self->recovery, ui_recovery_free);
    g_clear_pointer(&self->offered, ui_recovery_free);
    g_object_unref(self->session);
    g_object_unref(self->deck);
    g_object_unref(self->actions);
    g_free(self->path);
    g_bytes_unref(self->saved);
    g_free(self->wanted_path);
    g_clear_object(&self->wanted_slide);
    g_clear_object(&self->reading);
    G_OBJECT_CLASS(ui_slides_parent_class)->finalize(object);
}

static void ui_slides_class_init(UiSlidesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ui_slides_finalize;
}

static void ui_slides_init(UiSlides *self)
{
    self->deck = ui_deck_new();
    self->recovery = ui_recovery_new();
    self->button = g_object_new(GTK_TYPE_BUTTON, "action-name", "slides.edit", "tooltip-text",
                                _("Edit the Slides of a Talk (F4)"), NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
    ui_slides_add_actions(self);
}

GtkWidget *ui_slides_new(UiSession *session)
{
    UiSlides *self = g_object_new(UI_TYPE_SLIDES, NULL);
    self->session = g_object_ref(session);
    UI_CONNECT(self->deck, "changed", on_deck_changed, self);
    UI_CONNECT(session, "notify::result", ui_slides_update_actions, self);
    on_deck_changed(self);
    return GTK_WIDGET(self);
}
