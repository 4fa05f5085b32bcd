// The window's files: opening, dropping, reloading when they change, and closing.
#include "ui/window/window-private.h"

#include "core/export/deck/deck.h"
#include "core/project/sources.h"
#include "ui/dialogs/options-dialog.h"
#include "ui/model/settings.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>

// Editors and compilers write a file in several steps.
enum { SETTLE_MS = 150 };

void ui_window_confirm_discard(GtkWidget *descendant, void (*proceed)(gpointer data), gpointer data)
{
    UiWindow *self = UI_WINDOW(gtk_widget_get_ancestor(descendant, UI_TYPE_WINDOW));
    if (self->editor)
        ui_editor_confirm_discard(self->editor, proceed, data);
    else
        proceed(data);
}

static void open_next(gpointer data)
{
    UiWindow *self = data;
    UiInitialView start = {.function = self->next_function, .selection = self->next_selection};
    if (project_is_collection(self->next->path))
        ui_window_open_project(self, self->next);
    else
        ui_session_open(self->session, self->next, &start, NULL, NULL);
}

void ui_window_open_request(UiWindow *self, const UiLoadRequest *request, const char *function, IrValueId selection)
{
    g_clear_pointer(&self->next, ui_load_request_free);
    g_free(self->next_function);
    self->next = ui_load_request_copy(request);
    self->next_function = g_strdup(function);
    self->next_selection = selection;
    ui_window_confirm_discard(GTK_WIDGET(self), open_next, self);
}

// The passes carry over to the next file, and clang's flags to the next source, which is likely from the same project.
void ui_window_open(UiWindow *self, const char *path, bool present)
{
    if (deck_has_extension(path)) {
        ui_slides_open_deck(self->slides, path, present);
        return;
    }
    const UiLoadRequest *last = ui_session_get_request(self->session);
    if (last && (input_is_source(last->path) || last->clang_flags)) {
        g_strfreev(self->source_flags);
        self->source_flags = g_strdupv(last->clang_flags);
    }
    g_autofree char *own_path = g_strdup(path);
    UiLoadRequest request = {own_path, .clang_flags = input_is_source(path) ? self->source_flags : NULL,
                             .pipeline = last ? last->pipeline : ARC_DEFAULT_PIPELINE,
                             .clang = last ? last->clang : NULL, .opt = last ? last->opt : NULL};
    ui_window_open_request(self, &request, NULL, IR_NO_VALUE);
}

static void open_file(UiWindow *self, GFile *file)
{
    if (g_file_peek_path(file))
        ui_window_open(self, g_file_peek_path(file), false);
    else
        ui_session_show_message(self->session, _("Only files on this computer can be opened"));
}

static void open_path(G_GNUC_UNUSED GSimpleAction *action, GVariant *path, gpointer data)
{
    ui_window_open(data, g_variant_get_bytestring(path), false);
}

static void open_example(G_GNUC_UNUSED GSimpleAction *action, GVariant *example, gpointer data)
{
    UiLoadRequest request = {.pipeline = ARC_DEFAULT_PIPELINE};
    const char *function;
    int selection;
    g_variant_get(example, "(^&ay&si)", &request.path, &function, &selection);
    ui_window_open_request(data, &request, function, (IrValueId)selection);
}

static void on_file_chosen(UiWindow *self, int response, GtkFileChooser *chooser)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_object_unref(chooser);
    if (file)
        open_file(self, file);
}

