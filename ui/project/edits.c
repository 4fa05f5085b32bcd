// Source edits for the function on screen. A preview is the document compiled from the patched text.
#include "ui/project/edits.h"

#include "core/base/output.h"
#include "ui/dialogs/save-dialog.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

typedef struct {
    char *path;
    char *summary;
    GBytes *before;
    GBytes *after;
} Applied;

struct _UiEdits {
    GObject parent;
    UiSession *session;
    GCancellable *search; // or NULL
    Suggestions *found;
    const Suggestion *previewed;
    GPtrArray *applied; // Applied, the latest last
};

G_DEFINE_FINAL_TYPE(UiEdits, ui_edits, G_TYPE_OBJECT)

static void free_applied(gpointer data)
{
    Applied *applied = data;
    g_free(applied->path);
    g_free(applied->summary);
    g_bytes_unref(applied->before);
    g_bytes_unref(applied->after);
    g_free(applied);
}

static Applied *latest_applied(UiEdits *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    for (guint i = self->applied->len; request && i-- > 0;)
        if (g_str_equal(((Applied *)self->applied->pdata[i])->path, request->path))
            return self->applied->pdata[i];
    return NULL;
}

UiEditsState ui_edits_get_state(UiEdits *self)
{
    const InputDocument *document = ui_session_get_document(self->session);
    const Result *result = ui_session_get_result(self->session);
    const Applied *applied = latest_applied(self);
    bool is_possible = result && document->format == INPUT_SOURCE && document->source_path && !document->piped &&
                       (self->found || result_n_calls(result) > result->fates[RESULT_REMOVED]);
    return (UiEditsState){is_possible, self->search != NULL, self->found, self->previewed,
                          applied ? applied->summary : NULL};
}

static void forget_found(UiEdits *self)
{
    g_cancellable_cancel(self->search);
    g_clear_object(&self->search);
    g_clear_pointer(&self->found, suggestions_free);
    self->previewed = NULL;
}

static void announce(UiEdits *self)
{
    g_signal_emit_by_name(self, "changed");
}

// Whether the document has no edits but the preview.
static bool check_unedited(UiEdits *self)
{
    const UiLoadRequest *request = ui_session_get_latest_request(self->session);
    if (request->source && !self->previewed)
        ui_session_show_message(self->session, _("Save your own edits first"));
    return !request->source || self->previewed;
}

typedef struct {
    UiLoadRequest *request;
    guint line;
} Search;

static void free_search(gpointer data)
{
    ui_load_request_free(((Search *)data)->request);
    g_free(data);
}

static void search(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    const Search *wanted = data;
    InputRequest request = ui_load_request_to_input(wanted->request);
    GError *error = NULL;
    Suggestions *found = suggest_find(&request, wanted->line, cancellable, &error);
    if (found)
        g_task_return_pointer(task, found, (GDestroyNotify)suggestions_free);
    else
        g_task_return_error(task, error);
}

static void on_found(GObject *object, GAsyncResult *task, G_GNUC_UNUSED gpointer data)
{
    UiEdits *self = UI_EDITS(object);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(task))))
        return;
    g_autoptr(GError) error = NULL;
    g_clear_object(&self->search);
    self->found = g_task_propagate_pointer(G_TASK(task), &error);
    if (error)
        ui_session_show_message(self->session, "%s", error->message);
    announce(self);
}

void ui_edits_find(UiEdits *self)
{
    if (self->previewed || !check_unedited(self))
        return;
    forget_found(self);
    self->search = g_cancellable_new();
    Search wanted = {ui_load_request_copy(ui_session_get_latest_request(self->session)),
                     MAX(ui_session_get_result(self->session)->input->info.location.line, 1)};
    g_autoptr(GTask) task = g_task_new(self, self->search, on_found, NULL);
    g_task_set_task_data(task, g_memdup2(&wanted, sizeof wanted), free_search);
    g_task_run_in_thread(task, search);
    announce(self);
}

// NULL is the file itself.
static void show_source(UiEdits *self, GBytes *source)
{
    UiLoadRequest request = *ui_session_get_latest_request(self->session);
    request.source = source;
    ui_session_reload(self->session, &request);
    announce(self);
}

