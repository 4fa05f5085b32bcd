// Parsing JSON that may be someone else's.
#pragma once

#include <json-glib/json-glib.h>

// Skips a byte-order mark, and refuses deep nesting. Errors do not name the file.
JsonParser *input_json_parse(GBytes *contents, GError **error);
// NULL unless `node`, which may be NULL, is an object with such a member of this type.
JsonNode *input_json_member(JsonNode *node, const char *key, GType type);
