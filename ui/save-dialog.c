// Keeps a native file chooser alive until it is answered.
#include "ui/save-dialog.h"

typedef struct {
    GtkWidget *widget;
    void (*chosen)(GtkWidget *widget, const char *path);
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

void ui_choose_save_path(GtkWidget *widget, const char *title, const char *name,
                         void (*chosen)(GtkWidget *widget, const char *path))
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
