// Running clang on Objective-C source, to see what its own objc-arc receives and returns.
// Any clang can dump that, but only with the whole module for each function, which takes quadratic time. The clang of
// our own LLVM loads a plug-in instead.
#include "core/input/source/clang.h"

#include "core/base/process.h"
#include "core/input/file.h"
#include "core/input/log/dumps.h"
#include "core/input/parse.h"
#include "core/input/source/clang-command.h"
#include "core/llvm/snapshots.h"

#include <llvm/Config/llvm-config.h>

#define OWN_CLANG "clang " G_STRINGIFY(LLVM_VERSION_MAJOR) "." G_STRINGIFY(LLVM_VERSION_MINOR) "."
#define PIPES (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE)

typedef struct {
    const char *name;         // of the file
    const GPtrArray *command; // without the flags that choose the output
    InputCompilation *result;
    GString *messages; // clang's
    bool succeeded;    // by its exit status
    LlvmSnapshots *snapshots[INPUT_N_DUMP_SIDES];
    guint64 dumped; // bytes
} Run;

void input_compilation_free(InputCompilation *compilation)
{
    g_free(compilation->compiler);
    g_clear_pointer(&compilation->input, llvm_module_free);
    g_clear_pointer(&compilation->output, llvm_module_free);
    g_free(compilation);
}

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

// Apple numbers its clang in its own way, so that vendor alone stays in the name.
static char *identify(const char *clang, GError **error)
{
    g_autoptr(GSubprocess) child = base_spawn((const char *[]){clang, "--version", NULL}, NULL, PIPES, error);
    g_autoptr(GBytes) output = NULL;
    if (!child || !base_communicate(child, NULL, NULL, &output, NULL, error))
        return NULL;
    g_autofree char *text = input_bytes_to_message(output);
    g_auto(GStrv) parts = g_regex_split_simple("(Apple |)clang version ([0-9.]+)", text, 0, 0);
    return g_strv_length(parts) >= 3 ? g_strconcat(parts[1], "clang ", parts[2], NULL)
                                     : g_filename_display_basename(clang);
}

static GSubprocess *start(const Run *run, const char *const *flags, GSubprocessFlags pipes, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)run->command->pdata);
    g_strv_builder_addv(builder, (const char **)flags);
    g_strv_builder_add_many(builder, "-emit-llvm", "-c", "-o", "/dev/null", NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return base_spawn((const char *const *)arguments, NULL, pipes, error);
}

// The plug-in writes each module as its size and its bitcode. Leaves `module` NULL when there is none.
static bool take_module(const Run *run, GBytes *output, gsize *offset, LlvmModule **module, GError **error)
{
    gsize left = g_bytes_get_size(output) - *offset;
    guint64 size = 0;
    if (left >= sizeof size)
        memcpy(&size, (const char *)g_bytes_get_data(output, NULL) + *offset, sizeof size);
    if (size == 0 || size > left - sizeof size)
        return true;
    g_autoptr(GBytes) bitcode = g_bytes_new_from_bytes(output, *offset + sizeof size, size);
    *offset += sizeof size + size;
    *module = input_check_size(size, true, run->result->compiler, error) ? llvm_module_parse(bitcode, run->name, error)
                                                                         : NULL;
    return *module != NULL;
}

static bool run_with_plugin(Run *run, GError **error)
{
    g_autofree char *plugin = base_sibling_program("arcscope-clang.so");
    g_autofree char *flag = g_strconcat("-fpass-plugin=", plugin, NULL);
    g_autoptr(GSubprocess) child = start(run, (const char *[]){flag, NULL}, PIPES, error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, NULL, NULL, &output, &messages, error))
        return false;
    g_autofree char *said = input_bytes_to_message(messages);
    g_string_assign(run->messages, said);
    run->succeeded = g_subprocess_get_successful(child);
    gsize offset = 0;
    return !run->succeeded || (take_module(run, output, &offset, &run->result->input, error) &&
                               take_module(run, output, &offset, &run->result->output, error));
}

