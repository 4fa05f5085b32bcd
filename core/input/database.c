// The flags that a compile_commands.json has for a source file.
#include "core/input/database.h"

#include "core/input/file.h"
#include "core/input/request.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

typedef enum {
    SKIP,       // any flag that begins so
    SKIP_VALUE, // exactly this flag, and the argument after it
    KEEP,
    KEEP_VALUE, // with a value, joined or as the next argument
    KEEP_PATH,  // likewise, relative to the entry's folder
} Treatment;

// The first match counts. What matches nothing is left out.
static const struct {
    const char *prefix;
    Treatment treatment;
} rules[] = {
    {"-o", SKIP_VALUE},
    {"-MF", SKIP_VALUE},
    {"-MT", SKIP_VALUE},
    {"-MQ", SKIP_VALUE},
    {"-Xclang", SKIP_VALUE},
    {"-Xlinker", SKIP_VALUE},
    {"-mllvm", SKIP_VALUE},
    {"-include-pch", SKIP_VALUE},
    {"-framework", SKIP_VALUE},
    {"-I", KEEP_PATH},
    {"-F", KEEP_PATH},
    {"-idirafter", KEEP_PATH},
    {"-iframework", KEEP_PATH},
    {"-imacros", KEEP_PATH},
    {"-include", KEEP_PATH},
    {"-iquote", KEEP_PATH},
    {"-isysroot", KEEP_PATH},
    {"-isystem", KEEP_PATH},
    {"-ivfsoverlay", KEEP_PATH},
    {"--sysroot=", KEEP_PATH},
    {"-fmodule-map-file=", KEEP_PATH},
    {"-D", KEEP_VALUE},
    {"-U", KEEP_VALUE},
    {"-x", KEEP_VALUE},
    {"-arch", KEEP_VALUE},
    {"-target", KEEP_VALUE},
    {"--target=", KEEP},
    {"-std", KEEP},
    {"-nostd", KEEP},
    {"-pthread", KEEP},
    {"-Wno-", KEEP},
    {"-mllvm=", SKIP},
    {"-module", SKIP},
    {"-m", KEEP},
    {"-fno-", KEEP},
    {"-fobjc-", KEEP},
    {"-fapple-", KEEP},
    {"-fblocks", KEEP},
    {"-fconstant-", KEEP},
    {"-fcxx-", KEEP},
    {"-fdeclspec", KEEP},
    {"-fexceptions", KEEP},
    {"-ffast-math", KEEP},
    {"-fgnu", KEEP},
    {"-fmodule-name=", KEEP},
    {"-fmodules-", SKIP},
    {"-fmodules", KEEP},
    {"-fms-", KEEP},
    {"-fpascal-strings", KEEP},
    {"-fPI", KEEP},
    {"-fpi", KEEP},
    {"-fshort-", KEEP},
    {"-fsigned-char", KEEP},
    {"-funsigned-char", KEEP},
    {"-fvisibility", KEEP},
    {"-fwrapv", KEEP},
};

// Takes the flag at `words`, and gives the number of words that it has.
static guint take_flag(GPtrArray *flags, char *const *words, const char *folder)
{
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        const char *prefix = rules[i].prefix;
        Treatment treatment = rules[i].treatment;
        bool exact = g_str_equal(words[0], prefix);
        if (!g_str_has_prefix(words[0], prefix) || (treatment == SKIP_VALUE && !exact))
            continue;
        if (treatment == KEEP)
            g_ptr_array_add(flags, g_strdup(words[0]));
        if (treatment == KEEP || treatment == SKIP || (exact && !words[1]))
            return 1;
        if (treatment == SKIP_VALUE)
            return 2;
        const char *given = exact ? words[1] : words[0] + strlen(prefix);
        g_autofree char *value = treatment == KEEP_PATH ? g_canonicalize_filename(given, folder) : g_strdup(given);
        if (exact)
            g_ptr_array_add(flags, g_strdup(prefix));
        g_ptr_array_add(flags, g_strconcat(exact ? "" : prefix, value, NULL));
        return exact ? 2 : 1;
    }
    return 1;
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

typedef enum { NOT_LISTED, LISTED, DAMAGED } Lookup;

static Lookup read_entry(GPtrArray *flags, JsonNode *node, const char *home, const char *source, GError **error)
{
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return NOT_LISTED;
    JsonObject *entry = json_node_get_object(node);
    g_autofree char *folder = g_canonicalize_filename(string_in(json_object_get_member(entry, "directory")), home);
    g_autofree char *file = g_canonicalize_filename(string_in(json_object_get_member(entry, "file")), folder);
    if (!is_same_file(file, source))
        return NOT_LISTED;
    g_auto(GStrv) words = read_words(entry, error);
    if (!words)
        return DAMAGED;
    for (char **word = words; *word;)
        word += take_flag(flags, word, folder);
    return LISTED;
}

static Lookup read_database(GPtrArray *flags, const char *path, const char *source, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(JsonParser) parser = json_parser_new();
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NOT_LISTED;
    if (!json_parser_load_from_data(parser, text + (g_str_has_prefix(text, INPUT_BOM) ? strlen(INPUT_BOM) : 0), -1,
                                    error))
        return DAMAGED;
    JsonNode *root = json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_ARRAY(root)) {
        g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is not a list");
        return DAMAGED;
    }
    g_autofree char *home = g_path_get_dirname(path);
    JsonArray *entries = json_node_get_array(root);
    Lookup result = NOT_LISTED;
    for (guint i = 0; i < json_array_get_length(entries) && result == NOT_LISTED; i++)
        result = read_entry(flags, json_array_get_element(entries, i), home, source, error);
    return result;
}

bool input_database_add_flags(GPtrArray *flags, const char *source, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(source, NULL);
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        g_autofree char *path = g_strconcat(folder, "/compile_commands.json", NULL);
        Lookup result = read_database(flags, path, source, error);
        if (result == DAMAGED)
            g_prefix_error(error, "%s: cannot read this compilation database: ", path);
        if (result != NOT_LISTED)
            return result == LISTED;
    }
    return true;
}
