// The command line that compiles a source file as its own build does.
#include "core/input/clang-command.h"

#include "core/input/database.h"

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
GPtrArray *input_clang_command(const char *clang, const InputRequest *request, G_GNUC_UNUSED GPtrArray *notices,
                               GError **error)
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
    // Clang would take these two beginnings for an option and a file of options.
    g_ptr_array_add(arguments, g_strconcat(strchr("-@", request->path[0]) ? "./" : "", request->path, NULL));
    return g_steal_pointer(&arguments);
}
