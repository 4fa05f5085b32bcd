// Running clang on Objective-C source.
#include "core/input/clang.h"

#include "core/base/process.h"
#include "core/input/database.h"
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

static void add_all(GPtrArray *arguments, const char *const *words)
{
    for (; words && *words; words++)
        g_ptr_array_add(arguments, g_strdup(*words));
}

#define ADD(arguments, ...) add_all(arguments, (const char *const[]){__VA_ARGS__, NULL})

// Outside Apple's platforms, clang's default runtime does not allow ARC.
static bool needs_runtime(const GPtrArray *arguments)
{
#ifdef __APPLE__
    bool apple = true;
#else
    bool apple = false;
#endif
    for (guint i = 1; i < arguments->len; i++) {
        const char *flag = arguments->pdata[i];
        if (g_str_has_prefix(flag, "-fobjc-runtime="))
            return false;
        if (g_str_has_prefix(flag, "--target=") || g_str_equal(arguments->pdata[i - 1], "-target"))
            apple = g_regex_match_simple("apple|darwin|macos|-ios", flag, G_REGEX_RAW, 0);
    }
    return !apple;
}

// Later flags win: the database's, then what arcscope needs, then the user's.
static GPtrArray *build_command(const char *clang, const InputRequest *request, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    bool plus_plus = g_ascii_strcasecmp(strrchr(request->path, '.'), ".mm") == 0;
    ADD(arguments, clang, "-x", plus_plus ? "objective-c++" : "objective-c", "-fblocks");
    if (!input_database_add_flags(arguments, request->path, error))
        return NULL;
    ADD(arguments, "-fobjc-arc", "-O2", "-gline-tables-only", "-fno-discard-value-names", "-Qunused-arguments");
    add_all(arguments, request->clang_flags);
    if (needs_runtime(arguments))
        ADD(arguments, "-fobjc-runtime=gnustep-2.0");
    ADD(arguments, "-Xclang", "-disable-llvm-passes", "-Xclang", "-emit-llvm-uselists", "-emit-llvm", "-c", "-o", "-");
    // Clang would take these two beginnings for an option and a file of options.
    g_ptr_array_add(arguments, g_strconcat(strchr("-@", request->path[0]) ? "./" : "", request->path, NULL));
    return g_steal_pointer(&arguments);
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
    g_autoptr(GPtrArray) arguments = clang ? build_command(clang, request, error) : NULL;
    if (!arguments)
        return NULL;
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
