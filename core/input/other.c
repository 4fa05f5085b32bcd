// Loads the result of --against or --opt, and compares ours with it.
#include "core/input/other.h"

#include "core/base/process.h"
#include "core/input/agreement.h"
#include "core/input/file.h"

#include <llvm-c/Core.h>

GBytes *input_run_optimizer(const char *program, const ArcPipeline *pipeline, GBytes *ir, GError **error)
{
    g_autofree char *list = arc_pipeline_to_string(pipeline);
    g_autofree char *passes = g_strconcat("-passes=", pipeline->count > 0 ? list : "verify", NULL);
    GSubprocessFlags pipes =
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
    g_autoptr(GSubprocess) child = base_spawn((const char *[]){program, passes, "-S", NULL}, NULL, pipes, error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, ir, NULL, &output, &messages, error))
        return NULL;
    gsize size = 0;
    const char *text = g_bytes_get_data(output, &size);
    if (g_subprocess_get_successful(child) && size > 0)
        return g_string_free_to_bytes(g_string_new_len(text, (gssize)size));
    g_autofree char *name = g_filename_display_name(program);
    g_autofree char *said = input_bytes_to_message(messages);
    const char *ending = g_subprocess_get_if_signaled(child)  ? "crashed"
                         : g_subprocess_get_successful(child) ? "printed no IR"
                                                              : "failed";
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s %s%s%s", name, ending, *said ? ":\n" : "", said);
    return NULL;
}

// An older opt cannot read what LLVM 22 prints, and no opt reads a log or a pasted function as it is.
static GBytes *run_on_input(const InputModule *module, const InputRequest *request, GBytes *contents, GError **error)
{
    GBytes *output = contents ? input_run_optimizer(request->opt, &request->pipeline, contents, NULL) : NULL;
    g_autoptr(GBytes) printed = output ? NULL : llvm_module_print(module->llvm);
    return output ? output : input_run_optimizer(request->opt, &request->pipeline, printed, error);
}

static bool shares_a_function(const GPtrArray *differences)
{
    for (guint i = 0; i < differences->len; i++)
        if (differences->pdata[i])
            return true;
    return differences->len == 0;
}

bool input_load_other(InputModule *module, const InputRequest *request, GBytes *contents, InputWatcher watcher,
                      GError **error)
{
    bool runs = request->opt && *request->opt;
    if (!runs && !(request->against && *request->against))
        return true;
    g_autoptr(GBytes) output = runs ? run_on_input(module, request, contents, error) : NULL;
    if (runs && !output)
        return false;
    // It is already a result, so it is not prepared.
    const char *path = runs ? request->opt : request->against;
    InputRequest as_it_is = {
        .path = path,
        .contents = runs ? output : request->against_contents,
        .clang = request->clang,
        .clang_flags = !runs && !request->against_contents && input_is_source(path) ? request->clang_flags : NULL};
    g_autoptr(InputModule) other = input_load(&as_it_is, INPUT_DROP_TEXTS, watcher, error);
    if (!other)
        return false;
    g_autofree char *name = g_filename_display_basename(path);
    InputDocument *document = module->document;
    watcher("comparing the two results");
    input_compare_with_other(module->llvm, other->llvm, name, input_document_pipeline(document, request->pipeline),
                             document);
    if (shares_a_function(document->differences))
        return true;
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s does not define any of the same functions", name);
    return false;
}
