// Finding a source file's entry in a compile_commands.json.
#include "core/input/source/database.h"

#include "core/input/file.h"
#include "core/input/request.h"
#include "core/input/source/response-files.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

void input_entry_clear(InputEntry *entry)
{
    g_free(entry->database);
    g_free(entry->folder);
    g_strfreev(entry->words);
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
        g_shell_parse_argv(string_in(json_object_get_member(entry, "command")), NULL, &words, error);
        return words;
    }
    JsonArray *array = json_node_get_array(list);
    words = g_new0(char *, json_array_get_length(array) + 1);
    for (guint i = 0; i < json_array_get_length(array); i++)
        words[i] = g_strdup(string_in(json_array_get_element(array, i)));
    return words;
}

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first;
    GStatBuf second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool read_entry(InputEntry *entry, JsonObject *object, const char *home, const char *source, GError **error)
{
    g_autofree char *folder = input_path_from(home, string_in(json_object_get_member(object, "directory")));
    g_autofree char *file = input_path_from(folder, string_in(json_object_get_member(object, "file")));
    if (!is_same_file(file, source) || entry->count++ > 0)
        return true;
    entry->folder = g_steal_pointer(&folder);
    entry->words = read_words(object, error);
    return entry->words != NULL;
}

static bool read_database(InputEntry *entry, const char *path, const char *source, GError **error)
{
    g_autoptr(GBytes) contents = input_read_file(path, "compile_commands.json", error);
    if (!contents)
        return false;
    const char *text = g_bytes_get_data(contents, NULL);
    g_autoptr(JsonParser) parser = json_parser_new();
    if (!json_parser_load_from_data(parser, text + (g_str_has_prefix(text, INPUT_BOM) ? strlen(INPUT_BOM) : 0), -1,
                                    error))
        return false;
    JsonNode *root = json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_ARRAY(root)) {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is not a list");
        return false;
    }
    g_autofree char *home = g_path_get_dirname(path);
    JsonArray *entries = json_node_get_array(root);
    for (guint i = 0; i < json_array_get_length(entries); i++) {
        JsonNode *node = json_array_get_element(entries, i);
        if (JSON_NODE_HOLDS_OBJECT(node) && !read_entry(entry, json_node_get_object(node), home, source, error))
            return false;
    }
    return true;
}

bool input_database_find(const char *source, InputEntry *entry, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(source, NULL);
    for (char *slash = strrchr(folder, '/'); slash && !entry->words; slash = strrchr(folder, '/')) {
        *slash = '\0';
        g_autofree char *path = g_strconcat(folder, "/compile_commands.json", NULL);
        // Reading a FIFO or a device might never end.
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !read_database(entry, path, source, error)) {
            g_prefix_error(error, "%s: cannot read this compilation database: ", path);
            return false;
        }
        if (entry->words)
            entry->database = g_steal_pointer(&path);
    }
    return true;
}
