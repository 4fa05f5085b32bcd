// The document's Objective-C or IR as text. The optimizer runs again as the user types.
#include "ui/panes/editor-private.h"

#include "core/base/read.h"
#include "core/export/deck/deck.h"
#include "ui/model/source-index.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

enum { TYPING_PAUSE_MS = 250, MAX_EDITABLE_MB = 16 };

G_DEFINE_FINAL_TYPE(UiEditor, ui_editor, ADW_TYPE_BIN)

bool ui_editor_is_modified(UiEditor *self)
{
    return gtk_text_buffer_get_modified(self->buffer) && !self->filling;
}

static char *buffer_text(UiEditor *self)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    return gtk_text_buffer_get_text(self->buffer, &start, &end, TRUE);
}

GBytes *ui_editor_contents(UiEditor *self)
{
    if (self->stale)
        return g_bytes_ref(self->text);
    g_autofree char *text = buffer_text(self);
    // New characters that Latin-1 lacks make the file UTF-8.
    char *latin1 = self->is_latin1 ? g_convert(text, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL) : NULL;
    char *bytes = latin1 ? latin1 : g_steal_pointer(&text);
    return g_bytes_new_take(bytes, strlen(bytes));
}

static gboolean optimize_edits(gpointer data)
{
    UiEditor *self = data;
    self->timer = 0;
    g_autoptr(GBytes) contents = ui_editor_contents(self);
    UiLoadRequest request = *ui_session_get_latest_request(self->session);
    // Undoing every edit gives the file again, where there is one to read.
    bool is_file = !ui_editor_is_modified(self) && !deck_has_extension(request.path) && !g_str_equal(request.path, "-");
    request.contents = is_file || self->edits_source ? NULL : contents;
    request.source = is_file || !self->edits_source ? NULL : contents;
    ui_session_reload(self->session, &request);
    return G_SOURCE_REMOVE;
}

static void on_typed(UiEditor *self)
{
    if (self->filling)
        return;
    self->discarded = false;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(TYPING_PAUSE_MS, optimize_edits, self);
}

static void get_modified(GObject *object, G_GNUC_UNUSED guint id, GValue *value, G_GNUC_UNUSED GParamSpec *property)
{
    g_value_set_boolean(value, ui_editor_is_modified(UI_EDITOR(object)));
}

static void on_modified_changed(UiEditor *self)
{
    gtk_widget_set_sensitive(GTK_WIDGET(self->language_button), !ui_editor_is_modified(self));
    g_object_notify(G_OBJECT(self), "modified");
}

static bool is_too_large(UiEditor *self)
{
    return self->text && g_bytes_get_size(self->text) > (gsize)MAX_EDITABLE_MB << 20;
}

// Zero when the last load did not fail at a place in this text.
static guint error_line(UiEditor *self, guint *column)
{
    const UiFailure *failure = ui_session_get_failure(self->session);
    if (!failure || !failure->reload || !ui_load_request_has_text(failure->request))
        return 0;
    InputRequest input = ui_load_request_to_input(failure->request);
    guint line;
    return input_error_place(failure->error, &input, &line, column) ? line : 0;
}

static void go_to_error(UiEditor *self)
{
    guint column = 1;
    guint line = error_line(self, &column);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(self->buffer, &place, (int)line - 1, (int)MAX(column, 1) - 1);
    ui_code_view_scroll_to(self->view, line);
    gtk_text_buffer_place_cursor(self->buffer, &place);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void show_status(UiEditor *self)
{
    guint column;
    guint line = error_line(self, &column);
    const char *message = line ? ui_session_get_failure(self->session)->error->message : NULL;
    // The file's name and folder would crowd out the cause.
    g_autofree char *place = line ? g_strdup_printf(":%u:%u: ", line, column) : NULL;
    const char *cause = line ? strstr(message, place) : NULL;
    g_autofree char *text = NULL;
    if (cause)
        text =
            g_strdup_printf(_("Line %u: %.*s"), line, (int)strcspn(cause + strlen(place), "\n"), cause + strlen(place));
    else if (line)
        text = g_strndup(message, strcspn(message, "\n"));
    else if (is_too_large(self))
        text = g_strdup_printf(_("IR of more than %d MB cannot be edited here."), MAX_EDITABLE_MB);
    gtk_label_set_text(self->status, text ? text : _("The optimizer runs again as you type."));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), message);
    gtk_widget_set_css_classes(GTK_WIDGET(self->status), (const char *[]){line ? "error" : "note", NULL});
    gtk_widget_set_visible(self->error_button, line > 0);
    ui_code_view_mark(self->view, line);
}

