// Keeps an output from replacing a file that it cannot stand in for, such as the source that it was made from.
#include "core/input/overwrite.h"

#include "core/input/request.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *noun;
    const char *suffixes[12];
} kinds[] = {
    [INPUT_KIND_IR] = {"IR", {".ll", ".bc"}},
    [INPUT_KIND_SOURCE] = {"source", {".m", ".mm", ".mi", ".mii", ".h", ".hh", ".hpp", ".pch", ".c", ".cc", ".cpp"}},
    [INPUT_KIND_DECK] = {"deck", {".arcscope"}},
    [INPUT_KIND_DATABASE] = {"compilation database", {"compile_commands.json"}},
};

InputKind input_kind_of_path(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (InputKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        for (const char *const *suffix = kinds[kind].suffixes; *suffix; suffix++) {
            if (g_str_has_suffix(lower, *suffix))
                return kind;
        }
    }
    return INPUT_KIND_OTHER;
}

static bool check_kind(const char *path, InputKind kind, const char *victim, InputKind victim_kind, GError **error)
{
    if (victim_kind == INPUT_KIND_OTHER || victim_kind == kind)
        return true;
    g_autofree char *name = g_utf8_make_valid(path, -1);
    g_autofree char *victim_name = input_request_name(&(InputRequest){.path = victim});
    g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED, "%s: writing here would destroy the %s %s; choose another name",
                name, kinds[victim_kind].noun, victim_name);
    return false;
}

static bool is_same_file(const char *input, const struct stat *output)
{
    struct stat status;
    return (g_str_equal(input, "-") ? fstat(STDIN_FILENO, &status) : stat(input, &status)) == 0 &&
           status.st_dev == output->st_dev && status.st_ino == output->st_ino;
}

bool input_check_output(const char *path, InputKind kind, const char *const *inputs, GError **error)
{
    struct stat output;
    if (!path || g_str_equal(path, "-") || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    for (const char *const *input = inputs; input && *input; input++) {
        // An input with any other name is read as IR.
        InputKind named = input_kind_of_path(*input);
        if (is_same_file(*input, &output) &&
            !check_kind(path, kind, *input, named == INPUT_KIND_OTHER ? INPUT_KIND_IR : named, error))
            return false;
    }
    kind = kind == INPUT_KIND_TEST ? INPUT_KIND_IR : kind;
    g_autofree char *target = realpath(path, NULL);
    return check_kind(path, kind, path, input_kind_of_path(path), error) &&
           (!target || check_kind(path, kind, target, input_kind_of_path(target), error));
}
