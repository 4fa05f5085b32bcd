// Saving the editor's text, and asking before it is lost.
#include "ui/editor-private.h"

#include "core/base/output.h"
#include "ui/save-dialog.h"

static GtkWindow *window_of(UiEditor *self)
{
    return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

static void go_on(UiEditor *self)
{
    if (self->proceed)
        self->proceed(self->proceed_data);
}

static void save_to(UiEditor *self, const char *path)
{
    g_autoptr(GBytes) contents = ui_editor_contents(self);
    g_autoptr(GError) error = NULL;
    if (!base_write_file(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), &error)) {
        GtkWidget *dialog = adw_message_dialog_new(window_of(self), "Could Not Save", error->message);
        adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
        gtk_window_present(GTK_WINDOW(dialog));
        return;
    }
    g_clear_handle_id(&self->timer, g_source_remove);
    g_bytes_unref(self->saved);
    self->saved = g_steal_pointer(&contents);
    g_autofree char *old_path = self->path;
    self->path = g_strdup(path);
    UiOrigin origin = *ui_session_get_origin(self->session);
    origin.path = self->path;
    origin.contents = NULL;
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    ui_session_reload(self->session, &origin);
    go_on(self);
}

bool ui_editor_wrote_file(UiEditor *self)
{
    g_autoptr(GFile) file = g_file_new_for_path(self->path);
    g_autoptr(GBytes) on_disk = self->saved ? g_file_load_bytes(file, NULL, NULL, NULL) : NULL;
    return on_disk && g_bytes_equal(on_disk, self->saved);
}

static void on_path_chosen(GtkWidget *editor, const char *path)
{
    save_to(UI_EDITOR(editor), path);
}

static void ask_for_path(UiEditor *self)
{
    const char *dot = strrchr(self->path, '.');
    gsize stem = dot && !strchr(dot, G_DIR_SEPARATOR) ? (gsize)(dot - self->path) : strlen(self->path);
    g_autofree char *proposal = g_strdup_printf("%.*s.ll", (int)stem, self->path);
    ui_choose_save_path(GTK_WIDGET(self), "Save IR", proposal, on_path_chosen);
}

// Text never replaces the source, bitcode or deck that it was made from, so only a .ll file is saved in place.
static void save(UiEditor *self)
{
    g_autofree char *lower = g_ascii_strdown(self->path, -1);
    if (g_str_has_suffix(lower, ".ll"))
        save_to(self, self->path);
    else
        ask_for_path(self);
}

void ui_editor_save(UiEditor *self)
{
    self->proceed = NULL;
    save(self);
}

void ui_editor_save_as(UiEditor *self)
{
    self->proceed = NULL;
    ask_for_path(self);
}

static void on_answered(UiEditor *self, const char *response)
{
    if (g_str_equal(response, "save")) {
        save(self);
    } else if (g_str_equal(response, "discard")) {
        g_clear_handle_id(&self->timer, g_source_remove);
        self->discarded = true;
        go_on(self);
    }
}

void ui_editor_confirm_discard(UiEditor *self, UiProceed proceed, gpointer data)
{
    if (!ui_editor_is_modified(self)) {
        proceed(data);
        return;
    }
    self->discarded = false;
    self->proceed = proceed;
    self->proceed_data = data;
    g_autofree char *name = g_filename_display_basename(self->path);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window_of(self), "Save Changes?", NULL));
    adw_message_dialog_format_body(dialog, "Your edits to the IR of %s will be lost unless you save them.", name);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save", "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}
