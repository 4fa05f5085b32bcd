// Compares hot spots with a baseline. A function is known by its name and its file's, without folders or lines.
#include "core/project/baseline.h"

#include "core/input/file.h"
#include "core/input/json.h"
#include "core/input/request.h"

// A call, in either run. Its texts are borrowed.
typedef struct {
    const char *path;
    guint line;
    guint column;
    const char *label;
    const ProjectCall *source; // NULL in the baseline
} Call;

typedef struct {
    char *file; // the last part of the compiled file's path
    char *name;
    GArray *calls; // Call
} Function;

typedef struct {
    GPtrArray *functions; // Function
    GHashTable *by_name;  // from both names to one of them
    GHashTable *failed;   // the last part of each path
} Run;

struct ProjectBaseline {
    JsonParser *parser;
    Run run;
};

static void free_function(gpointer data)
{
    Function *function = data;
    g_free(function->file);
    g_free(function->name);
    g_array_unref(function->calls);
    g_free(function);
}

static Run new_run(void)
{
    return (Run){g_ptr_array_new_with_free_func(free_function),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void clear_run(Run *run)
{
    g_hash_table_unref(run->by_name);
    g_hash_table_unref(run->failed);
    g_ptr_array_unref(run->functions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static Function *find_function(const Run *run, const char *file, const char *name)
{
    g_autofree char *key = g_strconcat(file, "/", name, NULL);
    return g_hash_table_lookup(run->by_name, key);
}

// A block's number changes when another is written above it, so blocks count with their function. Clang names a helper
// after what it copies, or numbers it, so helpers count together.
static const char *owner_of(const char *function, bool generated)
{
    const char *in = g_str_has_prefix(function, "block ") ? strstr(function, " in ") : NULL;
    return generated ? "generated helpers" : in ? in + strlen(" in ") : function;
}

static void add_call(Run *run, const char *compiled, const char *name, Call call)
{
    g_autofree char *file = g_path_get_basename(compiled);
    Function *function = find_function(run, file, name);
    if (!function) {
        function = g_new(Function, 1);
        *function = (Function){g_strdup(file), g_strdup(name), g_array_new(FALSE, FALSE, sizeof(Call))};
        g_ptr_array_add(run->functions, function);
        g_hash_table_insert(run->by_name, g_strconcat(file, "/", name, NULL), function);
    }
    g_array_append_val(function->calls, call);
}

static bool read_place(Run *run, JsonNode *place)
{
    JsonNode *path = input_json_member(place, "file", G_TYPE_STRING),
             *compiled = input_json_member(place, "compiled", G_TYPE_STRING);
    JsonNode *line = input_json_member(place, "line", G_TYPE_INT64),
             *column = input_json_member(place, "column", G_TYPE_INT64);
    JsonNode *function = input_json_member(place, "function", G_TYPE_STRING),
             *labels = input_json_member(place, "labels", JSON_TYPE_ARRAY);
    JsonNode *category = input_json_member(place, "category", G_TYPE_STRING);
    if (!path || !compiled || !line || !column || !function || !labels)
        return false;
    bool generated = category && g_str_equal(json_node_get_string(category), project_category_name(PROJECT_GENERATED));
    for (guint i = 0; i < json_array_get_length(json_node_get_array(labels)); i++) {
        JsonNode *label = json_array_get_element(json_node_get_array(labels), i);
        if (json_node_get_value_type(label) != G_TYPE_STRING)
            return false;
        Call call = {json_node_get_string(path), (guint)json_node_get_int(line), (guint)json_node_get_int(column),
                     json_node_get_string(label), NULL};
        add_call(run, json_node_get_string(compiled), owner_of(json_node_get_string(function), generated), call);
    }
    return true;
}

static bool read_failure(Run *run, JsonNode *failure)
{
    JsonNode *file = input_json_member(failure, "file", G_TYPE_STRING);
    if (file)
        g_hash_table_add(run->failed, g_path_get_basename(json_node_get_string(file)));
    return file != NULL;
}

static bool read_each(Run *run, JsonNode *root, const char *key, bool (*read)(Run *, JsonNode *))
{
    JsonNode *list = input_json_member(root, key, JSON_TYPE_ARRAY);
    for (guint i = 0; list && i < json_array_get_length(json_node_get_array(list)); i++)
        if (!read(run, json_array_get_element(json_node_get_array(list), i)))
            return false;
    return list != NULL;
}

ProjectBaseline *project_baseline_parse(GBytes *json, const char *name, GError **error)
{
    g_autoptr(ProjectBaseline) baseline = g_new(ProjectBaseline, 1);
    *baseline = (ProjectBaseline){input_json_parse(json, error), new_run()};
    if (!baseline->parser) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    JsonNode *root = json_parser_get_root(baseline->parser);
    JsonNode *format = input_json_member(root, "format", G_TYPE_INT64);
    if (format && json_node_get_int(format) == 1 && read_each(&baseline->run, root, "places", read_place) &&
        read_each(&baseline->run, root, "set_apart", read_place) &&
        read_each(&baseline->run, root, "failures", read_failure))
        return g_steal_pointer(&baseline);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                "%s: this is not what `arcscope hotspots --json` writes, in format 1", name);
    return NULL;
}

ProjectBaseline *project_baseline_read(const char *path, GError **error)
{
    g_autofree char *name = input_request_name(&(InputRequest){.path = path});
    g_autoptr(GBytes) json = input_read_file(path, name, error);
    return json ? project_baseline_parse(json, name, error) : NULL;
}

void project_baseline_free(ProjectBaseline *baseline)
{
    clear_run(&baseline->run);
    g_clear_object(&baseline->parser);
    g_free(baseline);
}

// By place, as the JSON has them, so that a header's line belongs to the same file in both runs.
static Run gather_run(const ProjectHotspots *hotspots)
{
    Run run = new_run();
    for (guint i = 0; i < hotspots->files->len; i++) {
        const ProjectFile *file = hotspots->files->pdata[i];
        if (file->failure)
            g_hash_table_add(run.failed, g_path_get_basename(file->name));
    }
    for (ProjectCategory category = 0; category < PROJECT_N_CATEGORIES; category++) {
        for (guint i = 0; i < hotspots->places[category]->len; i++) {
            const ProjectPlace *place = hotspots->places[category]->pdata[i];
            for (guint k = 0; k < place->calls->len; k++) {
                const ProjectCall *call = place->calls->pdata[k];
                add_call(&run, place->file->name, owner_of(place->function->name, category == PROJECT_GENERATED),
                         (Call){call->path, call->line, call->column, call->label, call});
            }
        }
    }
    return run;
}

static void free_change(gpointer data)
{
    ProjectChange *change = data;
    g_free(change->function);
    g_free(change->path);
    g_ptr_array_unref(change->labels);
    g_free(change);
}

static int compare_calls(gconstpointer a, gconstpointer b)
{
    const Call *first = a, *second = b;
    return (first->line > second->line) - (first->line < second->line);
}

// Either may be NULL.
static void add_change(ProjectChanges *changes, const Function *old, const Function *new)
{
    guint before = old ? old->calls->len : 0, after = new ? new->calls->len : 0;
    const Function *more = after > before ? new : old, *fewer = after > before ? old : new;
    if (before == after || !more)
        return;
    g_autoptr(GHashTable) matched = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; fewer && i < fewer->calls->len; i++) {
        gpointer label = (gpointer)g_array_index(fewer->calls, Call, i).label;
        g_hash_table_insert(matched, label,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(matched, label)) + 1));
    }
    ProjectChange change = {g_strdup(more->name), before, after, .labels = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GArray) calls = g_array_copy(more->calls);
    g_array_sort(calls, compare_calls);
    for (guint i = 0; i < calls->len; i++) {
        const Call *call = &g_array_index(calls, Call, i);
        guint left = GPOINTER_TO_UINT(g_hash_table_lookup(matched, call->label));
        g_hash_table_insert(matched, (gpointer)call->label, GUINT_TO_POINTER(left - (left > 0)));
        if (left > 0)
            continue;
        if (!change.path) {
            change.path = g_utf8_make_valid(call->path, -1);
            change.line = call->line;
            change.column = call->column;
        }
        g_ptr_array_add(change.labels, g_strdup(call->label));
        if (call->source)
            g_hash_table_add(changes->new_calls, (gpointer)call->source);
    }
    g_ptr_array_add(after > before ? changes->added : changes->removed, g_memdup2(&change, sizeof change));
}

