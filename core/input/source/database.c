// Reading a compile_commands.json, and finding a source file's entry.
#include "core/input/source/database.h"

#include "core/input/file.h"
#include "core/input/json.h"
#include "core/input/source/cache.h"
#include "core/input/source/response-files.h"

#include <glib/gstdio.h>

#define UNREADABLE "%s: cannot read this compilation database: "

static void free_entry(gpointer data)
{
    InputEntry *entry = data;
    g_free(entry->file);
    g_free(entry->folder);
    g_strfreev(entry->words);
    g_clear_error(&entry->fault);
    g_free(entry);
}

void input_database_free(InputDatabase *database)
{
    g_free(database->path);
    g_hash_table_unref(database->by_identity);
    g_ptr_array_unref(database->entries);
    g_free(database);
}

static const char *string_in(JsonNode *node)
{
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : "";
}

static GStrv read_words(JsonObject *entry, GError **error)
{
    JsonNode *list = json_object_get_member(entry, "arguments");
    GStrv words = NULL;
    if (!list || !JSON_NODE_HOLDS_ARRAY(list)) {
        const char *command = string_in(json_object_get_member(entry, "command"));
        if (*command)
            g_shell_parse_argv(command, NULL, &words, error);
        else
            g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                                "the file's entry has neither \"command\" nor \"arguments\"");
        return words;
    }
    JsonArray *array = json_node_get_array(list);
    words = g_new0(char *, json_array_get_length(array) + 1);
    for (guint i = 0; i < json_array_get_length(array); i++)
        words[i] = g_strdup(string_in(json_array_get_element(array, i)));
    return words;
}

// The same for every path to a file. One that does not exist has only its path.
static char *identify(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return g_strdup(path);
    return g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64)status.st_dev, (guint64)status.st_ino);
}

const InputEntry *input_database_lookup(const InputDatabase *database, const char *source)
{
    g_autofree char *identity = identify(source);
    return g_hash_table_lookup(database->by_identity, identity);
}

static void add_entry(InputDatabase *database, JsonObject *object, const char *home)
{
    g_autofree char *folder = input_path_from(home, string_in(json_object_get_member(object, "directory")));
    g_autofree char *file = input_path_from(folder, string_in(json_object_get_member(object, "file")));
    g_autofree char *identity = identify(file);
    InputEntry *entry = g_hash_table_lookup(database->by_identity, identity);
    if (!entry) {
        entry = g_new(InputEntry, 1);
        *entry = (InputEntry){.file = g_steal_pointer(&file), .folder = g_steal_pointer(&folder)};
        entry->words = read_words(object, &entry->fault);
        g_ptr_array_add(database->entries, entry);
        g_hash_table_insert(database->by_identity, g_steal_pointer(&identity), entry);
    }
    entry->count++;
}

static bool read_entries(InputDatabase *database, GError **error)
{
    g_autoptr(GBytes) contents = input_read_file(database->path, INPUT_DATABASE_NAME, error);
    g_autoptr(JsonParser) parser = contents ? input_json_parse(contents, error) : NULL;
    if (!parser)
        return false;
    JsonNode *root = json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_ARRAY(root)) {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is not a list");
        return false;
    }
    g_autofree char *absolute = g_canonicalize_filename(database->path, NULL);
    g_autofree char *home = g_path_get_dirname(absolute);
    JsonArray *entries = json_node_get_array(root);
    for (guint i = 0; i < json_array_get_length(entries); i++) {
        JsonNode *node = json_array_get_element(entries, i);
        if (JSON_NODE_HOLDS_OBJECT(node))
            add_entry(database, json_node_get_object(node), home);
    }
    return true;
}

InputDatabase *input_database_read(const char *path, GError **error)
{
    g_autoptr(InputDatabase) database = g_new(InputDatabase, 1);
    *database = (InputDatabase){g_strdup(path), g_ptr_array_new_with_free_func(free_entry),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (read_entries(database, error))
        return g_steal_pointer(&database);
    g_prefix_error(error, UNREADABLE, path);
    return NULL;
}

static bool try_database(const char *path, const char *source, InputCache *cache, const InputDatabase **found,
                         GError **error)
{
    InputDatabase *database = g_hash_table_lookup(cache->databases, path);
    if (!database) {
        database = input_database_read(path, error);
        if (!database)
            return false;
        g_hash_table_insert(cache->databases, g_strdup(path), database);
    }
    const InputEntry *entry = input_database_lookup(database, source);
    if (entry && entry->fault)
        g_propagate_prefixed_error(error, g_error_copy(entry->fault), UNREADABLE, path);
    *found = entry ? database : NULL;
    return !entry || !entry->fault;
}

bool input_database_find(const InputRequest *request, InputCache *cache, const InputDatabase **found, GError **error)
{
    *found = NULL;
    if (request->database && !try_database(request->database, request->path, cache, found, error))
        return false;
    g_autofree char *folder = g_canonicalize_filename(request->path, NULL);
    for (char *slash = strrchr(folder, '/'); slash && !*found; slash = strrchr(folder, '/')) {
        *slash = '\0';
        for (const char *const *name = (const char *[]){INPUT_DATABASE_PLACES, NULL}; *name && !*found; name++) {
            g_autofree char *path = g_strconcat(folder, "/", *name, NULL);
            // Reading a FIFO or a device might never end.
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !try_database(path, request->path, cache, found, error))
                return false;
        }
    }
    return true;
}
