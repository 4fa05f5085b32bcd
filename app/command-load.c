// `arcscope load`: the child's side of input_document_load().
#include "app/command.h"
#include "app/guard.h"
#include "core/input/file.h"
#include "core/input/load.h"

static bool send_document(const InputRequest *request, GError **error)
{
    g_autoptr(InputModule) module = input_load(request, INPUT_KEEP_TEXTS, app_guard_watch, error);
    if (!module)
        return false;
    app_guard_watch("reading it");
    g_autoptr(LlvmReading) reading = input_module_read(module, true);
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

AppStatus app_load(const AppCall *call, GError **error)
{
    g_autofree char *path = NULL;
    g_autofree char *prepare = NULL;
    g_autofree char *passes = NULL;
    g_autofree char *version = NULL;
    g_autofree char *clang = NULL;
    g_autofree char *against = NULL;
    g_autofree char *opt = NULL;
    g_auto(GStrv) flags = NULL;
    gboolean piped = FALSE;
    gint64 against_size = 0;
    const GOptionEntry entries[] = {
        {"path", 0, 0, G_OPTION_ARG_FILENAME, &path, "The file", "FILE"},
        {"piped", 0, 0, G_OPTION_ARG_NONE, &piped, "Take its IR from standard input", NULL},
        {"llvm", 0, 0, G_OPTION_ARG_FILENAME, &version, "The LLVM whose rules they follow", "N"},
        {"prepare", 0, 0, G_OPTION_ARG_FILENAME, &prepare, "Run this LLVM pipeline first", "PIPELINE"},
        {"passes", 0, 0, G_OPTION_ARG_FILENAME, &passes, "The passes that will be shown", "LIST"},
        {"clang", 0, 0, G_OPTION_ARG_FILENAME, &clang, "The compiler", "PROGRAM"},
        {"against", 0, 0, G_OPTION_ARG_FILENAME, &against, "Another optimizer's result", "OTHER"},
        {"against-size", 0, 0, G_OPTION_ARG_INT64, &against_size, "That result is the end of standard input", "BYTES"},
        {"opt", 0, 0, G_OPTION_ARG_FILENAME, &opt, "Another optimizer", "PROGRAM"},
        {"flag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags, "A flag for clang", "FLAG"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) words = g_strdupv(call->arguments - 1);
    if (!g_option_context_parse_strv(context, &words, error))
        return APP_FAILURE;
    if (!path) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "this command is for arcscope's own use");
        return APP_FAILURE;
    }
    InputRequest request = {
        .path = path,
        .clang_flags = (const char *const *)flags,
        .prepare = prepare,
        .version_chosen = version != NULL,
        .clang = clang,
        .against = against,
        .opt = opt,
    };
    if (passes && !arc_pipeline_parse(passes, &request.pipeline, error))
        return APP_FAILURE;
    if (version && !arc_version_parse(version, &request.pipeline.version, error))
        return APP_FAILURE;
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
