// Parsing JSON that may be someone else's.
#include "core/input/json.h"

#include "core/input/file.h"
#include "core/input/request.h"

enum { MAX_DEPTH = 32, ESCAPE_LENGTH = 6 };

// The UTF-16 code unit of a \uXXXX at `at`, or -1.
static int code_unit(const char *at, const char *end)
{
    if (end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH && unit >= 0; i++)
        unit = g_ascii_isxdigit(at[i]) ? (unit * 16) + g_ascii_xdigit_value(at[i]) : -1;
    return unit;
}

// The length of the escape at `at`. Zero for an octal one, which can give any byte, and for a broken \u.
static int escape_length(const char *at, const char *end)
{
    if (end - at < 2 || g_ascii_isdigit(at[1]))
        return 0;
    if (at[1] != 'u')
        return 2;
    int unit = code_unit(at, end);
    if (unit < 0xD800 || unit > 0xDFFF)
        return unit < 0 ? 0 : ESCAPE_LENGTH;
    int low = code_unit(at + ESCAPE_LENGTH, end);
    return unit < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF ? 2 * ESCAPE_LENGTH : 0;
}

// json-glib recurses as deep as the text is nested. It also reads more than JSON, and a comment, a single quote or a
// broken escape would make it see strings and brackets elsewhere than this count does.
static bool check_nesting(const char *at, const char *end, GError **error)
{
    const char *fault = NULL;
    int depth = 0;
    guint line = 1;
    bool quoted = false;
    for (int length; at < end && !fault && depth <= MAX_DEPTH; at += length) {
        length = quoted && *at == '\\' ? escape_length(at, end) : 1;
        line += *at == '\n';
        if (length == 0)
            fault = "a broken escape";
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && (*at == '/' || *at == '\''))
            fault = *at == '/' ? "a comment" : "a single quote";
        else if (!quoted)
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    if (fault)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "not JSON: line %u has %s", line, fault);
    else if (depth > MAX_DEPTH)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "it is nested more than %d deep", MAX_DEPTH);
    return !fault && depth <= MAX_DEPTH;
}

JsonParser *input_json_parse(GBytes *contents, GError **error)
{
    gsize size = g_bytes_get_size(contents);
    const char *text = size ? g_bytes_get_data(contents, NULL) : "";
    gsize mark = size >= strlen(INPUT_BOM) && memcmp(text, INPUT_BOM, strlen(INPUT_BOM)) == 0 ? strlen(INPUT_BOM) : 0;
    if (!check_nesting(text, text + size, error))
        return NULL;
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    g_autoptr(GError) fault = NULL;
    if (json_parser_load_from_data(parser, text + mark, (gssize)(size - mark), &fault))
        return g_steal_pointer(&parser);
    g_autoptr(GString) cause = g_string_new(fault->message);
    g_string_replace(cause, "<data>:", "line ", 1);
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "not JSON: %s", cause->str);
    return NULL;
}

JsonNode *input_json_member(JsonNode *node, const char *key, GType type)
{
    JsonNode *member =
        node && JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), key) : NULL;
    return member && json_node_get_value_type(member) == type ? member : NULL;
}
