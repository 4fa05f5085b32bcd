// Running clang on Objective-C source.
#include "core/input/clang.h"

#include "core/base/process.h"
#include "core/input/clang-command.h"
#include "core/input/file.h"
#include "core/llvm/magic.h"

static char *find_clang(const char *name, GError **error)
{
    const char *chosen = g_getenv("ARCSCOPE_CLANG");
    char *path = g_find_program_in_path(chosen ? chosen : "clang-22");
    if (!path && !chosen)
        path = g_find_program_in_path("clang");
    if (!path)
        g_set_error(
            error, INPUT_ERROR, INPUT_ERROR_FAILED,
            "%s: Objective-C source needs clang, and %s was not found. Install clang 22 (on Debian: apt install "
            "clang-22), or name it in ARCSCOPE_CLANG",
            name, chosen ? chosen : "clang-22");
    return path;
}

static void set_failure(GError **error, const char *name, const char *said)
{
    const char *advice = strstr(said, "' file not found")
                             ? " Give it -I, -F or -isysroot flags, or put a compile_commands.json above the file."
                             : "";
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s%s%s: clang could not compile it.%s", said,
                *said ? "\n" : "", name, advice);
}

GBytes *input_clang_compile(const InputRequest *request, GPtrArray *notices, GError **error)
{
    g_autofree char *name = input_request_name(request);
    g_autofree char *clang = find_clang(name, error);
    g_autoptr(GPtrArray) arguments = clang ? input_clang_command(clang, request, notices, error) : NULL;
    if (!arguments)
        return NULL;
    const char *const output_flags[] = {
        "-Xclang", "-disable-llvm-passes", "-Xclang", "-emit-llvm-uselists", "-emit-llvm", "-c", "-o", "-"};
    for (gsize i = 0; i < G_N_ELEMENTS(output_flags); i++)
        g_ptr_array_add(arguments, g_strdup(output_flags[i]));
    g_autoptr(GSubprocess) child = base_spawn((const char *const *)arguments->pdata, NULL,
                                              G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, NULL, NULL, &output, &messages, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    g_autofree char *said = input_bytes_to_message(messages);
    gsize size = 0;
    const char *data = g_bytes_get_data(output, &size);
    if (!g_subprocess_get_successful(child)) {
        set_failure(error, name, said);
        return NULL;
    }
    if (!llvm_has_bitcode_magic(data, size)) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: clang made no bitcode; leave out flags that choose its output, such as -S or -E", name);
        return NULL;
    }
    if (*said)
        input_notices_add(notices, INPUT_NOTICE_CLANG, "%s", said);
    return input_check_size(size, true, name, error) ? g_steal_pointer(&output) : NULL;
}
