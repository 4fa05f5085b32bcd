// json-glib 1.6 leaks a node on some malformed texts. A suppression cannot name it, because GLib has no frame pointers.
#include <json-glib/json-glib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer's names, and those that the linker's --wrap gives
void __lsan_disable(void);
void __lsan_enable(void);
gboolean __real_json_parser_load_from_data(JsonParser *parser, const char *text, gssize size, GError **error);
gboolean __wrap_json_parser_load_from_data(JsonParser *parser, const char *text, gssize size, GError **error);

gboolean __wrap_json_parser_load_from_data(JsonParser *parser, const char *text, gssize size, GError **error)
{
    __lsan_disable();
    gboolean loaded = __real_json_parser_load_from_data(parser, text, size, error);
    __lsan_enable();
    return loaded;
}
// NOLINTEND(bugprone-reserved-identifier)