static bool take_dump(const InputDump *dump, gpointer data, GError **error)
{
    Run *run = data;
    if (!g_str_equal(dump->pass, "ObjCARCOptPass"))
        return true;
    run->dumped += g_bytes_get_size(dump->text);
    g_autofree char *name = g_strconcat("the dumps of ", run->result->compiler, NULL);
    g_autoptr(InputModule) module = input_module_new();
    if (!input_check_size(run->dumped / INPUT_N_DUMP_SIDES, false, name, error) ||
        !input_parse(module, dump->text, name, error))
        return false;
    llvm_snapshots_add(run->snapshots[dump->side], module->llvm, dump->unit);
    return true;
}

static bool run_with_dumps(Run *run, GError **error)
{
    const char *const flags[] = {"-mllvm", "-print-before=objc-arc", "-mllvm", "-print-after=objc-arc",
                                 "-mllvm", "-print-module-scope",    NULL};
    g_autoptr(GSubprocess) child =
        start(run, flags, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
    if (!child)
        return false;
    g_string_truncate(run->messages, 0);
    for (InputDumpSide side = 0; side < INPUT_N_DUMP_SIDES; side++)
        run->snapshots[side] = llvm_snapshots_new();
    bool read = input_dumps_read(g_subprocess_get_stderr_pipe(child), take_dump, run, run->messages, error);
    if (!read)
        g_subprocess_force_exit(child);
    run->succeeded = g_subprocess_wait_check(child, NULL, NULL);
    run->result->input = llvm_snapshots_finish(run->snapshots[INPUT_DUMP_BEFORE]);
    run->result->output = llvm_snapshots_finish(run->snapshots[INPUT_DUMP_AFTER]);
    return read;
}

// A clang of our version that is linked statically, or built with assertions, refuses the plug-in.
static bool run_clang(Run *run, GError **error)
{
    bool own = g_str_has_prefix(run->result->compiler, OWN_CLANG);
    if (own && !run_with_plugin(run, error))
        return false;
    return (own && !strstr(run->messages->str, "unable to load plugin")) || run_with_dumps(run, error);
}

static const char *advice_for(const char *said)
{
    if (strstr(said, "' file not found"))
        return " Give it -I, -F or -isysroot flags, or put a compile_commands.json above the file.";
    return strstr(said, "when modules are disabled") ? " Give it -fmodules, which lets clang write its module cache."
                                                     : "";
}

// The notices so far say where our flags are not the build's, which may be the cause.
static void set_failure(GError **error, const char *name, const char *said, const GPtrArray *notices)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s%s%s: clang could not compile it.%s", said, *said ? "\n" : "", name, advice_for(said));
    for (guint i = 0; i < notices->len; i++)
        g_string_append_printf(message, " %s", ((const InputNotice *)notices->pdata[i])->message);
    g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, message->str);
}

InputCompilation *input_clang_compile(const InputRequest *request, GPtrArray *notices, GError **error)
{
    g_autofree char *name = input_request_name(request);
    g_autofree char *clang = find_clang(name, error);
    g_autoptr(GPtrArray) command = clang ? input_clang_command(clang, request, notices, error) : NULL;
    if (!command)
        return NULL;
    g_autoptr(InputCompilation) result = g_new0(InputCompilation, 1);
    g_autoptr(GString) messages = g_string_new(NULL);
    Run run = {.name = name, .command = command, .result = result, .messages = messages};
    result->compiler = identify(clang, error);
    if (!result->compiler || !run_clang(&run, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    const char *said = g_strchomp(messages->str);
    if (!run.succeeded) {
        set_failure(error, name, said, notices);
        return NULL;
    }
    if (!result->input || !result->output) {
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: %s did not run objc-arc on any function. If the file has one, leave out flags that stop "
                    "before the optimizer, such as -E or -fsyntax-only",
                    name, result->compiler);
        return NULL;
    }
    if (*said)
        input_notices_add(notices, INPUT_NOTICE_CLANG, "%s", said);
    return g_steal_pointer(&result);
}
