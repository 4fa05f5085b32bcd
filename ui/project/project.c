// Runs the workers for a project's files, at first for all and then for those that change.
#include "ui/project/project.h"

#include "core/input/overwrite.h"
#include "core/project/workers.h"
#include "ui/model/settings.h"
#include "ui/widgets/helpers.h"

enum { TICK_MS = 200, SETTLE_MS = 300 };

// One run, shared with its thread.
typedef struct {
    UiLoadRequest *request;
    GHashTable *known;   // from a path to its ProjectFile of the last run
    GHashTable *changed; // absolute paths; NULL when all are to be done again

    GMutex lock; // of the rest
    ProjectSources *sources;
    GPtrArray *files; // ProjectFile or NULL, by source
    GArray *wanted;   // guint: the sources to do
    guint n_done;
    ProjectHotspots *hotspots; // not yet shown, or NULL
    gint64 next_ranking;       // when to rank again
} Run;

struct _UiProject {
    GObject parent;
    UiLoadRequest *request;
    ProjectSources *sources;
    ProjectHotspots *hotspots;
    UiProgress progress;
    GError *error;

    GTask *task; // of a Run, or NULL
    guint ticker;
    GHashTable *monitors; // by folder
    GHashTable *changed;  // as in a Run, since the latest one began
    bool has_changes;
    guint settling;
};

G_DEFINE_FINAL_TYPE(UiProject, ui_project, G_TYPE_OBJECT)

static GHashTable *new_path_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void drop_file(gpointer file)
{
    if (file)
        project_file_unref(file);
}

static void free_run(gpointer data)
{
    Run *run = data;
    ui_load_request_free(run->request);
    g_hash_table_unref(run->known);
    g_clear_pointer(&run->changed, g_hash_table_unref);
    g_clear_pointer(&run->sources, project_sources_unref);
    g_clear_pointer(&run->hotspots, project_hotspots_unref);
    g_ptr_array_unref(run->files);
    g_array_unref(run->wanted);
    g_mutex_clear(&run->lock);
    g_free(run);
}

// Ranking takes longer as the project grows, so it gets at most a tenth of the time.
static void rank(Run *run)
{
    gint64 start = g_get_monotonic_time();
    ProjectHotspots *hotspots = project_hotspots_new(run->files);
    run->next_ranking = start + MAX(10 * (g_get_monotonic_time() - start), (gint64)TICK_MS * 1000);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    g_clear_pointer(&run->hotspots, project_hotspots_unref);
    run->hotspots = hotspots;
}

static void receive(guint index, ProjectFile *file, G_GNUC_UNUSED GVariant *attachment, gpointer data)
{
    Run *run = data;
    gpointer *slot = &run->files->pdata[g_array_index(run->wanted, guint, index)];
    drop_file(*slot);
    *slot = project_file_ref(file);
    g_atomic_int_inc(&run->n_done);
    if (g_get_monotonic_time() >= run->next_ranking)
        rank(run);
}

// A file's old result stays on screen until its new one has come.
static GPtrArray *choose_files(Run *run, ProjectSources *sources)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    GPtrArray *chosen = g_ptr_array_new();
    run->sources = project_sources_ref(sources);
    for (guint i = 0; i < sources->files->len; i++) {
        ProjectSource *source = sources->files->pdata[i];
        ProjectFile *known = g_hash_table_lookup(run->known, source->path);
        g_autofree char *absolute = g_canonicalize_filename(source->path, NULL);
        g_ptr_array_add(run->files, known ? project_file_ref(known) : NULL);
        if (!known || !run->changed || g_hash_table_contains(run->changed, absolute)) {
            g_ptr_array_add(chosen, source);
            g_array_append_val(run->wanted, i);
        }
    }
    return chosen;
}

