// Turns the dialog's rows into export requests, and shows their results.
#include "ui/dialogs/export-dialog.h"

#include "ui/dialogs/export-job.h"
#include "ui/dialogs/save-dialog.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/part-chooser.h"

#include <glib/gi18n.h>

// The rows' items, in the order of export-dialog.ui. Formats and the first three views are ExportFormat and GraphMode.
enum { VIEW_SIDE_BY_SIDE = GRAPH_N_MODES };
enum { PAPER_LIGHT, PAPER_DARK, PAPER_TRANSPARENT };
enum { SIZE_NATURAL, SIZE_SLIDE };

struct _UiExportDialog {
    AdwWindow parent;
    UiSession *session;
    GArray *pages;
    UiExportKind kind;
    char *name;
    guint page;
    ExportLength length; // from the width's row
    bool busy;
    GCancellable *previewing;
    GCancellable *working; // on a copy or a file; cancelled when the dialog closes

    AdwComboRow *format;
    AdwComboRow *view;
    AdwComboRow *paper;
    AdwComboRow *size;
    GtkEditable *width;
    GtkSwitch *outlines;
    GtkWidget *outlines_row;
    GtkSwitch *focus;
    GtkSwitch *steps;
    GtkWidget *focus_row;
    GtkWidget *steps_row;
    GtkWidget *words;
    GtkEditable *title;
    GtkEditable *caption;
    GtkWidget *parts_field;
    UiPartChooser *parts;
    GtkWidget *export_button;
    GtkPicture *preview;
    GtkSpinner *spinner;
    GtkWidget *pager;
    GtkLabel *measures;
    GtkLabel *message;
};

G_DEFINE_FINAL_TYPE(UiExportDialog, ui_export_dialog, ADW_TYPE_WINDOW)

static UiExportJob make_job(UiExportDialog *self, UiExportTarget target)
{
    guint view = adw_combo_row_get_selected(self->view);
    guint paper = adw_combo_row_get_selected(self->paper);
    bool steps = gtk_switch_get_active(self->steps);
    bool is_html = adw_combo_row_get_selected(self->format) == EXPORT_FORMAT_HTML;
    UiExportJob job = {
        .target = target,
        .pages = export_pages_new(),
        .options = {.transparent = paper == PAPER_TRANSPARENT,
                    .slide = adw_combo_row_get_selected(self->size) == SIZE_SLIDE,
                    .steps = steps,
                    .width = is_html ? (ExportLength){0} : self->length,
                    .outlines = gtk_switch_get_active(self->outlines)},
        .format = adw_combo_row_get_selected(self->format),
        .page = self->page,
    };
    for (guint i = 0; i < self->pages->len; i++) {
        ExportPage given = *export_pages_nth(self->pages, i);
        if (self->kind != UI_EXPORT_SLIDES) {
            given.title = gtk_editable_get_text(self->title);
            given.caption = gtk_editable_get_text(self->caption);
            given.hidden = ui_part_chooser_get_hidden(self->parts);
        }
        ExportPage *page = export_pages_add(job.pages, &given);
        page->view.theme = paper == PAPER_DARK ? GRAPH_THEME_DARK : GRAPH_THEME_LIGHT;
        if (self->kind == UI_EXPORT_FIGURE) {
            page->kind = view == VIEW_SIDE_BY_SIDE && !steps ? EXPORT_PAGE_SIDE_BY_SIDE : EXPORT_PAGE_GRAPH;
            page->view.mode = view == VIEW_SIDE_BY_SIDE ? GRAPH_MODE_DIFF : view;
            page->view.focus = gtk_switch_get_active(self->focus);
        }
    }
    return job;
}

static void set_message(UiExportDialog *self, const char *text, const char *style)
{
    gtk_label_set_text(self->message, text ? text : "");
    gtk_widget_set_css_classes(GTK_WIDGET(self->message), (const char *[]){style, NULL});
}

// The preview.

static void on_previewed(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    UiExportDialog *self = data;
    const UiExportJob *export = ui_export_finish(result, NULL);
    if (!export)
        return;
    self->page = export->page;
    gtk_spinner_stop(self->spinner);
    gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(export->preview));
    g_autoptr(GString) measures = g_string_new(NULL);
    if (export->n_pages > 1)
        g_string_printf(measures, _("Page %u of %u · "), export->page + 1, export->n_pages);
    g_string_append_printf(measures, "%.0f × %.0f", export->bounds.width, export->bounds.height);
    gtk_label_set_text(self->measures, measures->str);
    gtk_widget_set_visible(self->pager, export->n_pages > 1);
    const char *remark =
        export->format == EXPORT_FORMAT_DOT    ? _("DOT holds the blocks and edges, for Graphviz to draw.")
        : export->format == EXPORT_FORMAT_HTML ? _("One file in which anyone can click each call and step through the "
                                                   "walks. It has the function's source.")
        : export->n_pages > 1 && export->format != EXPORT_FORMAT_PDF
            ? _("Each page goes to a numbered file. A PDF would hold them all.")
            : NULL;
    set_message(self, export->notice ? export->notice : remark, "dim-label");
}

