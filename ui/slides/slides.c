// The list of slides: adding, captioning, reordering, deleting and showing them.
#include "ui/slides/slides-private.h"

#include "core/explain/text/labels.h"
#include "core/explain/text/pretty-print.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/slides/presenter.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"
#include "ui/window/window.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(UiSlides, ui_slides, ADW_TYPE_BIN)

static GtkWindow *window_of(UiSlides *self)
{
    return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

static guint index_of(gpointer row)
{
    return gtk_list_box_row_get_index(row);
}

static GtkWidget *row_of(gpointer child)
{
    return gtk_widget_get_ancestor(child, GTK_TYPE_LIST_BOX_ROW);
}

void ui_slides_update(UiSlides *self)
{
    guint count = self->deck->len;
    for (guint i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        gtk_label_set_text(g_object_get_data(G_OBJECT(gtk_list_box_get_row_at_index(self->list, i)), "number"), number);
    }
    g_autofree char *label = count > 0 ? g_strdup_printf(_("Slides (%u)"), count) : g_strdup(_("Slides"));
    gtk_menu_button_set_label(self->button, label);
    g_autofree char *name = self->path ? ui_slides_name(self) : g_strdup(_("Slides"));
    g_autofree char *heading = g_strconcat(name, ui_slides_has_unsaved(self) ? _(" (not saved)") : "", NULL);
    gtk_label_set_text(self->heading, heading);
    static const char *const needing_slides[] = {"slides.present", "slides.export", "slides.save", "slides.save-as"};
    for (guint i = 0; i < G_N_ELEMENTS(needing_slides); i++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), needing_slides[i], count > 0);
}

static void note_change(UiSlides *self)
{
    self->unsaved = true;
    ui_slides_update(self);
}

// Showing a slide in the window.

// NULL if it is gone, or shows no function.
static const ExportPage *wanted_slide(UiSlides *self)
{
    const ExportPage *slide =
        self->wanted_slide < self->deck->len ? export_pages_nth(self->deck, self->wanted_slide) : NULL;
    return slide && slide->result ? slide : NULL;
}

static bool is_open(UiSlides *self, const ExportPage *slide)
{
    const InputDocument *document = ui_session_get_document(self->session);
    return document && deck_slide_has_source(slide, document, ui_session_get_request(self->session)->pipeline);
}

static void on_source_opened(GObject *session, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    const ExportPage *slide = wanted_slide(self);
    if (ui_session_open_finish(UI_SESSION(session), result) && slide && is_open(self, slide))
        ui_session_show(self->session, &slide->view, slide->result->assumptions);
}

static void open_source(gpointer data)
{
    UiSlides *self = data;
    const ExportPage *slide = wanted_slide(self);
    if (!slide)
        return;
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
    self->wanted_slide = index;
    const ExportPage *slide = wanted_slide(self);
    if (slide && is_open(self, slide))
        ui_session_show(self->session, &slide->view, slide->result->assumptions);
    else if (slide)
        ui_window_confirm_discard(GTK_WIDGET(self), open_source, self);
}

// Rows.

static void on_show(UiSlides *self, GtkButton *button)
{
    gtk_menu_button_popdown(self->button);
    ui_slides_show(self, index_of(row_of(button)));
}

static void on_caption_changed(UiSlides *self, GtkEditable *entry)
{
    ExportPage *slide = export_pages_nth(self->deck, index_of(row_of(entry)));
    g_free((char *)slide->caption);
    slide->caption = g_strdup(gtk_editable_get_text(entry));
    note_change(self);
}

static void move(UiSlides *self, GtkWidget *row, int direction)
{
    int from = (int)index_of(row);
    int to = CLAMP(from + direction, 0, (int)self->deck->len - 1);
    if (to == from)
        return;
    ExportPage moved = *export_pages_nth(self->deck, from);
    *export_pages_nth(self->deck, from) = *export_pages_nth(self->deck, to);
    *export_pages_nth(self->deck, to) = moved;
    gtk_list_box_remove(self->list, g_object_ref(row));
    gtk_list_box_insert(self->list, row, to);
    g_object_unref(row);
    note_change(self);
}

static void on_up(UiSlides *self, GtkButton *button)
{
    move(self, row_of(button), -1);
}

static void on_down(UiSlides *self, GtkButton *button)
{
    move(self, row_of(button), 1);
}

static void on_delete(UiSlides *self, GtkButton *button)
{
    GtkWidget *row = row_of(button);
    guint index = index_of(row);
    self->wanted_slide = G_MAXUINT;
    gtk_list_box_remove(self->list, row);
    g_array_remove_index(self->deck, index);
    note_change(self);
}

// "render · retain %view · diff"
static char *describe(const ExportPage *slide)
{
    const Result *result = slide->result;
    if (!result)
        return g_strdup(slide->title);
    g_autofree char *function = explain_function_name(result->module, result->id);
    GString *text = g_string_new(function);
    if (slide->view.selection != IR_NO_VALUE) {
        g_autofree char *line = explain_mention_label(result, result->union_cfg, slide->view.selection);
        g_string_append_printf(text, " · %s", line);
    }
    bool whole_run = slide->view.to.moment == RESULT_AT_OUTPUT;
    g_string_append_printf(text, " · %s", whole_run ? graph_mode_name(slide->view.mode) : _("a step"));
    if (result->assumptions->len > 0)
        g_string_append(text, _(" · what if"));
    return g_string_free(text, FALSE);
}

