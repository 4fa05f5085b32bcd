// The dialogs of saving: where to, whether to replace someone else's changes, and what went wrong.
#include "ui/dialogs/save-dialog.h"

#include "core/base/read.h"
#include "core/base/terminal.h"

#include <glib/gi18n.h>

// Keeps a native file chooser alive until it is answered.
typedef struct {
    GtkWidget *widget;
    UiSaveTo chosen;
} Question;

static void on_response(GtkFileChooser *chooser, int response, Question *question)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (path && gtk_widget_get_root(question->widget))
        question->chosen(question->widget, path);
    g_object_unref(question->widget);
    g_free(question);
    g_object_unref(chooser);
}

void ui_choose_save_path(GtkWidget *widget, const char *title, const char *name, UiSaveTo chosen)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, window, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    Question *question = g_new(Question, 1);
    *question = (Question){g_object_ref(widget), chosen};
    g_autofree char *folder_path = g_path_get_dirname(name);
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    g_autofree char *base = g_filename_display_basename(name);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), base);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect(chooser, "response", G_CALLBACK(on_response), question);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

bool ui_file_has_changed(const char *path, GBytes *known)
{
    g_autoptr(GBytes) on_disk = base_read_file(path, g_bytes_get_size(known) / 1000000 + 1, NULL);
    return on_disk ? !g_bytes_equal(on_disk, known) : g_file_test(path, G_FILE_TEST_EXISTS);
}

static AdwMessageDialog *new_dialog(GtkWidget *widget, const char *heading, const char *body)
{
    return ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, body));
}

typedef struct {
    char *path;
    UiSaveTo save;
    void (*save_as)(GtkWidget *widget);
} Conflict;

static void free_conflict(gpointer data)
{
    g_free(((Conflict *)data)->path);
    g_free(data);
}

static void on_conflict_answered(GObject *dialog, const char *response, GtkWidget *widget)
{
    const Conflict *conflict = g_object_get_data(dialog, "conflict");
    if (g_str_equal(response, "replace"))
        conflict->save(widget, conflict->path);
    else if (g_str_equal(response, "save-as"))
        conflict->save_as(widget);
}

void ui_confirm_replace(GtkWidget *widget, const char *path, GBytes *known, UiSaveTo save,
                        void (*save_as)(GtkWidget *widget))
{
    if (!ui_file_has_changed(path, known)) {
        save(widget, path);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    AdwMessageDialog *dialog = new_dialog(widget, _("Replace the Changed File?"), NULL);
    adw_message_dialog_format_body(
        dialog, _("%s has changed on disk since it was opened or saved here. Replacing it loses those changes."), name);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "save-as", _("Save _As…"), "replace", _("_Replace"),
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "close");
    Conflict conflict = {g_strdup(path), save, save_as};
    g_object_set_data_full(G_OBJECT(dialog), "conflict", g_memdup2(&conflict, sizeof conflict), free_conflict);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_conflict_answered), widget, G_CONNECT_DEFAULT);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ui_ask_to_save(GtkWidget *widget, const char *heading, const char *body, GCallback answered)
{
    AdwMessageDialog *dialog = new_dialog(widget, heading, body);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"), "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_object(dialog, "response", answered, widget, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ui_show_file_error(GtkWidget *widget, const char *heading, const GError *error)
{
    g_autofree char *message = base_escape_controls(error->message);
    AdwMessageDialog *dialog = new_dialog(widget, heading, message);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}
