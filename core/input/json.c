// Parsing JSON that may be someone else's.
#include "core/input/json.h"

#include "core/input/file.h"
#include "core/input/request.h"

enum { MAX_DEPTH = 32 };

// json-glib recurses as deep as the text is nested.
static bool is_too_deep(const char *text, gsize size)
{
    int depth = 0;
    bool quoted = false;
    for (gsize i = 0; i < size && depth <= MAX_DEPTH; i++) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\';
        else
            depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
    }
    return depth > MAX_DEPTH;
}

JsonParser *input_json_parse(GBytes *contents, GError **error)
{
    gsize size = g_bytes_get_size(contents);
    const char *text = size ? g_bytes_get_data(contents, NULL) : "";
    gsize mark = size >= strlen(INPUT_BOM) && memcmp(text, INPUT_BOM, strlen(INPUT_BOM)) == 0 ? strlen(INPUT_BOM) : 0;
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    g_autoptr(GError) fault = NULL;
    if (is_too_deep(text, size))
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is nested more than %d deep", MAX_DEPTH);
    else if (!json_parser_load_from_data(parser, text + mark, (gssize)(size - mark), &fault))
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "not JSON: %s", fault->message);
    else
        return g_steal_pointer(&parser);
    return NULL;
}

JsonNode *input_json_member(JsonNode *node, const char *key, GType type)
{
    JsonNode *member =
        node && JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), key) : NULL;
    return member && json_node_get_value_type(member) == type ? member : NULL;
}