static void allow_export(UiExportDialog *self, bool allowed)
{
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.copy", allowed);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.save", allowed);
}

static bool read_width(UiExportDialog *self)
{
    const char *text = gtk_editable_get_text(self->width);
    g_autoptr(GError) error = NULL;
    self->length = (ExportLength){0};
    bool valid = !*text || export_length_parse(text, &self->length, &error);
    ui_set_css_class(GTK_WIDGET(self->width), "error", !valid);
    allow_export(self, valid && !self->busy);
    if (!valid)
        set_message(self, error->message, "error");
    return valid;
}

static void update_preview(UiExportDialog *self)
{
    if (g_cancellable_is_cancelled(self->working))
        return;
    g_cancellable_cancel(self->previewing);
    g_object_unref(self->previewing);
    self->previewing = g_cancellable_new();
    gtk_widget_set_sensitive(GTK_WIDGET(self->view), !gtk_switch_get_active(self->steps));
    gtk_widget_set_sensitive(GTK_WIDGET(self->caption), !gtk_switch_get_active(self->steps));
    ExportFormat format = adw_combo_row_get_selected(self->format);
    gtk_widget_set_sensitive(self->outlines_row, format == EXPORT_FORMAT_SVG || format == EXPORT_FORMAT_PDF);
    gtk_widget_set_sensitive(GTK_WIDGET(self->width), format != EXPORT_FORMAT_HTML);
    bool valid = read_width(self);
    gtk_spinner_set_spinning(self->spinner, valid);
    if (!valid)
        return;
    UiExportJob job = make_job(self, UI_EXPORT_PREVIEW);
    ui_export_start(&job, self->previewing, on_previewed, self);
}

static void turn_page(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *direction)
{
    UiExportDialog *self = UI_EXPORT_DIALOG(widget);
    self->page = MAX((int)self->page + g_variant_get_int32(direction), 0);
    update_preview(self);
}

// Copying and saving.

static void set_busy(UiExportDialog *self, bool busy)
{
    self->busy = busy;
    read_width(self);
    gtk_spinner_set_spinning(self->spinner, busy);
}

static void on_exported(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    UiExportDialog *self = data;
    g_autoptr(GError) error = NULL;
    const UiExportJob *export = ui_export_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    set_busy(self, false);
    if (!export) {
        set_message(self, error->message, "error");
        return;
    }
    if (export->content)
        gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(self)), export->content);
    g_autofree char *summary = ui_export_summary(export);
    ui_session_show_message(self->session, "%s", summary);
    gtk_window_close(GTK_WINDOW(self));
}

static void start(UiExportDialog *self, UiExportTarget target, const char *path)
{
    UiExportJob job = make_job(self, target);
    const UiLoadRequest *request = ui_session_get_request(self->session);
    job.path = g_strdup(path);
    job.input = request ? ui_load_request_copy(request) : NULL;
    set_busy(self, true);
    ui_export_start(&job, self->working, on_exported, self);
}

static void copy(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
    start(UI_EXPORT_DIALOG(widget), UI_EXPORT_COPY, NULL);
}

// An extension that the user typed decides the format.
static void on_path_chosen(GtkWidget *widget, const char *path)
{
    UiExportDialog *self = UI_EXPORT_DIALOG(widget);
    ExportFormat format;
    g_autoptr(GError) error = NULL;
    if (!export_format_of_path(path, &format, &error)) {
        g_cancellable_cancel(self->previewing);
        set_message(self, error->message, "error");
        return;
    }
    adw_combo_row_set_selected(self->format, format);
    g_cancellable_cancel(self->previewing);
    start(self, UI_EXPORT_SAVE, path);
}

static void save(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
    UiExportDialog *self = UI_EXPORT_DIALOG(widget);
    const char *extension = export_format_name(adw_combo_row_get_selected(self->format));
    g_autofree char *name = g_strdup_printf("%s.%s", self->name, extension);
    ui_choose_save_path(widget, _("Export Figure"), name, on_path_chosen);
}

// Tasks hold no reference, because GTK would still try to show a tooltip on a closed window that lives on.
static void ui_export_dialog_unmap(GtkWidget *widget)
{
    UiExportDialog *self = UI_EXPORT_DIALOG(widget);
    g_cancellable_cancel(self->previewing);
    g_cancellable_cancel(self->working);
    GTK_WIDGET_CLASS(ui_export_dialog_parent_class)->unmap(widget);
}

