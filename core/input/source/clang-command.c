// The command line that compiles a source file as its own build does.
#include "core/input/source/clang-command.h"

#include "core/base/process.h"
#include "core/input/source/build-flags.h"
#include "core/input/source/cache.h"
#include "core/input/source/database.h"
#include "core/input/source/flag-table.h"
#include "core/input/source/response-files.h"
#include "core/input/source/sdk.h"

#include <glob.h>

#define GNUSTEP_HEADERS "/usr/include/GNUstep"
#define GCC_RUNTIME_HEADERS "/usr/lib/gcc/*/*/include/objc"

#ifdef __APPLE__
static const bool apple_host = true;
#else
static const bool apple_host = false;
#endif

enum { MAX_FLAGS_NAMED = 8 };

typedef struct {
    GPtrArray *arguments;
    GPtrArray *notices;
    const InputBuildFlags *build; // empty when no database lists the file
    const InputBuildFlags *user;
    bool listed;
} Command;

static void add_all(Command *command, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(command->arguments, g_strdup(*words));
}

#define ADD(command, ...) add_all(command, (const char *const[]){__VA_ARGS__, NULL})
#define NOTICE(command, ...) input_notices_add((command)->notices, INPUT_NOTICE_BUILD_FLAGS, __VA_ARGS__)

static void add_language(Command *command, const char *path)
{
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
    bool plus_plus = g_ascii_strcasecmp(extension, ".mm") == 0 || (command->listed && g_str_equal(extension, ".M"));
    const char *language = plus_plus ? "objective-c++" : "objective-c";
    if (g_ascii_strcasecmp(extension, ".mi") == 0)
        language = "objective-c-cpp-output";
    if (g_ascii_strcasecmp(extension, ".mii") == 0)
        language = "objective-c++-cpp-output";
    ADD(command, "-x", command->build->language ? command->build->language : language, "-fblocks");
}

static void add_build_flags(Command *command, guint entries)
{
    const InputBuildFlags *build = command->build;
    ADD(command, "-Wno-unknown-warning-option");
    for (guint i = 0; i < build->kept->len; i++)
        ADD(command, build->kept->pdata[i]);
    if (entries > 1)
        NOTICE(command, "compile_commands.json has %u entries for this file. The first was used.", entries);
    if (build->arc != INPUT_ARC_ON && command->user->arc == INPUT_ARC_UNSAID)
        NOTICE(command, "The build compiles this file %s. It was compiled with -fobjc-arc instead.",
               build->arc == INPUT_ARC_OFF ? "with -fno-objc-arc" : "without ARC");
    if (!build->left_out->len)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(build->left_out->len, MAX_FLAGS_NAMED); i++) {
        g_autofree char *escaped = g_strescape(build->left_out->pdata[i], "\"\\");
        g_string_append_printf(list, "%s%.200s", i ? ", " : "", escaped);
    }
    if (build->left_out->len > MAX_FLAGS_NAMED)
        g_string_append_printf(list, " and %u more", build->left_out->len - MAX_FLAGS_NAMED);
    NOTICE(command,
           "These flags in compile_commands.json were left out, because they are not known to be safe: %s. "
           "The result may differ from the build's.",
           list->str);
}

// Clang takes one -arch when it writes IR, and only for Apple's platforms. Returns whether the target is Apple's.
static bool add_target(Command *command)
{
    const InputBuildFlags *user = command->user;
    const GPtrArray *archs = user->target || user->archs->len ? user->archs : command->build->archs;
    const char *arch = archs->len ? archs->pdata[0] : NULL;
    const char *target = user->target ? user->target : command->build->target;
    if (archs->len > 1)
        NOTICE(command,
               "The flags name %u architectures. It was compiled for the first, %s; choose another with -arch.",
               archs->len, arch);
    if (!target && !apple_host && (arch || command->build->apple)) {
        // The command ran on a Mac. An SDK or a deployment target among the flags overrides this version, macOS 11.
        target = "arm64-apple-darwin20";
        if (!arch)
            NOTICE(command, "The build is for an Apple platform but names no architecture. It was compiled for arm64; "
                            "choose another with -arch.");
    }
    if (target)
        ADD(command, "-target", target);
    bool apple = target ? g_regex_match_simple("apple|darwin|macos|-ios", target, G_REGEX_RAW, 0) : apple_host;
    if (arch && apple)
        ADD(command, "-arch", arch);
    return apple;
}

// All but -arch, which add_target() has chosen among.
static void add_user_flags(Command *command, const char *const *words)
{
    while (*words) {
        g_auto(InputFlag) flag = input_flag_read(words);
        if (flag.kind != INPUT_FLAG_ARCH)
            ADD(command, words[0], flag.length > 1 ? words[1] : NULL);
        words += flag.length;
    }
}

static void add_level(Command *command)
{
    const char *level = command->user->level ? command->user->level : command->build->level;
    bool unoptimized = level ? g_regex_match_simple("[O=]0+$", level, G_REGEX_RAW, 0) : command->listed;
    if (unoptimized)
        NOTICE(command, "%s, where clang does not run the ARC optimizer. It was compiled at -O2 instead.",
               command->user->level ? "The flags ask for -O0"
               : level              ? "The build compiles this file at -O0"
                                    : "The build names no optimization level, which means -O0");
    ADD(command, level && !unoptimized ? level : "-O2");
}

