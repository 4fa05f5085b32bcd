// Saving and opening decks, and asking before unsaved slides are lost.
#include "ui/slides-private.h"

#include "core/base/output.h"
#include "ui/save-dialog.h"

static GtkWidget *new_dialog(UiSlides *self, const char *heading, const char *body)
{
    return adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), heading, body);
}

static void show_error(UiSlides *self, const char *heading, const GError *error)
{
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    GtkWidget *dialog = new_dialog(self, heading, message);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
    gtk_window_present(GTK_WINDOW(dialog));
}

char *ui_slides_name(UiSlides *self)
{
    return self->path ? g_filename_display_basename(self->path) : g_strdup("talk" GRAPH_DECK_EXTENSION);
}

bool ui_slides_has_unsaved(UiSlides *self)
{
    return self->unsaved && self->deck->len > 0;
}

static void carry_on(UiSlides *self)
{
    void (*proceed)(gpointer data) = self->proceed;
    self->proceed = NULL;
    if (proceed)
        proceed(self->proceed_data);
}

// Takes `path`.
static void write_deck(UiSlides *self, char *path)
{
    g_autoptr(GBytes) bytes = graph_deck_serialize(self->deck);
    g_autoptr(GError) error = NULL;
    if (!base_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error)) {
        show_error(self, "The Slides Were Not Saved", error);
        g_free(path);
        return;
    }
    g_free(self->path);
    self->path = path;
    self->unsaved = false;
    ui_slides_update(self);
    g_autofree char *name = ui_slides_name(self);
    ui_session_tell(self->session, "Saved %s", name);
    carry_on(self);
}

// Only its extension makes a file open as a deck. The chooser has asked about replacing no name but the one typed.
static void on_path_chosen(GtkWidget *widget, const char *typed)
{
    UiSlides *self = UI_SLIDES(widget);
    g_autofree char *path = g_strconcat(typed, graph_path_is_deck(typed) ? "" : GRAPH_DECK_EXTENSION, NULL);
    if (g_str_equal(path, typed) || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        write_deck(self, g_steal_pointer(&path));
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    ui_choose_save_path(widget, "Save Slides", name, on_path_chosen);
}

void ui_slides_save_as(UiSlides *self)
{
    g_autofree char *name = ui_slides_name(self);
    ui_choose_save_path(GTK_WIDGET(self), "Save Slides", name, on_path_chosen);
}

void ui_slides_save(UiSlides *self)
{
    if (self->path)
        write_deck(self, g_strdup(self->path));
    else
        ui_slides_save_as(self);
}

static void on_answer(UiSlides *self, const char *response)
{
    if (g_str_equal(response, "save"))
        ui_slides_save(self);
    else if (g_str_equal(response, "discard"))
        carry_on(self);
}

void ui_slides_confirm_discard(UiSlides *self, void (*proceed)(gpointer data), gpointer data)
{
    self->proceed = proceed;
    self->proceed_data = data;
    if (!ui_slides_has_unsaved(self)) {
        carry_on(self);
        return;
    }
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(new_dialog(self, "Save the Slides?", "Changes to the slides will be lost unless saved."));
    adw_message_dialog_add_responses(dialog, "close", "_Cancel", "discard", "_Discard", "save", "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void read_deck(GTask *task, gpointer source G_GNUC_UNUSED, gpointer path, GCancellable *cancellable)
{
    GError *error = NULL;
    GPtrArray *deck = graph_deck_open(path, cancellable, &error);
    if (deck)
        g_task_return_pointer(task, deck, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, error);
}

static void on_deck_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    g_autoptr(GError) error = NULL;
    GPtrArray *deck = g_task_propagate_pointer(G_TASK(result), &error);
    if (!deck) {
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            show_error(self, "The Slides Could Not Be Opened", error);
        return;
    }
    g_free(self->path);
    self->path = g_strdup(g_task_get_task_data(G_TASK(result)));
    ui_slides_replace(self, deck);
    ui_slides_show(self, g_ptr_array_index(deck, 0));
    if (self->wants_to_present)
        gtk_widget_activate_action(GTK_WIDGET(self), "slides.present", NULL);
}

static void open_wanted(gpointer data)
{
    UiSlides *self = data;
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    self->opening = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->opening, on_deck_read, g_object_ref(self));
    g_task_set_task_data(task, g_strdup(self->wanted_path), g_free);
    g_task_run_in_thread(task, read_deck);
}

void ui_slides_open_deck(UiSlides *self, const char *path, bool present)
{
    g_free(self->wanted_path);
    self->wanted_path = g_canonicalize_filename(path, NULL);
    self->wants_to_present = present;
    ui_slides_confirm_discard(self, open_wanted, self);
}
