// The files of a project, from files, folders and compilation databases.
#include "core/project/sources.h"

#include "core/input/overwrite.h"
#include "core/input/source/database.h"

// Clang tries each of these for every header that it has not found yet.
enum { MAX_HEADER_FOLDERS = 500, MAX_FOLDERS = 100000 };

typedef struct {
    const InputRequest *options;
    GPtrArray *files;
    GHashTable *seen;          // absolute paths
    GPtrArray *header_folders; // absolute
} Search;

bool project_is_collection(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, ".json");
}

char *project_shorten_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_get_current_dir();
    gsize length = strlen(folder);
    return g_strdup(absolute + (g_str_has_prefix(absolute, folder) && absolute[length] == '/' ? length + 1 : 0));
}

static void add_file(Search *search, const char *path, const char *database)
{
    if (!g_hash_table_add(search->seen, g_canonicalize_filename(path, NULL)))
        return;
    ProjectSource source = {g_strdup(path), g_strdup(database)};
    g_ptr_array_add(search->files, g_memdup2(&source, sizeof source));
}

// The last of the two flags counts.
static bool is_built_without_arc(const InputEntry *entry)
{
    bool without = false;
    for (char **word = entry->words; word && *word; word++)
        without = g_str_equal(*word, "-fno-objc-arc") || (without && !g_str_equal(*word, "-fobjc-arc"));
    return without;
}

static bool add_database(Search *search, const char *path, GError **error)
{
    g_autoptr(InputDatabase) database = input_database_read(path, error);
    for (guint i = 0; database && i < database->entries->len; i++) {
        const InputEntry *entry = database->entries->pdata[i];
        g_autofree char *file = project_shorten_path(entry->file);
        if (input_is_source(file) && !is_built_without_arc(entry))
            add_file(search, file, path);
    }
    return database != NULL;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Hidden folders and links to folders are not entered. Gives whether the folder has a header.
static bool list_folder(const char *folder, GPtrArray *folders, GPtrArray *files)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    bool has_header = false;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path =
            g_str_equal(folder, ".") && *name != '-' ? g_strdup(name) : g_build_filename(folder, name, NULL);
        has_header |= g_str_has_suffix(name, ".h");
        if (*name == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   (input_is_source(name) || input_kind_of_path(name) == INPUT_KIND_IR)) {
            g_ptr_array_add(files, g_steal_pointer(&path));
        }
    }
    return has_header;
}

// Its parent is added for imports like <Library/Header.h>.
static void add_header_folder(GPtrArray *found, const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    for (const char *const *each = (const char *[]){absolute, parent, NULL}; *each; each++)
        if (found->len < MAX_HEADER_FOLDERS && !g_ptr_array_find_with_equal_func(found, *each, g_str_equal, NULL))
            g_ptr_array_add(found, g_strdup(*each));
}

static GPtrArray *list_tree(const char *top, GPtrArray *header_folders, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) with_headers = g_ptr_array_new();
    g_ptr_array_add(folders, g_strdup(top));
    for (guint i = 0; i < folders->len; i++) {
        if (folders->len > MAX_FOLDERS) {
            g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: it has more than %d folders; name a smaller one",
                        top, MAX_FOLDERS);
            return NULL;
        }
        if (list_folder(folders->pdata[i], folders, files))
            g_ptr_array_add(with_headers, folders->pdata[i]);
    }
    g_ptr_array_sort(with_headers, compare_paths);
    for (guint i = 0; i < with_headers->len; i++)
        add_header_folder(header_folders, with_headers->pdata[i]);
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}

static char *stem_of(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return g_strndup(name, strcspn(name, "."));
}

// IR that has a source's name was made from it, and would count its calls twice.
static void add_unlisted(Search *search, const GPtrArray *files)
{
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++)
        if (input_is_source(files->pdata[i]))
            g_hash_table_add(stems, stem_of(files->pdata[i]));
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *stem = stem_of(files->pdata[i]);
        if (input_is_source(files->pdata[i]) || !g_hash_table_contains(stems, stem))
            add_file(search, files->pdata[i], NULL);
    }
}

// Gives whether the database lists any of the files.
static bool add_listed(Search *search, const GPtrArray *files, const InputDatabase *database)
{
    bool any = false;
    for (guint i = 0; i < files->len; i++) {
        const InputEntry *entry = input_database_lookup(database, files->pdata[i]);
        any |= entry != NULL;
        if (entry && !is_built_without_arc(entry))
            add_file(search, files->pdata[i], database->path);
    }
    return any;
}

static char *find_database(const Search *search, const char *folder)
{
    if (search->options->database)
        return g_strdup(search->options->database);
    for (const char *const *place = (const char *[]){INPUT_DATABASE_PLACES, NULL}; *place; place++) {
        g_autofree char *path = g_build_filename(folder, *place, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static bool add_folder(Search *search, const char *folder, GError **error)
{
    g_autofree char *path = find_database(search, folder);
    g_autoptr(InputDatabase) database = path ? input_database_read(path, error) : NULL;
    guint known_folders = search->header_folders->len;
    g_autoptr(GPtrArray) files = database || !path ? list_tree(folder, search->header_folders, error) : NULL;
    if (files && database && add_listed(search, files, database))
        g_ptr_array_set_size(search->header_folders, (int)known_folders);
    else if (files)
        add_unlisted(search, files);
    return files != NULL;
}

static bool add_path(Search *search, const char *path, GError **error)
{
    if (!project_is_collection(path)) {
        add_file(search, path, search->options->database);
        return true;
    }
    if (!(g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder : add_database)(search, path, error))
        return false;
    if (search->files->len == 0)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: it has no Objective-C for ARC (.m, .mm) and no IR (.ll, .bc)", path);
    return search->files->len > 0;
}

static void free_source(gpointer data)
{
    ProjectSource *source = data;
    g_free(source->path);
    g_free(source->database);
    g_free(source);
}

ProjectSources *project_sources_find(const char *const *paths, const InputRequest *options, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_source);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    Search search = {options, files, seen, header_folders};
    for (; *paths; paths++)
        if (!add_path(&search, *paths, error))
            return NULL;
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    if (options->clang_flags)
        g_strv_builder_addv(flags, (const char **)options->clang_flags);
    for (guint i = 0; i < header_folders->len; i++)
        g_strv_builder_add_many(flags, "-idirafter", header_folders->pdata[i], NULL);
    ProjectSources sources = {g_steal_pointer(&files), g_strv_builder_end(flags)};
    return g_atomic_rc_box_dup(sizeof sources, &sources);
}

ProjectSources *project_sources_ref(ProjectSources *sources)
{
    return g_atomic_rc_box_acquire(sources);
}

static void clear(gpointer data)
{
    ProjectSources *sources = data;
    g_ptr_array_unref(sources->files);
    g_strfreev(sources->flags);
}

void project_sources_unref(ProjectSources *sources)
{
    g_atomic_rc_box_release_full(sources, clear);
}