// Outside Apple's platforms, clang's default runtime does not allow ARC.
static void add_runtime(Command *command)
{
    char **words = (char **)command->arguments->pdata;
    for (guint i = 1; i < command->arguments->len; i++)
        if (g_str_has_prefix(words[i], "-fobjc-runtime=") && !g_str_equal(words[i - 1], "-Xclang"))
            return;
    ADD(command, "-fobjc-runtime=gnustep-2.0");
}

// Debian's GNUstep comes with GCC's runtime headers, which data/gnustep adapts. They are searched last, so that the
// user's own come first.
static void add_gnustep_headers(Command *command)
{
    glob_t found = {0};
    if (g_file_test(GNUSTEP_HEADERS, G_FILE_TEST_IS_DIR) && glob(GCC_RUNTIME_HEADERS, 0, NULL, &found) == 0) {
        g_autofree char *adapters = base_sibling_program("gnustep");
        g_autofree char *runtime = g_path_get_dirname(found.gl_pathv[found.gl_pathc - 1]);
        ADD(command, "-idirafter", GNUSTEP_HEADERS, "-idirafter", adapters, "-idirafter", runtime);
    }
    globfree(&found);
}

static void add_sdk(Command *command)
{
    g_autofree char *sdk = input_sdk_find((const char *const *)command->arguments->pdata);
    if (sdk)
        ADD(command, "-isysroot", sdk);
}

static void add_source(Command *command, const char *source)
{
    // Clang would take these two beginnings for an option and a response file.
    g_autofree char *path = g_strconcat(strchr("-@", source[0]) && source[1] ? "./" : "", source, NULL);
    g_autofree char *name = g_path_get_basename(source);
    // The driver also gives the front end the input's bare name as a word, where @a.m would read flags from a.m. Such a
    // file is included into an empty standard input instead.
    if (*name == '@')
        ADD(command, "-Xclang", "-include", "-Xclang", path, "-Xclang", "-main-file-name", "-Xclang", path, "-");
    else
        ADD(command, path);
}

static GStrv read_user_words(const InputRequest *request, const char *folder, GError **error)
{
    g_auto(GStrv) words = input_expand_response_files(request->clang_flags, folder, error);
    for (char **word = words; word && *word; word++) {
        if (**word == '@') {
            input_set_missing_response_file(error, *word);
            return NULL;
        }
    }
    return g_steal_pointer(&words);
}

static InputBuildFlags *read_build_flags(const InputEntry *entry, const char *source, const InputBuildFlags *user,
                                         GError **error)
{
    g_auto(GStrv) words = input_expand_response_files((const char *const *)entry->words, entry->folder, error);
    if (!words)
        return NULL;
    g_autofree char *arch = input_build_flags_arch(user);
    g_autoptr(InputBuildFlags) flags = input_build_flags_read((const char *const *)words, entry->folder, source, arch);
    if (!flags->missing)
        return g_steal_pointer(&flags);
    input_set_missing_response_file(error, flags->missing);
    return NULL;
}

// Later flags win: the database's, then what arcscope needs, then the user's.
GPtrArray *input_clang_command(const char *clang, const InputRequest *request, GPtrArray *notices, GError **error)
{
    g_autofree char *folder = g_get_current_dir();
    g_auto(GStrv) words = read_user_words(request, folder, error);
    if (!words) {
        g_autofree char *name = input_request_name(request);
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    g_autoptr(InputBuildFlags) user = input_build_flags_read((const char *const *)words, folder, request->path, NULL);
    g_autoptr(InputCache) own_cache = request->cache ? NULL : input_cache_new();
    const InputDatabase *database = NULL;
    if (!input_database_find(request, request->cache ? request->cache : own_cache, &database, error))
        return NULL;
    const InputEntry *entry = database ? input_database_lookup(database, request->path) : NULL;
    g_autoptr(InputBuildFlags) build = read_build_flags(entry ? entry : &(InputEntry){0}, request->path, user, error);
    if (!build) {
        g_prefix_error(error, "%s: ", database ? database->path : request->path);
        return NULL;
    }
    Command command = {g_ptr_array_new_null_terminated(0, g_free, TRUE), notices, build, user, entry != NULL};
    ADD(&command, clang);
    add_language(&command, request->path);
    if (entry)
        add_build_flags(&command, entry->count);
    bool apple = add_target(&command);
    // After a crash, clang would leave a copy of the source in the temporary folder.
    ADD(&command, "-fobjc-arc", "-gline-tables-only", "-fno-discard-value-names", "-Qunused-arguments",
        "-fno-crash-diagnostics");
    add_user_flags(&command, (const char *const *)words);
    add_level(&command);
    if (apple) {
        add_sdk(&command);
    } else {
        add_runtime(&command);
        add_gnustep_headers(&command);
    }
    add_source(&command, request->path);
    return command.arguments;
}
