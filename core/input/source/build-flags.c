// What a compiler's command line says about the IR, without flags that load code, run programs or write files.
#include "core/input/source/build-flags.h"

#include "core/input/source/flag-table.h"
#include "core/input/source/response-files.h"

#include <glib/gstdio.h>

enum { MAX_ARCHS = 16 };

typedef struct {
    InputBuildFlags *flags;
    const char *folder;
    const char *source_name;
    const char *arch;
    GPtrArray *forwarded; // words for the front end, which gets them after the driver's own
    GPtrArray *includes;  // pairs of a flag and a header, until the search path is known
    GPtrArray *quoted;    // the search path for those headers: its -iquote part,
    GPtrArray *angled;    // and the rest
    char *precompiled;
    bool front_end; // the words being read are the forwarded ones
    bool after_source;
} Reader;

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static void replace(char **field, char *value)
{
    g_free(*field);
    *field = value;
}

static void keep(Reader *reader, const char *word)
{
    if (reader->front_end)
        g_ptr_array_add(reader->flags->kept, g_strdup("-Xclang"));
    g_ptr_array_add(reader->flags->kept, g_strdup(word));
}

// The driver hands values on as words of their own, and both it and the front end act on some words wherever they
// stand, such as @file and --driver-mode=cl.
static bool is_inert(const char *value)
{
    return *value && *value != '@' && *value != '-';
}

static bool keep_with_value(Reader *reader, const char *name, const char *value)
{
    if (!is_inert(value))
        return false;
    bool joined = g_str_has_suffix(name, "=");
    g_autofree char *first = g_strconcat(name, joined ? value : "", NULL);
    keep(reader, first);
    if (!joined)
        keep(reader, value);
    return true;
}

