// Saving and opening decks, and asking before unsaved slides are lost.
#include "ui/slides/slides-private.h"

#include "core/base/output.h"
#include "core/input/overwrite.h"
#include "ui/dialogs/save-dialog.h"

#include <glib/gi18n.h>

// What a task reads or saves.
typedef struct {
    char *path;
    GBytes *contents;
} DeckFile;

static void free_deck_file(gpointer data)
{
    DeckFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->contents);
    g_free(file);
}

static void adopt_file(UiSlides *self, const DeckFile *file)
{
    g_free(self->path);
    g_bytes_unref(self->saved);
    self->path = g_strdup(file->path);
    self->saved = g_bytes_ref(file->contents);
}

static void read_deck(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
    DeckFile *file = data;
    GError *error = NULL;
    GArray *deck = file->contents ? deck_parse(file->contents, file->path, cancellable, &error)
                                  : deck_open(file->path, &file->contents, cancellable, &error);
    if (deck)
        g_task_return_pointer(task, deck, (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

// Takes what `file` points to, and supersedes the read before it. `done` gets a reference to `self`.
static void start_reading(UiSlides *self, DeckFile file, GAsyncReadyCallback done)
{
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
    self->reading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, done, g_object_ref(self));
    g_task_set_task_data(task, g_memdup2(&file, sizeof file), free_deck_file);
    g_task_run_in_thread(task, read_deck);
}

char *ui_slides_name(UiSlides *self)
{
    return self->path ? g_filename_display_basename(self->path) : g_strdup("talk" DECK_EXTENSION);
}

bool ui_slides_is_empty(UiSlides *self)
{
    return self->deck->len == 0;
}

bool ui_slides_has_unsaved(UiSlides *self)
{
    return self->unsaved && self->deck->len > 0;
}

static void continue_pending(UiSlides *self)
{
    void (*proceed)(gpointer data) = self->proceed;
    self->proceed = NULL;
    if (proceed)
        proceed(self->proceed_data);
}

static void on_read_back(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    const DeckFile *file = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) copy = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_prefix_error(&error, _("The file would not open again. "));
    if (!copy || !input_check_output(file->path, INPUT_KIND_DECK, NULL, &error) ||
        !base_write_file(file->path, g_bytes_get_data(file->contents, NULL), g_bytes_get_size(file->contents),
                         &error)) {
        ui_show_file_error(GTK_WIDGET(self), _("The Slides Were Not Saved"), error);
        return;
    }
    adopt_file(self, file);
    // The user may have gone on editing meanwhile.
    g_autoptr(GBytes) current = deck_serialize(self->deck);
    self->unsaved = !g_bytes_equal(current, file->contents);
    ui_slides_update(self);
    g_autofree char *name = ui_slides_name(self);
    ui_session_show_message(self->session, _("Saved %s"), name);
    if (!self->unsaved)
        continue_pending(self);
}

// The bytes are parsed back before they are written, and the deck counts as unsaved until both have succeeded.
static void save_to(GtkWidget *widget, const char *path)
{
    UiSlides *self = UI_SLIDES(widget);
    self->unsaved = true;
    ui_slides_update(self);
    start_reading(self, (DeckFile){g_strdup(path), deck_serialize(self->deck)}, on_read_back);
}

// A deck needs its extension. If adding it names an existing file, the chooser opens again to confirm replacing that.
static void on_path_chosen(GtkWidget *widget, const char *typed)
{
    g_autofree char *path = g_strconcat(typed, deck_has_extension(typed) ? "" : DECK_EXTENSION, NULL);
    if (g_str_equal(path, typed) || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        save_to(widget, path);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    ui_choose_save_path(widget, _("Save Slides"), name, on_path_chosen);
}

static void ask_for_path(GtkWidget *widget)
{
    g_autofree char *name = ui_slides_name(UI_SLIDES(widget));
    ui_choose_save_path(widget, _("Save Slides"), name, on_path_chosen);
}

void ui_slides_save_as(UiSlides *self)
{
    ask_for_path(GTK_WIDGET(self));
}

void ui_slides_save(UiSlides *self)
{
    if (self->path)
        ui_confirm_replace(GTK_WIDGET(self), self->path, self->saved, save_to, ask_for_path);
    else
        ui_slides_save_as(self);
}

static void on_answer(UiSlides *self, const char *response)
{
    if (g_str_equal(response, "save"))
        ui_slides_save(self);
    else if (g_str_equal(response, "discard"))
        continue_pending(self);
}

void ui_slides_confirm_discard(UiSlides *self, void (*proceed)(gpointer data), gpointer data)
{
    self->proceed = proceed;
    self->proceed_data = data;
    if (!ui_slides_has_unsaved(self)) {
        continue_pending(self);
        return;
    }
    ui_ask_to_save(GTK_WIDGET(self), _("Save the Slides?"), _("Changes to the slides will be lost unless saved."),
                   G_CALLBACK(on_answer));
}

static void on_deck_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    g_autoptr(GError) error = NULL;
    GArray *deck = g_task_propagate_pointer(G_TASK(result), &error);
    if (!deck) {
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            ui_show_file_error(GTK_WIDGET(self), _("The Slides Could Not Be Opened"), error);
        return;
    }
    adopt_file(self, g_task_get_task_data(G_TASK(result)));
    ui_slides_replace(self, deck);
    ui_slides_show(self, 0);
    if (self->wants_to_present)
        gtk_widget_activate_action(GTK_WIDGET(self), "slides.present", NULL);
}

static void open_wanted(gpointer data)
{
    UiSlides *self = data;
    start_reading(self, (DeckFile){.path = g_strdup(self->wanted_path)}, on_deck_read);
}

void ui_slides_open_deck(UiSlides *self, const char *path, bool present)
{
    g_free(self->wanted_path);
    self->wanted_path = g_canonicalize_filename(path, NULL);
    self->wants_to_present = present;
    ui_slides_confirm_discard(self, open_wanted, self);
}
