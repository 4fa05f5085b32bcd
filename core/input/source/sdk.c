// Asks xcrun for an SDK.
#include "core/input/source/sdk.h"

#include "core/base/process.h"

// Each pattern is for a target or a deployment flag. The first that matches decides.
static const struct {
    const char *pattern;
    const char *name;
} platforms[] = {
    {"-macabi$", "macosx"},          {"-(ios|iphone).*simulator", "iphonesimulator"},
    {"-(ios|iphoneos)", "iphoneos"}, {"-(apple)?tv.*simulator", "appletvsimulator"},
    {"-(apple)?tvos", "appletvos"},  {"-watch.*simulator", "watchsimulator"},
    {"-watchos", "watchos"},         {"-(xros|visionos).*simulator", "xrsimulator"},
    {"-(xros|visionos)", "xros"},
};

static const char *platform_of(const char *const *command)
{
    const char *name = "macosx";
    for (const char *const *word = command + 1; *word; word++) {
        bool is_target = g_str_equal(word[-1], "-target") || g_str_has_prefix(*word, "--target=");
        bool is_deployment = g_str_has_prefix(*word, "-m") && strstr(*word, "-version-min=");
        if (!is_target && !is_deployment)
            continue;
        g_autofree char *text = is_target ? g_strdup(*word) : g_strconcat("-", *word + strlen("-m"), NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(platforms); i++) {
            if (g_regex_match_simple(platforms[i].pattern, text, G_REGEX_RAW, 0)) {
                name = platforms[i].name;
                break;
            }
        }
    }
    return name;
}

static bool names_sdk(const char *const *command)
{
    for (; *command; command++)
        if (g_str_has_prefix(*command, "-isysroot") || g_str_has_prefix(*command, "--sysroot"))
            return true;
    return g_getenv("SDKROOT") != NULL;
}

char *input_sdk_find(const char *const *command)
{
    g_autofree char *xcrun = names_sdk(command) ? NULL : g_find_program_in_path("xcrun");
    if (!xcrun)
        return NULL;
    const char *arguments[] = {xcrun, "--sdk", platform_of(command), "--show-sdk-path", NULL};
    g_autoptr(GSubprocess) child =
        base_spawn(arguments, NULL, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    g_autoptr(GBytes) output = NULL;
    if (!child || !base_communicate(child, NULL, NULL, &output, NULL, NULL) || !g_subprocess_get_successful(child) ||
        g_bytes_get_size(output) == 0)
        return NULL;
    return g_strchomp(g_strndup(g_bytes_get_data(output, NULL), g_bytes_get_size(output)));
}
