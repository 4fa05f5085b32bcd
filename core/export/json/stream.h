// JSON that is written straight into a string. Building json-glib's tree first takes several times as long, and
// `explain --json` can write hundreds of megabytes.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each adds a member to the open object, or with a NULL key an element to the open array.
void export_json_put_string(GString *out, const char *key, const char *text); // NULL is null
void export_json_put_taken(GString *out, const char *key, char *text);        // likewise, and frees it
void export_json_put_int(GString *out, const char *key, gint64 number);
void export_json_put_bool(GString *out, const char *key, bool value);
// `json` is a whole value, or the start of one that the caller completes.
void export_json_put(GString *out, const char *key, const char *json);

static inline void export_json_open_object(GString *out, const char *key)
{
    export_json_put(out, key, "{");
}

static inline void export_json_open_array(GString *out, const char *key)
{
    export_json_put(out, key, "[");
}

static inline void export_json_close_object(GString *out)
{
    g_string_append_c(out, '}');
}

static inline void export_json_close_array(GString *out)
{
    g_string_append_c(out, ']');
}