static void add_filters(GtkFileChooser *chooser)
{
    static const char *const suffixes[] = {"ll", "bc", "log", "m", "mm", "mi", "mii", "json", "arcscope"};
    g_autoptr(GtkFileFilter) known = gtk_file_filter_new();
    gtk_file_filter_set_name(known, _("LLVM IR, Objective-C and Slides"));
    for (guint i = 0; i < G_N_ELEMENTS(suffixes); i++)
        gtk_file_filter_add_suffix(known, suffixes[i]);
    gtk_file_chooser_add_filter(chooser, known);
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

static void choose_file(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    bool is_project = g_str_equal(g_action_get_name(G_ACTION(action)), "open-project");
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        is_project ? _("Open a Project") : _("Open"), data,
        is_project ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    if (!is_project)
        add_filters(GTK_FILE_CHOOSER(chooser));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    UI_CONNECT(chooser, "response", on_file_chosen, data);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(UiWindow) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    if (!text || !text[strspn(text, " \t\r\n")]) {
        ui_session_show_message(self->session, _("The clipboard has no text to open"));
        return;
    }
    gsize size = strlen(text);
    g_autoptr(GBytes) contents = g_bytes_new_take(g_steal_pointer(&text), size);
    const UiLoadRequest *last = ui_session_get_request(self->session);
    // Like standard input, it has no file to watch or to save over.
    char path[] = "-";
    UiLoadRequest request = {path, contents, .pipeline = last ? last->pipeline : ARC_DEFAULT_PIPELINE};
    ui_window_open_request(self, &request, NULL, IR_NO_VALUE);
}

static void paste(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(data), NULL, on_clipboard_read, g_object_ref(data));
}

static gboolean on_drop(UiWindow *self, const GValue *value)
{
    open_file(self, g_value_get_object(value));
    return TRUE;
}

static void reload_file(gpointer data)
{
    UiWindow *self = data;
    UiLoadRequest request = *ui_session_get_latest_request(self->session);
    request.contents = request.source = NULL;
    ui_notices_set_conflict(self->notices, false);
    ui_session_reload(self->session, &request);
}

static void reload(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    if (ui_session_get_request(UI_WINDOW(data)->session))
        ui_window_confirm_discard(data, reload_file, data);
    else
        ui_project_reload(UI_WINDOW(data)->project);
}

