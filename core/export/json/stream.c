// JSON that is written straight into a string.
#include "core/export/json/stream.h"

#include "core/base/append.h"

static void append_escape(GString *out, char c)
{
    static const char named[] = "\"\\\b\f\n\r\t";
    const char *found = strchr(named, c);
    if (found)
        g_string_append_c(g_string_append_c(out, '\\'), "\"\\bfnrt"[found - named]);
    else
        g_string_append_printf(out, "\\u%04x", (guint)c);
}

static void append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    while (*text) {
        gsize length = 0;
        while ((guchar)text[length] >= ' ' && text[length] != '"' && text[length] != '\\')
            length++;
        base_append(out, text, length);
        text += length;
        if (*text)
            append_escape(out, *text++);
    }
    g_string_append_c(out, '"');
}

// What was written last shows whether a comma is due.
static void begin_value(GString *out, const char *key)
{
    char last = out->len > 0 ? out->str[out->len - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n')
        g_string_append_c(out, ',');
    if (key) {
        append_quoted(out, key);
        g_string_append_c(out, ':');
    }
}

void export_json_put(GString *out, const char *key, const char *json)
{
    begin_value(out, key);
    base_append(out, json, strlen(json));
}

void export_json_put_string(GString *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text)
        append_quoted(out, text);
    else
        g_string_append(out, "null");
}

void export_json_put_taken(GString *out, const char *key, char *text)
{
    export_json_put_string(out, key, text);
    g_free(text);
}

void export_json_put_int(GString *out, const char *key, gint64 number)
{
    begin_value(out, key);
    base_append_number(out, number);
}

void export_json_put_bool(GString *out, const char *key, bool value)
{
    export_json_put(out, key, value ? "true" : "false");
}