static void go_to_function(UiEditor *self)
{
    const Result *result = ui_session_get_result(self->session);
    if (self->stale || !result)
        return;
    if (self->edits_source) {
        if (ui_is_in_source(ui_session_get_document(self->session), result->input->info.location))
            ui_code_view_scroll_to(self->view, result->input->info.location.line);
        return;
    }
    // LLVM may print the rest of a definition's line otherwise than the user wrote it.
    const char *signature = ir_text(result->module, result->input->info.signature);
    const char *name = signature + strcspn(signature, "@");
    const char *past_quote = name[0] && name[1] == '"' ? name + 2 + strcspn(name + 2, "\"") : name;
    g_autofree char *wanted = g_utf8_make_valid(name, past_quote - name + (gssize)strcspn(past_quote, "("));
    g_autofree char *escaped = g_regex_escape_string(wanted, -1);
    g_autofree char *pattern = g_strdup_printf("^\\s*?\\Kdefine\\b[^\\n]*%s\\s*\\(", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text = buffer_text(self);
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!regex || !g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return;
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_offset(self->buffer, &place, (int)g_utf8_strlen(text, start));
    ui_code_view_scroll_to(self->view, gtk_text_iter_get_line(&place) + 1);
}

// An edit may rename or remove the function, and the cursor must not jump then.
static void on_function_changed(UiEditor *self)
{
    if (!gtk_widget_is_focus(GTK_WIDGET(self->view)))
        go_to_function(self);
}

static void fill(UiEditor *self, const char *text)
{
    self->filling = true;
    gtk_text_buffer_begin_irreversible_action(self->buffer);
    gtk_text_buffer_set_text(self->buffer, text, -1);
    gtk_text_buffer_end_irreversible_action(self->buffer);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    self->filling = false;
}

static void follow_activity(UiEditor *self)
{
    gtk_text_view_set_editable(GTK_TEXT_VIEW(self->view), !self->stale && !ui_session_is_opening(self->session));
}

// Text is put into the buffer only when somebody looks at it.
static void refresh(UiEditor *self)
{
    if (self->stale && self->text && gtk_widget_get_mapped(GTK_WIDGET(self)) && !is_too_large(self)) {
        g_autofree char *text = ui_decode_text(self->text, &self->is_latin1);
        ui_code_view_set_language(self->view, self->edits_source ? "objc" : "llvm");
        ui_set_accessible_label(GTK_WIDGET(self->view), self->edits_source ? _("Objective-C editor") : _("IR editor"));
        fill(self, text);
        self->stale = false;
        go_to_function(self);
    }
    follow_activity(self);
    show_status(self);
}

static bool holds(UiEditor *self, GBytes *text)
{
    g_autoptr(GBytes) contents = ui_editor_contents(self);
    return g_bytes_equal(contents, text);
}

// Source that cannot be read, or that a text buffer would cut short at a NUL, leaves the IR to edit.
static void take_text(UiEditor *self)
{
    const InputDocument *document = ui_session_get_document(self->session);
    g_clear_pointer(&self->text, g_bytes_unref);
    bool has_source = document && document->format == INPUT_SOURCE && document->source_path && !document->piped;
    if (has_source && self->edits_source)
        self->text = document->ir->edited_source ? g_bytes_ref(document->ir->edited_source)
                                                 : base_read_file(document->source_path, MAX_EDITABLE_MB, NULL);
    if (self->text && (g_bytes_get_size(self->text) == 0 ||
                       memchr(g_bytes_get_data(self->text, NULL), 0, g_bytes_get_size(self->text))))
        g_clear_pointer(&self->text, g_bytes_unref);
    self->edits_source = self->text != NULL;
    if (document && !self->text)
        self->text = g_bytes_ref(document->editable);
    gtk_button_set_label(self->language_button, self->edits_source ? _("Edit IR") : _("Edit Objective-C"));
    gtk_widget_set_visible(GTK_WIDGET(self->language_button), has_source);
}

static void replace_buffer(UiEditor *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->discarded = false;
    self->stale = true;
    fill(self, "");
    refresh(self);
}

static void mark_saved(UiEditor *self)
{
    g_bytes_unref(self->saved);
    self->saved = self->text ? g_bytes_ref(self->text) : NULL;
}

static void on_document_changed(UiEditor *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    bool same_path = request && g_strcmp0(request->path, self->path) == 0;
    bool same_file = same_path && !self->stale;
    bool editing = (ui_editor_is_modified(self) || self->timer) && !self->discarded;
    if (same_file && editing)
        return;
    self->edits_source |= !same_path;
    take_text(self);
    if (!same_file || !ui_load_request_has_text(request))
        mark_saved(self);
    if (same_file && !self->discarded && holds(self, self->text))
        return;
    g_free(self->path);
    self->path = request ? g_strdup(request->path) : NULL;
    replace_buffer(self);
}

static void switch_language(UiEditor *self)
{
    // Edits that were just undone are still in the document.
    if (self->timer || ui_load_request_has_text(ui_session_get_latest_request(self->session)))
        return;
    self->edits_source = !self->edits_source;
    take_text(self);
    mark_saved(self);
    replace_buffer(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void ui_editor_dispose(GObject *object)
{
    UiEditor *self = UI_EDITOR(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->path, g_free);
    g_clear_pointer(&self->saved, g_bytes_unref);
    g_clear_pointer(&self->text, g_bytes_unref);
    G_OBJECT_CLASS(ui_editor_parent_class)->dispose(object);
}

static void ui_editor_class_init(UiEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_editor_dispose;
    G_OBJECT_CLASS(class)->get_property = get_modified;
    g_object_class_install_property(G_OBJECT_CLASS(class), 1,
                                    g_param_spec_boolean("modified", NULL, NULL, FALSE, G_PARAM_READABLE));
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    g_type_ensure(GTK_SOURCE_TYPE_BUFFER);
    ui_set_template(widget, UI_RESOURCE("panes/editor.ui"));
    gtk_widget_class_bind_template_child(widget, UiEditor, view);
    gtk_widget_class_bind_template_child(widget, UiEditor, buffer);
    gtk_widget_class_bind_template_child(widget, UiEditor, status);
    gtk_widget_class_bind_template_child(widget, UiEditor, error_button);
    gtk_widget_class_bind_template_child(widget, UiEditor, language_button);
    gtk_widget_class_bind_template_callback(widget, switch_language);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, on_typed);
    gtk_widget_class_bind_template_callback(widget, on_modified_changed);
    gtk_widget_class_bind_template_callback(widget, go_to_error);
}

static void ui_editor_init(UiEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ui_code_view_set_up(self->view, "llvm", "rgba(230,60,60,0.2)");
    self->stale = true;
}

GtkWidget *ui_editor_new(UiSession *session)
{
    UiEditor *self = g_object_new(UI_TYPE_EDITOR, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::document", on_document_changed, self);
    UI_CONNECT(session, "function-changed", on_function_changed, self);
    UI_CONNECT(session, "notify::failure", show_status, self);
    UI_CONNECT(session, "notify::busy", follow_activity, self);
    on_document_changed(self);
    return GTK_WIDGET(self);
}