static gboolean on_settled(gpointer data)
{
    UiWindow *self = data;
    self->reload_timer = 0;
    if (ui_window_has_edits(self))
        ui_notices_set_conflict(self->notices, ui_editor_file_has_changed(self->editor));
    else
        reload_file(self);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(UiWindow *self, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                            GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        return;
    g_clear_handle_id(&self->reload_timer, g_source_remove);
    self->reload_timer = g_timeout_add(SETTLE_MS, on_settled, self);
}

static void watch(UiWindow *self, const char *path)
{
    g_clear_handle_id(&self->reload_timer, g_source_remove);
    g_clear_object(&self->monitor);
    g_free(self->monitored);
    self->monitored = g_strdup(path);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    self->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        UI_CONNECT(self->monitor, "changed", on_file_changed, self);
}

static void on_document_changed(UiWindow *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    bool edited = request && g_strcmp0(request->path, self->monitored) == 0;
    const char *path = request && (edited || !request->contents) ? request->path : NULL;
    if (g_strcmp0(path, self->monitored) != 0) {
        watch(self, path);
        if (path)
            ui_settings_add_recent(self->settings, path);
    }
    if (!request || !edited || !ui_load_request_has_text(request))
        ui_notices_set_conflict(self->notices, false);
}

static void enable_actions(UiWindow *self)
{
    bool is_open = ui_window_shown_request(self) != NULL;
    ui_window_enable(self, "reload", ui_session_get_request(self->session) ? self->monitored != NULL : is_open);
    ui_window_enable(self, "options", is_open || ui_session_get_failure(self->session));
    ui_window_enable(self, "close", is_open);
}

static void save_ir(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    if (ui_window_has_edits(data))
        ui_editor_save(UI_WINDOW(data)->editor);
}

// Saves the edited text if there is any, and otherwise the slides.
static void save(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    UiWindow *self = data;
    if (ui_window_has_edits(self))
        save_ir(action, parameter, self);
    else if (!ui_slides_is_empty(self->slides))
        gtk_widget_activate_action(GTK_WIDGET(self->slides), "slides.save", NULL);
    else
        ui_session_show_message(self->session, _("There are no edits or slides to save"));
}

static void save_as(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    ui_editor_save_as(ui_window_ensure_editor(data));
}

static void prepare(G_GNUC_UNUSED GSimpleAction *action, GVariant *pipeline, gpointer data)
{
    UiSession *session = UI_WINDOW(data)->session;
    g_autofree char *text = g_variant_dup_string(pipeline, NULL);
    UiLoadRequest request = *ui_session_get_latest_request(session);
    request.prepare = text;
    ui_session_reload(session, &request);
}

static void apply_options(const UiLoadRequest *request, gpointer data)
{
    UiWindow *self = data;
    const UiLoadRequest *open = ui_session_get_latest_request(self->session);
    if (!open || !g_str_equal(open->path, request->path)) {
        ui_window_open_request(self, request, NULL, IR_NO_VALUE);
        return;
    }
    // The file may have been edited or reloaded since the dialog opened.
    UiLoadRequest changed = *request;
    changed.contents = open->contents;
    changed.source = open->source;
    ui_session_reload(self->session, &changed);
}

// After a failure, the options to change are those that failed.
static void show_options(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    UiSession *session = UI_WINDOW(data)->session;
    const UiFailure *failure = ui_session_get_failure(session);
    gtk_window_present(
        ui_options_dialog_new(data, failure ? failure->request : ui_window_shown_request(data), apply_options));
}

static void close_now(gpointer data)
{
    if (ui_session_get_request(UI_WINDOW(data)->session))
        ui_session_close(UI_WINDOW(data)->session);
    else
        ui_project_close(UI_WINDOW(data)->project);
}

static void close_document(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    ui_window_confirm_discard(data, close_now, data);
}

static gboolean destroy(gpointer data)
{
    ui_window_panes_remember(data);
    ui_slides_close(UI_WINDOW(data)->slides);
    gtk_window_destroy(data);
    return G_SOURCE_REMOVE;
}

// The dialog whose answer leads here must be gone before its parent is.
static void destroy_soon(gpointer data)
{
    g_idle_add_full(G_PRIORITY_HIGH, destroy, g_object_ref(data), g_object_unref);
}

static void confirm_slides(gpointer data)
{
    ui_slides_confirm_discard(UI_WINDOW(data)->slides, destroy_soon, data);
}

static gboolean on_close_request(UiWindow *self)
{
    if (!ui_window_has_edits(self) && !ui_slides_has_unsaved(self->slides)) {
        ui_window_panes_remember(self);
        ui_slides_close(self->slides);
        return GDK_EVENT_PROPAGATE;
    }
    ui_window_confirm_discard(GTK_WIDGET(self), confirm_slides, self);
    return GDK_EVENT_STOP;
}

void ui_window_files_init(UiWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "open", .activate = choose_file},
        {.name = "open-project", .activate = choose_file},
        {.name = "open-path", .parameter_type = "ay", .activate = open_path},
        {.name = "open-example", .parameter_type = "(aysi)", .activate = open_example},
        {.name = "paste", .activate = paste},
        {.name = "reload", .activate = reload},
        {.name = "save", .activate = save},
        {.name = "save-ir", .activate = save_ir},
        {.name = "save-as", .activate = save_as},
        {.name = "prepare", .parameter_type = "s", .activate = prepare},
        {.name = "options", .activate = show_options},
        {.name = "close", .activate = close_document},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    // Not an accelerator, so that the editor and the entries keep the key.
    ui_keys_add(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_LOCAL, &(UiKey){"<Control>v", "win.paste"}, 1);

    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    // Ahead of the editor, which would take the file's address for text.
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->content), GTK_EVENT_CONTROLLER(target));
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
    UI_CONNECT(self->session, "notify::document", on_document_changed, self);
    UI_CONNECT(self->session, "notify::document", enable_actions, self);
    UI_CONNECT(self->session, "notify::failure", enable_actions, self);
    UI_CONNECT(self->project, "notify::hotspots", enable_actions, self);
    on_document_changed(self);
    enable_actions(self);
}

void ui_window_files_clear(UiWindow *self)
{
    watch(self, NULL);
    g_clear_pointer(&self->next, ui_load_request_free);
    g_clear_pointer(&self->next_function, g_free);
    g_clear_pointer(&self->source_flags, g_strfreev);
}
