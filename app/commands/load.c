// `arcscope load`: the child's side of input_document_load().
#include "core/input/load.h"
#include "app/guard.h"
#include "app/options.h"
#include "core/base/process.h"
#include "core/input/file.h"

static bool send_document(const InputRequest *request, GError **error)
{
    g_autoptr(InputModule) module = input_load(request, INPUT_KEEP_TEXTS, app_guard_watch, error);
    if (!module)
        return false;
    app_guard_watch("reading it");
    g_autoptr(LlvmReading) reading = input_module_read(module, INPUT_READ_WITH_TEXT);
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    if (!input_document_send(module->document, stdout))
        return false;
    app_finish_early();
    return true;
}

// LLVM's parser needs a NUL byte after the text.
static GBytes *terminated_part(GBytes *bytes, gsize start, gsize end)
{
    return g_string_free_to_bytes(
        g_string_new_len((const char *)g_bytes_get_data(bytes, NULL) + start, (gssize)(end - start)));
}

static AppStatus await_options(const AppCall *call, GError **error)
{
    g_autoptr(GBytes) piped = input_read_file("-", "the options", error);
    g_auto(GStrv) options = NULL;
    if (!piped || !g_shell_parse_argv(g_bytes_get_data(piped, NULL), NULL, &options, error))
        return APP_FAILURE;
    AppCall awaited = *call;
    awaited.arguments = options;
    return app_load(&awaited, error);
}

AppStatus app_load(const AppCall *call, GError **error)
{
    g_autofree char *path = NULL;
    gboolean piped = FALSE;
    gint64 against_size = 0;
    int parent = 0;
    gboolean awaits = FALSE;
    const GOptionEntry entries[] = {
        {"parent", 0, 0, G_OPTION_ARG_INT, &parent, "End with this process", "PID"},
        {"await-options", 0, 0, G_OPTION_ARG_NONE, &awaits, "Take the other options from standard input", NULL},
        {"path", 0, 0, G_OPTION_ARG_FILENAME, &path, "The file", "FILE"},
        {"piped", 0, 0, G_OPTION_ARG_NONE, &piped, "Take its IR from standard input", NULL},
        {"against-size", 0, 0, G_OPTION_ARG_INT64, &against_size, "That result is the end of standard input", "BYTES"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(AppOptions) options = {0};
    if (!app_options_parse(&options, call, APP_OPTIONAL_FILE, entries, error))
        return APP_FAILURE;
    if (parent)
        base_follow_parent(GINT_TO_POINTER(parent));
    if (awaits)
        return await_options(call, error);
    if (!path) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "this command is for arcscope's own use");
        return APP_FAILURE;
    }
    InputRequest request = app_options_request(&options, path);
    g_autofree char *name = input_request_name(&request);
    app_guard_file(name);
    g_autoptr(GBytes) contents = piped ? input_read_file("-", name, error) : NULL;
    gsize size = contents ? g_bytes_get_size(contents) : 0;
    gsize own_size = size - MIN((gsize)against_size, size);
    g_autoptr(GBytes) own = own_size < size ? terminated_part(contents, 0, own_size) : NULL;
    g_autoptr(GBytes) other = own ? terminated_part(contents, own_size, size) : NULL;
    request.contents = own ? own : contents;
    request.against_contents = other;
    return (contents || !piped) && send_document(&request, error) ? APP_SUCCESS : APP_FAILURE;
}