// Clang might never finish reading a FIFO or a device.
static bool is_special_file(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool take_path(Reader *reader, const InputFlag *flag)
{
    bool searched = g_str_equal(flag->name, "-I") || g_str_equal(flag->name, "-isystem");
    bool quoted = g_str_equal(flag->name, "-iquote");
    if (!*flag->value)
        return true;
    // "=" stands for the system root.
    if (searched && *flag->value == '=')
        return keep_with_value(reader, flag->name, flag->value);
    g_autofree char *found = input_path_from(reader->folder, flag->value);
    // -iprefix is joined to other paths as it is.
    bool lost_slash = g_str_has_suffix(flag->value, "/") && !g_str_has_suffix(found, "/");
    g_autofree char *path = g_strconcat(found, lost_slash ? "/" : "", NULL);
    if (searched || quoted)
        g_ptr_array_add(quoted ? reader->quoted : reader->angled, g_strdup(path));
    if (strstr(flag->name, "sysroot")) {
        // For some targets, the driver takes further flags from this file.
        g_autofree char *configuration = g_build_filename(path, "multilib.yaml", NULL);
        if (g_file_test(configuration, G_FILE_TEST_EXISTS))
            return false;
        reader->flags->apple |= matches("/(MacOSX|iPhone|AppleTV|Watch|XR)[^/]*\\.sdk/?$", path);
    }
    return !is_special_file(path) && keep_with_value(reader, flag->name, path);
}

static bool take_language(Reader *reader, const InputFlag *flag)
{
    const char *named = g_str_has_suffix(flag->name, "++") ? "objective-c++" : "objective-c";
    const char *language = flag->value ? flag->value : named;
    // -x applies to the inputs that follow it, and overrides -ObjC.
    if (flag->value ? reader->after_source : reader->flags->language != NULL)
        return true;
    bool known = matches("^objective-c(\\+\\+)?$", language);
    replace(&reader->flags->language, known ? g_strdup(language) : NULL);
    return known || g_str_equal(language, "none");
}

// Clang looks for a configuration file that is named after the target, so this must not be a path. For a GPU
// target it may run other tools.
static bool is_target_name(const char *name)
{
    return matches("^(?!amdg|r600|nvptx|spir|dxil)\\w[\\w.-]*$", name);
}

static bool take_arch(InputBuildFlags *flags, const char *arch)
{
    if (flags->archs->len == MAX_ARCHS || !is_target_name(arch))
        return false;
    if (!g_ptr_array_find_with_equal_func(flags->archs, arch, g_str_equal, NULL))
        g_ptr_array_add(flags->archs, g_strdup(arch));
    return true;
}

static void take_file(Reader *reader, const char *word)
{
    g_autofree char *name = g_path_get_basename(word);
    reader->after_source |= g_str_equal(name, reader->source_name);
    if (*word == '@' && !reader->flags->missing)
        reader->flags->missing = g_strdup(word);
}

static void read_words(Reader *reader, const char *const *words);

// As take_flag(), for what only the driver understands.
static bool take_driver_flag(Reader *reader, const InputFlag *flag)
{
    InputBuildFlags *flags = reader->flags;
    const char *scope = flag->kind == INPUT_FLAG_FOR_ARCH ? flag->name + strlen("-Xarch_") : NULL;
    switch (flag->kind) {
    case INPUT_FLAG_FILE:
        take_file(reader, flag->name);
        return true;
    case INPUT_FLAG_DRIVER:
        flags->apple |=
            matches("^-m(macosx?|ios|iphone|tvos|appletv|watch)[a-z-]*-version-min=|^-mtargetos=", flag->name);
        keep(reader, flag->name);
        return true;
    case INPUT_FLAG_LLVM:
        if (!matches("^--?inline(hint)?-threshold=\\d+$", flag->value))
            return false;
        keep(reader, "-mllvm");
        keep(reader, flag->value);
        return true;
    case INPUT_FLAG_LEVEL:
        replace(&flags->level, g_strdup(flag->name));
        return true;
    case INPUT_FLAG_LANGUAGE:
        return take_language(reader, flag);
    case INPUT_FLAG_TARGET:
        if (!is_target_name(flag->value))
            return false;
        replace(&flags->target, g_strdup(flag->value));
        return true;
    case INPUT_FLAG_ARCH:
        return take_arch(flags, flag->value);
    case INPUT_FLAG_FOLDER:
        replace(&flags->folder, input_path_from(reader->folder, flag->value));
        return true;
    case INPUT_FLAG_FOR_ARCH:
        if (g_str_equal(scope, "host") || g_strcmp0(scope, reader->arch) == 0)
            read_words(reader, (const char *const[]){flag->value, NULL});
        return true;
    case INPUT_FLAG_FOR_FRONT_END:
        g_ptr_array_add(reader->forwarded, g_strdup(flag->value));
        return true;
    case INPUT_FLAG_FOR_PREPROCESSOR: {
        g_auto(GStrv) parts = g_strsplit(flag->value, ",", -1);
        for (char **part = parts; *part; part++)
            g_ptr_array_add(reader->forwarded, g_strdup(*part));
        return true;
    }
    default:
        return false;
    }
}

// False for a flag that is left out.
static bool take_flag(Reader *reader, const InputFlag *flag)
{
    switch (flag->kind) {
    case INPUT_FLAG_IGNORED:
        return true;
    case INPUT_FLAG_FEATURE:
        keep(reader, flag->name);
        return true;
    case INPUT_FLAG_TEXT:
        return keep_with_value(reader, flag->name, flag->value);
    case INPUT_FLAG_PATH:
        return take_path(reader, flag);
    case INPUT_FLAG_INCLUDE:
        g_ptr_array_add(reader->includes, g_strdup(strstr(flag->name, "imacros") ? "-imacros" : "-include"));
        g_ptr_array_add(reader->includes, g_strdup(flag->value));
        return true;
    case INPUT_FLAG_PCH:
        replace(&reader->precompiled, input_path_from(reader->folder, flag->value));
        return true;
    case INPUT_FLAG_ARC:
        reader->flags->arc = g_str_equal(flag->name, "-fobjc-arc") ? INPUT_ARC_ON : INPUT_ARC_OFF;
        return true;
    default:
        if (reader->front_end)
            return flag->kind == INPUT_FLAG_FILE && *flag->name != '@';
        return take_driver_flag(reader, flag);
    }
}

static void read_words(Reader *reader, const char *const *words)
{
    while (*words) {
        g_auto(InputFlag) flag = input_flag_read(words);
        if (flag.kind == INPUT_FLAG_END)
            return;
        if (!take_flag(reader, &flag))
            g_ptr_array_add(reader->flags->left_out, g_strjoin(" ", words[0], flag.length > 1 ? words[1] : NULL, NULL));
        words += flag.length;
    }
}

// Clang tries its current folder and then the search path, but its current folder is not the build's.
static char *find_header(const Reader *reader, const char *name)
{
    g_autofree char *in_folder = input_path_from(reader->folder, name);
    if (g_path_is_absolute(name) || g_file_test(in_folder, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&in_folder);
    if (!g_file_test(name, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    for (guint i = 0; i < reader->quoted->len + reader->angled->len; i++) {
        guint quoted = reader->quoted->len;
        g_autofree char *path =
            input_path_from(i < quoted ? reader->quoted->pdata[i] : reader->angled->pdata[i - quoted], name);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return g_steal_pointer(&in_folder);
}

// A precompiled header suits only the compiler and flags that made it, so a.h is read in place of a.h.pch.
static void keep_precompiled_source(Reader *reader)
{
    const char *path = reader->precompiled;
    g_autofree char *header = matches("\\.[pg]ch$", path) ? g_strndup(path, strlen(path) - strlen(".pch")) : NULL;
    for (guint i = 1; header && i < reader->includes->len; i += 2)
        if (g_str_equal(reader->includes->pdata[i], header))
            return;
    if (header && g_file_test(header, G_FILE_TEST_IS_REGULAR))
        keep_with_value(reader, "-include", header);
    else
        g_ptr_array_add(reader->flags->left_out, g_strconcat("-include-pch ", path, NULL));
}

// These go straight to the front end, because the driver would take a.h.pch for a.h.
static void keep_includes(Reader *reader)
{
    char **pairs = (char **)reader->includes->pdata;
    for (guint i = 1; i < reader->includes->len; i += 2)
        replace(&pairs[i], find_header(reader, pairs[i]));
    if (reader->precompiled)
        keep_precompiled_source(reader);
    for (guint i = 0; i < reader->includes->len; i += 2)
        if (is_special_file(pairs[i + 1]) || !keep_with_value(reader, pairs[i], pairs[i + 1]))
            g_ptr_array_add(reader->flags->left_out, g_strjoin(" ", pairs[i], pairs[i + 1], NULL));
}

// Among the words before the first flag is the compiler, whose name may hold a target, as in aarch64-linux-gnu-clang.
static void read_compiler_name(InputBuildFlags *flags, const char *const *words)
{
    g_autoptr(GRegex) regex = g_regex_new("(?:^|/)((?:x86_64|i[3-6]86|aarch64|arm|thumb|riscv|powerpc|ppc|mips|s390x"
                                          "|sparc|loongarch|wasm)[\\w.]*-[\\w.-]+?)-(?:clang|g?cc|[gc]\\+\\+)[^/]*$",
                                          G_REGEX_RAW, 0, NULL);
    for (; *words && **words != '-' && !flags->target; words++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, *words, 0, &match))
            flags->target = g_match_info_fetch(match, 1);
        if (strstr(*words, "clang-cl"))
            g_ptr_array_add(flags->left_out, g_strdup("those in clang-cl's syntax"));
    }
}

static InputBuildFlags *read_command(const char *const *words, const char *folder, const char *source, const char *arch)
{
    InputBuildFlags *flags = g_new0(InputBuildFlags, 1);
    flags->kept = g_ptr_array_new_with_free_func(g_free);
    flags->left_out = g_ptr_array_new_with_free_func(g_free);
    flags->archs = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *source_name = g_path_get_basename(source);
    g_autoptr(GPtrArray) forwarded = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) includes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) angled = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {flags, folder, source_name, arch, forwarded, includes, quoted, angled, .precompiled = NULL};
    read_compiler_name(flags, words);
    read_words(&reader, words);
    g_ptr_array_add(forwarded, NULL);
    reader.front_end = true;
    read_words(&reader, (const char *const *)forwarded->pdata);
    keep_includes(&reader);
    g_free(reader.precompiled);
    return flags;
}

// -arch and -working-directory also govern the flags before them, so a first reading finds those two.
InputBuildFlags *input_build_flags_read(const char *const *words, const char *folder, const char *source,
                                        const char *arch)
{
    g_autoptr(InputBuildFlags) first = read_command(words, folder, source, NULL);
    g_autofree char *own_arch = input_build_flags_arch(first);
    return read_command(words, first->folder ? first->folder : folder, source, arch ? arch : own_arch);
}

char *input_build_flags_arch(const InputBuildFlags *flags)
{
    if (flags->archs->len)
        return g_strdup(flags->archs->pdata[0]);
    return flags->target ? g_strndup(flags->target, strcspn(flags->target, "-")) : NULL;
}

void input_build_flags_free(InputBuildFlags *flags)
{
    g_ptr_array_unref(flags->kept);
    g_ptr_array_unref(flags->left_out);
    g_ptr_array_unref(flags->archs);
    g_free(flags->target);
    g_free(flags->level);
    g_free(flags->language);
    g_free(flags->folder);
    g_free(flags->missing);
    g_free(flags);
}