void ui_edits_preview(UiEdits *self, guint index)
{
    if (!check_unedited(self))
        return;
    self->previewed = self->found->found->pdata[index];
    show_source(self, self->previewed->source);
}

void ui_edits_discard(UiEdits *self)
{
    self->previewed = NULL;
    show_source(self, NULL);
}

static bool replace_file(UiEdits *self, const char *path, GBytes *expected, GBytes *contents)
{
    g_autoptr(GError) error = NULL;
    if (ui_file_has_changed(path, expected))
        ui_session_show_message(self->session, _("The file has changed since, so it was left as it is"));
    else if (!base_write_file(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), &error))
        ui_session_show_message(self->session, "%s", error->message);
    else
        return true;
    return false;
}

void ui_edits_apply(UiEdits *self)
{
    const char *path = ui_session_get_request(self->session)->path;
    if (!replace_file(self, path, self->found->source, self->previewed->source))
        return;
    Applied applied = {g_strdup(path), g_strdup(self->previewed->summary), g_bytes_ref(self->found->source),
                       g_bytes_ref(self->previewed->source)};
    g_ptr_array_add(self->applied, g_memdup2(&applied, sizeof applied));
    forget_found(self);
    show_source(self, NULL);
}

void ui_edits_undo(UiEdits *self)
{
    Applied *applied = latest_applied(self);
    if (!check_unedited(self) || !replace_file(self, applied->path, applied->after, applied->before))
        return;
    g_ptr_array_remove(self->applied, applied);
    forget_found(self);
    show_source(self, NULL);
}

void ui_edits_keep(UiEdits *self)
{
    for (Applied *applied; (applied = latest_applied(self));)
        g_ptr_array_remove(self->applied, applied);
    announce(self);
}

static guint first_changed_line(const char *before, const char *after)
{
    guint line = 1;
    for (; *before && *before == *after; before++, after++)
        line += *before == '\n';
    return line;
}

// Selects the first call from the edit on, since the one that was selected may be gone.
static gboolean show_edited_line(gpointer data)
{
    UiEdits *self = data;
    const Result *result = self->previewed ? ui_session_get_result(self->session) : NULL;
    guint edited = result ? first_changed_line(g_bytes_get_data(self->found->source, NULL),
                                               g_bytes_get_data(self->previewed->source, NULL))
                          : 0;
    for (guint i = 0; result && i < result_n_verdicts(result); i++) {
        const ResultVerdict *verdict = result_nth_verdict(result, i);
        if (!verdict->marker && result->lines.of_value[verdict->call] >= edited) {
            ui_session_select(self->session, verdict->call);
            ui_session_reveal(self->session, verdict->call);
            break;
        }
    }
    return G_SOURCE_REMOVE;
}

// The edits stay while the document is their preview, or the file that they were found in.
static void on_document_changed(UiEdits *self)
{
    const UiLoadRequest *request = ui_session_get_request(self->session);
    bool stays = request && self->found &&
                 (self->previewed ? request->source == self->previewed->source
                                  : !request->source && !ui_file_has_changed(request->path, self->found->source));
    if (!stays)
        forget_found(self);
    else if (self->previewed && self->previewed->kind == SUGGEST_GETTER)
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, show_edited_line, g_object_ref(self), g_object_unref);
    announce(self);
}

static void on_function_changed(UiEdits *self)
{
    if (!self->previewed)
        forget_found(self);
    announce(self);
}

static void ui_edits_dispose(GObject *object)
{
    forget_found(UI_EDITS(object));
    g_clear_pointer(&UI_EDITS(object)->applied, g_ptr_array_unref);
    G_OBJECT_CLASS(ui_edits_parent_class)->dispose(object);
}

static void ui_edits_class_init(UiEditsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ui_edits_dispose;
    g_signal_new("changed", UI_TYPE_EDITS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ui_edits_init(UiEdits *self)
{
    self->applied = g_ptr_array_new_with_free_func(free_applied);
}

UiEdits *ui_edits_new(UiSession *session)
{
    UiEdits *self = g_object_new(UI_TYPE_EDITS, NULL);
    self->session = session;
    UI_CONNECT(session, "notify::document", on_document_changed, self);
    UI_CONNECT(session, "function-changed", on_function_changed, self);
    return self;
}