static void work(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
    Run *run = data;
    GError *error = NULL;
    InputRequest request = ui_load_request_to_input(run->request);
    g_autoptr(ProjectSources) sources = project_sources_find((const char *[]){request.path, NULL}, &request, &error);
    if (sources) {
        g_autoptr(GPtrArray) chosen = choose_files(run, sources);
        request.clang_flags = (const char *const *)sources->flags;
        project_run(&(ProjectJob){chosen, &request, NULL, receive, run}, cancellable);
    }
    rank(run);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void start(UiProject *self);

static gboolean on_settled(gpointer data)
{
    UiProject *self = data;
    self->settling = 0;
    if (!self->task)
        start(self);
    return G_SOURCE_REMOVE;
}

// Which files include a header is not known, so a change to one concerns them all.
static void on_file_changed(UiProject *self, GFile *file, G_GNUC_UNUSED GFile *other, GFileMonitorEvent event)
{
    const char *path = g_file_peek_path(file);
    bool concerns_all = g_regex_match_simple("(\\.(h|hh|hpp|pch)|/compile_commands\\.json)$", path, G_REGEX_RAW, 0);
    bool is_input = input_is_source(path) || input_kind_of_path(path) == INPUT_KIND_IR;
    if ((event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_DELETED) ||
        !(concerns_all || is_input))
        return;
    if (concerns_all)
        g_clear_pointer(&self->changed, g_hash_table_unref);
    else if (self->changed)
        g_hash_table_add(self->changed, g_strdup(path));
    self->has_changes = true;
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add(SETTLE_MS, on_settled, self);
}

static void watch_folder_of(UiProject *self, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(absolute) : g_path_get_dirname(absolute);
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    GFileMonitor *monitor = g_hash_table_contains(self->monitors, folder)
                                ? NULL
                                : g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    UI_CONNECT(monitor, "changed", on_file_changed, self);
    g_hash_table_insert(self->monitors, g_steal_pointer(&folder), monitor);
}

static void show_run(UiProject *self, Run *run)
{
    g_mutex_lock(&run->lock);
    g_autoptr(ProjectHotspots) hotspots = g_steal_pointer(&run->hotspots);
    g_autoptr(ProjectSources) sources =
        run->sources && run->sources != self->sources ? project_sources_ref(run->sources) : NULL;
    self->progress = (UiProgress){self->task != NULL, g_atomic_int_get(&run->n_done), run->wanted->len, self->error};
    g_mutex_unlock(&run->lock);
    if (sources) {
        g_clear_pointer(&self->sources, project_sources_unref);
        self->sources = project_sources_ref(sources);
        for (guint i = 0; i < sources->files->len; i++)
            watch_folder_of(self, ((const ProjectSource *)sources->files->pdata[i])->path);
    }
    if (hotspots) {
        g_autoptr(ProjectHotspots) old = self->hotspots;
        self->hotspots = g_steal_pointer(&hotspots);
        g_object_notify(G_OBJECT(self), "hotspots");
    }
    g_object_notify(G_OBJECT(self), "progress");
}

static gboolean tick(gpointer data)
{
    show_run(data, g_task_get_task_data(UI_PROJECT(data)->task));
    return G_SOURCE_CONTINUE;
}

static void on_ended(GObject *object, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    UiProject *self = UI_PROJECT(object);
    if (G_TASK(result) != self->task)
        return;
    g_autoptr(GTask) task = g_steal_pointer(&self->task);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_task_propagate_boolean(task, &self->error);
    show_run(self, g_task_get_task_data(task));
    if (self->has_changes && !self->settling)
        start(self);
}

static void stop(UiProject *self)
{
    ui_project_cancel(self);
    g_clear_object(&self->task);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_error(&self->error);
}

static void start(UiProject *self)
{
    // Files that a cancelled run did not reach may be out of date.
    if (self->progress.n_done < self->progress.n_wanted)
        g_clear_pointer(&self->changed, g_hash_table_unref);
    stop(self);
    Run *run = g_new(Run, 1);
    *run = (Run){
        .request = ui_load_request_copy(self->request),
        .known = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, drop_file),
        .changed = self->changed,
        .files = g_ptr_array_new_with_free_func(drop_file),
        .wanted = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    g_mutex_init(&run->lock);
    self->changed = new_path_set();
    for (guint i = 0; i < self->hotspots->files->len; i++) {
        ProjectFile *file = self->hotspots->files->pdata[i];
        g_hash_table_insert(run->known, file->path, project_file_ref(file));
    }
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    self->task = g_task_new(self, cancellable, on_ended, NULL);
    g_task_set_check_cancellable(self->task, FALSE);
    g_task_set_task_data(self->task, run, free_run);
    g_task_run_in_thread(self->task, work);
    self->ticker = g_timeout_add(TICK_MS, tick, self);
    show_run(self, run);
}

void ui_project_cancel(UiProject *self)
{
    self->has_changes = false;
    g_clear_handle_id(&self->settling, g_source_remove);
    if (self->task)
        g_cancellable_cancel(g_task_get_cancellable(self->task));
}

void ui_project_reload(UiProject *self)
{
    g_clear_pointer(&self->changed, g_hash_table_unref);
    start(self);
}

static void clear(UiProject *self)
{
    stop(self);
    g_hash_table_remove_all(self->monitors);
    g_clear_pointer(&self->changed, g_hash_table_unref);
    g_clear_pointer(&self->request, ui_load_request_free);
    g_clear_pointer(&self->sources, project_sources_unref);
    g_clear_pointer(&self->hotspots, project_hotspots_unref);
    self->progress = (UiProgress){0};
}

void ui_project_close(UiProject *self)
{
    clear(self);
    g_object_notify(G_OBJECT(self), "hotspots");
}

void ui_project_open(UiProject *self, const UiLoadRequest *request)
{
    UiLoadRequest *copy = ui_load_request_copy(request);
    clear(self);
    self->request = copy;
    if (!copy->clang)
        copy->clang = ui_settings_dup_clang();
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    self->hotspots = project_hotspots_new(nothing);
    watch_folder_of(self, copy->path);
    g_object_notify(G_OBJECT(self), "hotspots");
    start(self);
}

const UiLoadRequest *ui_project_get_request(UiProject *self)
{
    return self->request;
}

ProjectHotspots *ui_project_get_hotspots(UiProject *self)
{
    return self->hotspots;
}

UiProgress ui_project_get_progress(UiProject *self)
{
    return self->progress;
}

UiLoadRequest *ui_project_request_file(UiProject *self, const ProjectFile *file)
{
    UiLoadRequest request = *self->request;
    request.path = file->path;
    request.clang_flags = input_is_source(file->path) ? self->sources->flags : NULL;
    for (guint i = 0; i < self->sources->files->len; i++) {
        const ProjectSource *source = self->sources->files->pdata[i];
        request.database = g_str_equal(source->path, file->path) ? source->database : request.database;
    }
    return ui_load_request_copy(&request);
}

static void get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value, GParamSpec *property)
{
    UiProject *self = UI_PROJECT(object);
    g_value_set_pointer(value, g_str_equal(property->name, "hotspots") ? (gpointer)self->hotspots : &self->progress);
}

static void ui_project_dispose(GObject *object)
{
    clear(UI_PROJECT(object));
    G_OBJECT_CLASS(ui_project_parent_class)->dispose(object);
}

static void ui_project_finalize(GObject *object)
{
    g_hash_table_unref(UI_PROJECT(object)->monitors);
    G_OBJECT_CLASS(ui_project_parent_class)->finalize(object);
}

static void ui_project_class_init(UiProjectClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->dispose = ui_project_dispose;
    object->finalize = ui_project_finalize;
    object->get_property = get_property;
    g_object_class_install_property(object, 1, g_param_spec_pointer("hotspots", NULL, NULL, G_PARAM_READABLE));
    g_object_class_install_property(object, 2, g_param_spec_pointer("progress", NULL, NULL, G_PARAM_READABLE));
}

static void ui_project_init(UiProject *self)
{
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

UiProject *ui_project_new(void)
{
    return g_object_new(UI_TYPE_PROJECT, NULL);
}
