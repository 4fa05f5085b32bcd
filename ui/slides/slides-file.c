// Saving, opening and restoring decks, and asking before unsaved slides are lost.
#include "ui/slides/slides-private.h"

#include "core/base/output.h"
#include "core/input/overwrite.h"
#include "ui/dialogs/save-dialog.h"

#include <glib/gi18n.h>

// How long the copy for recovery may lag behind the slides.
enum { COPY_DELAY_MS = 400 };

// What a task reads or saves.
typedef struct {
    char *path;
    GBytes *contents;
    guint revision; // of the slides that are being saved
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
    self->saved = file->contents ? g_bytes_ref(file->contents) : NULL;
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
    return ui_deck_get_length(self->deck) == 0;
}

bool ui_slides_has_unsaved(UiSlides *self)
{
    return ui_deck_is_unsaved(self->deck);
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
        ui_show_file_error(ui_slides_dialog_parent(self), _("The Slides Were Not Saved"), error);
        return;
    }
    adopt_file(self, file);
    ui_deck_mark_saved(self->deck, file->revision);
    g_autofree char *name = ui_slides_name(self);
    ui_session_show_message(self->session, _("Saved %s"), name);
    // The user may have gone on editing meanwhile.
    if (!ui_slides_has_unsaved(self))
        continue_pending(self);
}

// The bytes are parsed back before they are written.
static void save_to(GtkWidget *widget, const char *path)
{
    UiSlides *self = ui_slides_from_dialog_parent(widget);
    g_autoptr(GArray) pages = ui_deck_copy_pages(self->deck);
    start_reading(self, (DeckFile){g_strdup(path), deck_serialize(pages), ui_deck_get_revision(self->deck)},
                  on_read_back);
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
    UiSlides *self = ui_slides_from_dialog_parent(widget);
    g_autofree char *name = self->path ? g_strdup(self->path) : ui_slides_name(self);
    ui_choose_save_path(widget, _("Save Slides"), name, on_path_chosen);
}

void ui_slides_save_as(UiSlides *self)
{
    ask_for_path(ui_slides_dialog_parent(self));
}

void ui_slides_save(UiSlides *self)
{
    if (self->saved)
        ui_confirm_replace(ui_slides_dialog_parent(self), self->path, self->saved, save_to, ask_for_path);
    else
        ui_slides_save_as(self);
}

static void on_answer(GtkWidget *widget, const char *response)
{
    UiSlides *self = ui_slides_from_dialog_parent(widget);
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
    ui_ask_to_save(ui_slides_dialog_parent(self), _("Save the Slides?"),
                   _("Changes to the slides will be lost unless saved."), G_CALLBACK(on_answer));
}

// NULL, after telling the user, if it failed.
static GArray *finish_opening(UiSlides *self, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    GArray *pages = g_task_propagate_pointer(G_TASK(result), &error);
    if (!pages && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        ui_show_file_error(GTK_WIDGET(self), _("The Slides Could Not Be Opened"), error);
    return pages;
}

static void show_first_function(UiSlides *self, const GArray *pages)
{
    for (guint i = 0; i < pages->len; i++) {
        if (export_pages_nth(pages, i)->result) {
            ui_slides_show(self, i);
            return;
        }
    }
}

static void on_deck_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    g_autoptr(GArray) pages = finish_opening(self, result);
    if (!pages)
        return;
    adopt_file(self, g_task_get_task_data(G_TASK(result)));
    ui_deck_reset(self->deck, pages, true);
    if (self->wants_to_present)
        g_action_group_activate_action(G_ACTION_GROUP(self->actions), "present", NULL);
    else if (!self->offered) // it would cover the question
        ui_slides_edit(self);
    show_first_function(self, pages);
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

static void empty_deck(gpointer data)
{
    UiSlides *self = data;
    g_cancellable_cancel(self->reading);
    adopt_file(self, &(DeckFile){0});
    ui_deck_reset(self->deck, NULL, true);
}

void ui_slides_start_afresh(UiSlides *self)
{
    ui_slides_confirm_discard(self, empty_deck, self);
}

// Recovery.

static gboolean write_copy(gpointer data)
{
    UiSlides *self = data;
    self->copy_timer = 0;
    self->copied_revision = ui_deck_get_revision(self->deck);
    g_autoptr(GError) error = ui_recovery_take_error(self->recovery);
    if (error && !self->copy_failed)
        ui_session_show_message(self->session, _("Unsaved slides would not survive a crash: %s"), error->message);
    self->copy_failed |= error != NULL;
    ui_recovery_write(self->recovery, ui_deck_copy_pages(self->deck), self->path);
    return G_SOURCE_REMOVE;
}

void ui_slides_follow_change(UiSlides *self)
{
    if (!self->recovery)
        return;
    if (!ui_slides_has_unsaved(self)) {
        g_clear_handle_id(&self->copy_timer, g_source_remove);
        self->copied_revision = 0;
        ui_recovery_remove(self->recovery);
    } else if (!self->copy_timer && self->copied_revision != ui_deck_get_revision(self->deck)) {
        self->copy_timer = g_timeout_add(COPY_DELAY_MS, write_copy, self);
    }
}

// The copy becomes this window's own, so there is no moment without one.
static void on_copy_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiSlides) self = data;
    g_autoptr(GArray) pages = finish_opening(self, result);
    if (!pages) {
        g_clear_pointer(&self->offered, ui_recovery_free);
        return;
    }
    ui_recovery_remove(self->recovery);
    ui_recovery_free(self->recovery);
    self->recovery = g_steal_pointer(&self->offered);
    g_autofree char *origin = ui_recovery_read_origin(self->recovery);
    adopt_file(self, &(DeckFile){.path = origin});
    ui_deck_reset(self->deck, pages, false);
    ui_slides_edit(self);
    if (!ui_session_get_document(self->session) && !ui_session_is_opening(self->session))
        show_first_function(self, pages);
}

static void restore(gpointer data)
{
    UiSlides *self = data;
    start_reading(self, (DeckFile){.path = ui_recovery_path(self->offered)}, on_copy_read);
}

static void on_offer_answered(UiSlides *self, const char *response)
{
    if (g_str_equal(response, "restore")) {
        ui_slides_confirm_discard(self, restore, self);
        return;
    }
    if (g_str_equal(response, "discard"))
        ui_recovery_remove(self->offered);
    g_clear_pointer(&self->offered, ui_recovery_free);
    if (!ui_slides_is_empty(self))
        ui_slides_edit(self);
}

void ui_slides_offer_recovery(UiSlides *self)
{
    self->offered = ui_recovery_claim();
    if (!self->offered)
        return;
    g_autofree char *origin = ui_recovery_read_origin(self->offered);
    g_autofree char *name = origin ? g_filename_display_basename(origin) : NULL;
    g_autofree char *body = name ? g_strdup_printf(_("A window ended before its changes to %s were saved."), name)
                                 : g_strdup(_("A window ended before its slides were saved."));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), _("Restore the Slides?"), body));
    adw_message_dialog_add_responses(dialog, "close", _("_Not Now"), "discard", _("_Discard"), "restore", _("_Restore"),
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "restore", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "restore");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_offer_answered), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}