static GtkWidget *add_row(UiSlides *self, ExportPage *slide)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(UI_RESOURCE("slides/slide-row.ui"));
    GObject *row = gtk_builder_get_object(builder, "row");
    GObject *caption = gtk_builder_get_object(builder, "caption");
    g_autofree char *description = describe(slide);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "description")), description);
    gtk_editable_set_text(GTK_EDITABLE(caption), slide->caption ? slide->caption : "");
    g_object_set_data(row, "number", gtk_builder_get_object(builder, "number"));
    g_signal_connect_swapped(caption, "changed", G_CALLBACK(on_caption_changed), self);
    g_signal_connect_swapped(caption, "activate", G_CALLBACK(gtk_menu_button_popdown), self->button);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "show"), "clicked", G_CALLBACK(on_show), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "up"), "clicked", G_CALLBACK(on_up), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "down"), "clicked", G_CALLBACK(on_down), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "delete"), "clicked", G_CALLBACK(on_delete), self);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
    return GTK_WIDGET(caption);
}

void ui_slides_replace(UiSlides *self, GArray *deck)
{
    ui_list_clear(self->list);
    g_array_unref(self->deck);
    self->deck = deck;
    self->wanted_slide = G_MAXUINT;
    self->unsaved = false;
    for (guint i = 0; i < deck->len; i++)
        add_row(self, export_pages_nth(deck, i));
    ui_slides_update(self);
}

// What the window says of the view: the step's caption, or the selection's summary.
static char *first_caption(UiSession *session)
{
    const GraphView *view = ui_session_get_view(session);
    if (view->to.moment != RESULT_AT_OUTPUT) {
        g_autoptr(ExplainTimeline) timeline = explain_timeline_new(ui_session_get_result(session), IR_NO_VALUE);
        return explain_timeline_caption(timeline, view->to);
    }
    const ResultSelection *selected = ui_session_get_selection(session);
    const ResultRationale *rationale = selected ? selected->rationale : NULL;
    return g_strdup(rationale ? rationale->summary : "");
}

void ui_slides_add(UiSlides *self)
{
    Result *result = ui_session_get_result(self->session);
    if (!result)
        return;
    g_autofree char *caption = first_caption(self->session);
    ExportPage page = {.result = result, .view = *ui_session_get_view(self->session), .caption = caption};
    page.view.theme = GRAPH_THEME_LIGHT;
    ExportPage *slide = export_pages_add(self->deck, &page);
    GtkWidget *entry = add_row(self, slide);
    note_change(self);
    gtk_menu_button_popup(self->button);
    gtk_widget_grab_focus(entry);
}

// The list has grown by a slide at its end, or has just been shown.
static void on_list_resized(GtkAdjustment *adjustment)
{
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
}

// Actions.

static void present(UiSlides *self)
{
    g_autoptr(GArray) pages = export_pages_copy(self->deck);
    ui_present(window_of(self), pages, UI_PRESENT_PAGES);
}

static void export(UiSlides *self)
{
    g_autoptr(GArray) pages = export_pages_copy(self->deck);
    g_autofree char *name = ui_slides_name(self);
    if (deck_has_extension(name))
        *strrchr(name, '.') = '\0';
    ui_export_dialog_show(window_of(self), self->session, pages, UI_EXPORT_SLIDES, name);
}

static const struct {
    const char *name;
    void (*run)(UiSlides *self);
} ACTIONS[] = {
    {"slides.present", present},
    {"slides.export", export},
    {"slides.save", ui_slides_save},
    {"slides.save-as", ui_slides_save_as},
};

static void activate(GtkWidget *widget, const char *name, GVariant *parameter G_GNUC_UNUSED)
{
    UiSlides *self = UI_SLIDES(widget);
    gtk_menu_button_popdown(self->button);
    self->proceed = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(name, ACTIONS[i].name))
            ACTIONS[i].run(self);
    }
}

// A pending load holds a reference, so the widget can outlive its window and must not act then.
static void ui_slides_unroot(GtkWidget *widget)
{
    UiSlides *self = UI_SLIDES(widget);
    g_cancellable_cancel(self->reading);
    self->wanted_slide = G_MAXUINT;
    GTK_WIDGET_CLASS(ui_slides_parent_class)->unroot(widget);
}

static void ui_slides_finalize(GObject *object)
{
    UiSlides *self = UI_SLIDES(object);
    g_object_unref(self->session);
    g_array_unref(self->deck);
    g_free(self->path);
    g_bytes_unref(self->saved);
    g_free(self->wanted_path);
    g_clear_object(&self->reading);
    G_OBJECT_CLASS(ui_slides_parent_class)->finalize(object);
}

static void ui_slides_class_init(UiSlidesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->unroot = ui_slides_unroot;
    G_OBJECT_CLASS(class)->finalize = ui_slides_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, UI_RESOURCE("slides/slides.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiSlides, button);
    gtk_widget_class_bind_template_child(widget_class, UiSlides, list);
    gtk_widget_class_bind_template_child(widget_class, UiSlides, scroller);
    gtk_widget_class_bind_template_child(widget_class, UiSlides, heading);
    for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        gtk_widget_class_install_action(widget_class, ACTIONS[i].name, NULL, activate);
}

static void ui_slides_init(UiSlides *self)
{
    self->deck = export_pages_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    // The window's keys do not reach into a popover.
    static const UiKey save = {"<Control>s", "slides.save"};
    ui_keys_add(GTK_WIDGET(gtk_menu_button_get_popover(self->button)), GTK_SHORTCUT_SCOPE_LOCAL, &save, 1);
    g_signal_connect(gtk_scrolled_window_get_vadjustment(self->scroller), "notify::upper", G_CALLBACK(on_list_resized),
                     NULL);
    ui_slides_update(self);
}

GtkWidget *ui_slides_new(UiSession *session)
{
    UiSlides *self = g_object_new(UI_TYPE_SLIDES, NULL);
    self->session = g_object_ref(session);
    return GTK_WIDGET(self);
}