static void ui_export_dialog_finalize(GObject *object)
{
    UiExportDialog *self = UI_EXPORT_DIALOG(object);
    g_object_unref(self->session);
    g_array_unref(self->pages);
    g_free(self->name);
    g_object_unref(self->previewing);
    g_object_unref(self->working);
    G_OBJECT_CLASS(ui_export_dialog_parent_class)->finalize(object);
}

static void ui_export_dialog_class_init(UiExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ui_export_dialog_finalize;
    widget_class->unmap = ui_export_dialog_unmap;
    g_type_ensure(UI_TYPE_PART_CHOOSER);
    ui_set_template(widget_class, UI_RESOURCE("dialogs/export-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, view);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, paper);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, size);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, width);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, outlines);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, outlines_row);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, focus);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, steps);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, focus_row);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, steps_row);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, words);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, title);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, caption);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, parts_field);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, parts);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, export_button);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, spinner);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, pager);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, measures);
    gtk_widget_class_bind_template_child(widget_class, UiExportDialog, message);
    gtk_widget_class_install_action(widget_class, "export.turn-page", "i", turn_page);
    gtk_widget_class_install_action(widget_class, "export.copy", NULL, copy);
    gtk_widget_class_install_action(widget_class, "export.save", NULL, save);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, UI_PRIMARY_MASK, "export.copy", NULL);
}

static void ui_export_dialog_init(UiExportDialog *self)
{
    self->previewing = g_cancellable_new();
    self->working = g_cancellable_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void start_from_screen(UiExportDialog *self)
{
    const GraphView *view = ui_session_get_view(self->session);
    bool dark = view->theme == GRAPH_THEME_DARK || view->theme == GRAPH_THEME_CONTRAST_DARK;
    adw_combo_row_set_selected(self->view, view->mode);
    adw_combo_row_set_selected(self->paper, dark ? PAPER_DARK : PAPER_LIGHT);
    gtk_switch_set_active(self->focus, view->focus);
    ui_part_chooser_set(self->parts, export_pages_nth(self->pages, 0)->kind, 0);
    gtk_widget_set_sensitive(self->focus_row, view->focus || ui_session_get_verdict(self->session));
}

static void start_from_slides(UiExportDialog *self)
{
    gtk_window_set_title(GTK_WINDOW(self), _("Export Slides"));
    adw_combo_row_set_selected(self->format, EXPORT_FORMAT_PDF);
    adw_combo_row_set_selected(self->size, SIZE_SLIDE);
    gtk_widget_hide(GTK_WIDGET(self->view));
    gtk_widget_hide(self->focus_row);
    gtk_widget_hide(self->steps_row);
    gtk_widget_hide(self->words);
    gtk_widget_hide(self->parts_field);
}

// Method names are full of brackets, spaces and colons.
static char *to_file_name(const char *name)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = name; *at && plain->len < 80; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at)) || *at == '_')
            g_string_append_unichar(plain, g_utf8_get_char(at));
        else if (plain->len > 0 && !g_str_has_suffix(plain->str, "-"))
            g_string_append_c(plain, '-');
    }
    return plain->len == 0 ? g_strdup("figure") : g_strndup(plain->str, plain->len - g_str_has_suffix(plain->str, "-"));
}

void ui_export_dialog_show(GtkWindow *parent, UiSession *session, GArray *pages, UiExportKind kind, const char *name)
{
    UiExportDialog *self = g_object_new(UI_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    self->session = g_object_ref(session);
    self->pages = g_array_ref(pages);
    self->kind = kind;
    self->name = to_file_name(name);
    if (kind == UI_EXPORT_SLIDES)
        start_from_slides(self);
    else
        start_from_screen(self);
    if (kind == UI_EXPORT_MACHINES) {
        gtk_widget_set_visible(GTK_WIDGET(self->view), FALSE);
        gtk_widget_set_visible(self->focus_row, FALSE);
    }
    AdwComboRow *rows[] = {self->format, self->view, self->paper, self->size};
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        g_signal_connect_swapped(rows[i], "notify::selected", G_CALLBACK(update_preview), self);
    g_signal_connect_swapped(self->outlines, "notify::active", G_CALLBACK(update_preview), self);
    g_signal_connect_swapped(self->focus, "notify::active", G_CALLBACK(update_preview), self);
    g_signal_connect_swapped(self->steps, "notify::active", G_CALLBACK(update_preview), self);
    gpointer fields[] = {self->width, self->title, self->caption, self->parts};
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        g_signal_connect_swapped(fields[i], "changed", G_CALLBACK(update_preview), self);
    update_preview(self);
    gtk_window_set_focus(GTK_WINDOW(self), self->export_button);
    gtk_window_present(GTK_WINDOW(self));
}