// One that has gone and is taken for `function`: it has moved to another file, or was renamed and has as many calls.
static const Function *take_predecessor(GPtrArray *gone, const Function *function)
{
    for (guint by_name = 2; by_name-- > 0;) {
        for (guint i = 0; i < gone->len; i++) {
            const Function *old = gone->pdata[i];
            if (by_name ? g_str_equal(old->name, function->name)
                        : g_str_equal(old->file, function->file) && old->calls->len == function->calls->len)
                return g_ptr_array_steal_index(gone, i);
        }
    }
    return NULL;
}

ProjectChanges *project_compare(const ProjectBaseline *baseline, const ProjectHotspots *hotspots)
{
    ProjectChanges *changes = g_new(ProjectChanges, 1);
    *changes = (ProjectChanges){g_ptr_array_new_with_free_func(free_change),
                                g_ptr_array_new_with_free_func(free_change), g_hash_table_new(NULL, NULL)};
    g_auto(Run) run = gather_run(hotspots);
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (guint i = 0; i < baseline->run.functions->len; i++) {
        Function *old = baseline->run.functions->pdata[i];
        if (!find_function(&run, old->file, old->name) && !g_hash_table_contains(run.failed, old->file))
            g_ptr_array_add(gone, old);
    }
    for (guint i = 0; i < run.functions->len; i++) {
        const Function *function = run.functions->pdata[i];
        const Function *old = find_function(&baseline->run, function->file, function->name);
        if (!g_hash_table_contains(baseline->run.failed, function->file) &&
            !g_hash_table_contains(run.failed, function->file))
            add_change(changes, old ? old : take_predecessor(gone, function), function);
    }
    for (guint i = 0; i < gone->len; i++)
        add_change(changes, gone->pdata[i], NULL);
    return changes;
}

void project_changes_free(ProjectChanges *changes)
{
    g_ptr_array_unref(changes->added);
    g_ptr_array_unref(changes->removed);
    g_hash_table_unref(changes->new_calls);
    g_free(changes);
}
