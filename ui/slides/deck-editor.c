// Keeps the editor's fields and the selected slide the same.
#include "ui/slides/deck-editor.h"

#include "core/export/figure/formats.h"
#include "ui/slides/slide-view.h"
#include "ui/slides/thumbnails.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/part-chooser.h"

#include <glib/gi18n.h>

struct _UiDeckEditor {
    AdwWindow parent;
    UiDeck *deck;
    bool updating;

    AdwWindowTitle *heading;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkBox *columns;
    UiSlideView *preview;
    GtkLabel *notice;
    GtkEditable *title;
    GtkTextView *text;
    GtkTextView *caption;
    GtkTextView *speaker_notes;
    GtkWidget *text_field;
    GtkLabel *text_label;
    GtkWidget *caption_field;
    GtkWidget *parts_field;
    UiPartChooser *parts;
};

G_DEFINE_FINAL_TYPE(UiDeckEditor, ui_deck_editor, ADW_TYPE_WINDOW)

// These come before the fields' own, so that there is one history of changes.
static const UiKey KEYS[] = {
    {"<Control>z", "slides.undo"},
    {"<Control><Shift>z|<Control>y", "slides.redo"},
    {"<Control>s", "slides.save"},
    {"<Control><Shift>s", "slides.save-as"},
    {"<Control>e", "slides.export"},
    {"<Control>d", "slides.duplicate"},
    {"<Control>u", "slides.update"},
    {"<Alt>Up", "slides.move-up"},
    {"<Alt>Down", "slides.move-down"},
    {"F5", "slides.present"},
    {"<Shift>F5", "slides.present-from-here"},
    {"<Control>w", "window.close"},
};

static char *text_of(GtkTextView *view)
{
    char *text;
    g_object_get(gtk_text_view_get_buffer(view), "text", &text, NULL);
    return text;
}

// Leaves the cursor alone in the field that the change came from.
static void set_text(gpointer field, const char *text)
{
    g_autofree char *shown = NULL;
    g_object_get(field, "text", &shown, NULL);
    if (!g_str_equal(shown, text ? text : ""))
        g_object_set(field, "text", text ? text : "", NULL);
}

static void show_notice(UiDeckEditor *self, const ExportFigure *figure, guint slide)
{
    g_autofree char *notice = figure ? export_legibility_notice(figure, slide) : NULL;
    ui_label_show(self->notice, notice);
}

static void update(UiDeckEditor *self)
{
    const ExportPage *page = ui_deck_get_selected_page(self->deck);
    gtk_stack_set_visible_child_name(self->pages, page ? "slides" : "empty");
    guint slide = 0;
    UiFigure *picture = page ? ui_deck_get_picture(self->deck, ui_deck_get_selected(self->deck), &slide) : NULL;
    ui_slide_view_show(self->preview, picture, slide);
    if (!page)
        return;
    bool is_title = page->kind == EXPORT_PAGE_TITLE;
    bool has_text = is_title || page->kind == EXPORT_PAGE_TEXT;
    self->updating = true;
    set_text(self->title, page->title);
    set_text(gtk_text_view_get_buffer(self->text), page->text);
    set_text(gtk_text_view_get_buffer(self->caption), page->caption);
    set_text(gtk_text_view_get_buffer(self->speaker_notes), page->speaker_notes);
    ui_part_chooser_set(self->parts, page->kind, page->hidden);
    self->updating = false;
    gtk_label_set_text_with_mnemonic(self->text_label,
                                     is_title ? _("Te_xt Under the Title") : _("Te_xt, Where “- ” Begins a Bullet"));
    gtk_widget_set_visible(self->text_field, has_text);
    gtk_widget_set_visible(self->caption_field, !is_title);
    gtk_widget_set_visible(self->parts_field, !has_text);
}

static void on_edited(UiDeckEditor *self, gpointer field)
{
    if (self->updating || !ui_deck_get_selected_page(self->deck))
        return;
    g_autofree char *text = text_of(self->text);
    g_autofree char *caption = text_of(self->caption);
    g_autofree char *speaker_notes = text_of(self->speaker_notes);
    ExportPage page = *ui_deck_get_selected_page(self->deck);
    page.title = gtk_editable_get_text(self->title);
    page.text = text;
    page.caption = caption;
    page.speaker_notes = speaker_notes;
    page.hidden = ui_part_chooser_get_hidden(self->parts);
    ui_deck_replace(self->deck, &page, field == self->parts ? NULL : field);
}

void ui_deck_editor_set_subtitle(UiDeckEditor *self, const char *text)
{
    adw_window_title_set_subtitle(self->heading, text);
}

void ui_deck_editor_show_message(UiDeckEditor *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

void ui_deck_editor_focus_title(UiDeckEditor *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->title));
}

static void ui_deck_editor_finalize(GObject *object)
{
    g_object_unref(UI_DECK_EDITOR(object)->deck);
    G_OBJECT_CLASS(ui_deck_editor_parent_class)->finalize(object);
}

static void ui_deck_editor_class_init(UiDeckEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ui_deck_editor_finalize;
    g_type_ensure(UI_TYPE_SLIDE_VIEW);
    g_type_ensure(UI_TYPE_PART_CHOOSER);
    ui_set_template(widget_class, UI_RESOURCE("slides/deck-editor.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, heading);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, toasts);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, pages);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, columns);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, preview);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, notice);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, title);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, text);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, caption);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, speaker_notes);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, text_field);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, text_label);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, caption_field);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, parts_field);
    gtk_widget_class_bind_template_child(widget_class, UiDeckEditor, parts);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ui_deck_editor_init(UiDeckEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_event_controller_set_propagation_phase(
        ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_LOCAL, KEYS, G_N_ELEMENTS(KEYS)), GTK_PHASE_CAPTURE);
    GtkTextView *views[] = {self->text, self->caption, self->speaker_notes};
    for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
        gtk_text_buffer_set_enable_undo(gtk_text_view_get_buffer(views[i]), FALSE);
        UI_CONNECT(gtk_text_view_get_buffer(views[i]), "changed", on_edited, self);
    }
    UI_CONNECT(self->preview, "shown", show_notice, self);
    UI_CONNECT(self->title, "changed", on_edited, self);
    UI_CONNECT(self->parts, "changed", on_edited, self);
}

UiDeckEditor *ui_deck_editor_new(UiDeck *deck, GActionGroup *actions)
{
    UiDeckEditor *self = g_object_new(UI_TYPE_DECK_EDITOR, NULL);
    self->deck = g_object_ref(deck);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "slides", actions);
    GtkWidget *thumbnails = ui_thumbnails_new(deck);
    gtk_box_prepend(self->columns, thumbnails);
    UI_CONNECT(deck, "changed", update, self);
    update(self);
    gtk_widget_grab_focus(thumbnails);
    return self;
}
