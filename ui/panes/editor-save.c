// Saving the editor's text, and asking before it is lost.
#include "ui/panes/editor-private.h"

#include "core/base/output.h"
#include "core/input/overwrite.h"
#include "ui/dialogs/save-dialog.h"

#include <glib/gi18n.h>

static void continue_pending(UiEditor *self)
{
    if (self->proceed)
        self->proceed(self->proceed_data);
}

// The extension decides how a file is read, so IR saved as .m or .bc would not open again.
static bool check_name(const char *path, GError **error)
{
    InputKind kind = input_kind_of_path(path);
    if (kind == INPUT_KIND_IR || kind == INPUT_KIND_OTHER)
        return true;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, _("%s: this name is not one for IR; end it in .ll"), name);
    return false;
}

// Without edits to the source, Save As writes the document's IR.
static bool saves_source(UiEditor *self)
{
    return self->edits_source && ui_editor_is_modified(self);
}

static bool check_source_name(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (!input_is_source(path))
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    _("%s: this name is not one for Objective-C; end it in .m or .mm"), name);
    return input_is_source(path);
}

static void save_to(GtkWidget *widget, const char *path)
{
    UiEditor *self = UI_EDITOR(widget);
    bool source = saves_source(self);
    g_autoptr(GBytes) contents = self->edits_source && !source
                                     ? g_bytes_ref(ui_session_get_document(self->session)->editable)
                                     : ui_editor_contents(self);
    g_autoptr(GError) error = NULL;
    if (!input_check_output(path, source ? INPUT_KIND_SOURCE : INPUT_KIND_IR, (const char *[]){self->path, NULL},
                            &error) ||
        !(source ? check_source_name : check_name)(path, &error) ||
        !base_write_file(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), &error)) {
        ui_show_file_error(widget, _("Could Not Save"), error);
        return;
    }
    g_clear_handle_id(&self->timer, g_source_remove);
    g_bytes_unref(self->saved);
    self->saved = g_steal_pointer(&contents);
    g_autofree char *old_path = self->path;
    self->path = g_strdup(path);
    UiLoadRequest request = *ui_session_get_latest_request(self->session);
    request.path = self->path;
    request.contents = request.source = NULL;
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    ui_session_reload(self->session, &request);
    continue_pending(self);
}

bool ui_editor_file_has_changed(UiEditor *self)
{
    return ui_file_has_changed(self->path, self->saved);
}

static void ask_for_path(GtkWidget *widget)
{
    UiEditor *self = UI_EDITOR(widget);
    const char *dot = strrchr(self->path, '.');
    gsize stem = dot && !strchr(dot, G_DIR_SEPARATOR) ? (gsize)(dot - self->path) : strlen(self->path);
    g_autofree char *proposal = g_strdup_printf("%.*s.ll", (int)stem, self->path);
    if (saves_source(self))
        ui_choose_save_path(widget, _("Save Objective-C"), self->path, save_to);
    else
        ui_choose_save_path(widget, _("Save IR"), proposal, save_to);
}

// IR never replaces the source, bitcode or deck that it was made from, so it is saved in place only in a .ll file.
static void save(UiEditor *self)
{
    g_autofree char *lower = g_ascii_strdown(self->path, -1);
    if (saves_source(self) || g_str_has_suffix(lower, ".ll"))
        ui_confirm_replace(GTK_WIDGET(self), self->path, self->saved, save_to, ask_for_path);
    else
        ask_for_path(GTK_WIDGET(self));
}

void ui_editor_save(UiEditor *self)
{
    self->proceed = NULL;
    save(self);
}

void ui_editor_save_as(UiEditor *self)
{
    self->proceed = NULL;
    ask_for_path(GTK_WIDGET(self));
}

static void on_answered(UiEditor *self, const char *response)
{
    if (g_str_equal(response, "save")) {
        save(self);
    } else if (g_str_equal(response, "discard")) {
        g_clear_handle_id(&self->timer, g_source_remove);
        self->discarded = true;
        continue_pending(self);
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
    g_autofree char *body =
        g_strdup_printf(self->edits_source ? _("Your edits to %s will be lost unless you save them.")
                                           : _("Your edits to the IR of %s will be lost unless you save them."),
                        name);
    ui_ask_to_save(GTK_WIDGET(self), _("Save Changes?"), body, G_CALLBACK(on_answered));
}
