// The user's clang, ready to compile one file.
#include "core/input/source/compiler.h"

#include "core/base/process.h"
#include "core/input/file.h"
#include "core/input/source/clang-command.h"

#include <signal.h>

#define PIPES (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE)

// Never the compiler that a compilation database names, since that file may be someone else's.
static char *find_clang(const InputRequest *request, const char *name, GError **error)
{
    const char *chosen = request->clang && *request->clang ? request->clang : g_getenv("ARCSCOPE_CLANG");
    char *path = g_find_program_in_path(chosen ? chosen : "clang-22");
    // `./dev` links it there when its LLVM is not on the user's PATH.
    g_autofree char *beside = base_sibling_program("clang-22");
    if (!path && !chosen)
        path = g_find_program_in_path(beside);
    if (!path && !chosen)
        path = g_find_program_in_path("clang");
    g_autofree char *shown = g_utf8_make_valid(chosen ? chosen : "clang-22", -1);
    if (!path)
        g_set_error(error, INPUT_ERROR, INPUT_ERROR_FAILED,
                    "%s: Objective-C source needs clang, and %s was not found. Install clang 22 (on Debian: apt "
                    "install clang-22), or name another with --clang or in ARCSCOPE_CLANG",
                    name, shown);
    return path;
}

InputCompiler *input_compiler_new(const InputRequest *request, GBytes *source, GPtrArray *notices, GError **error)
{
    g_autofree char *name = input_request_name(request);
    g_autofree char *clang = find_clang(request, name, error);
    GPtrArray *command = clang ? input_clang_command(clang, request, notices, error) : NULL;
    if (!command)
        return NULL;
    InputCompiler *compiler = g_new(InputCompiler, 1);
    *compiler = (InputCompiler){
        .name = g_steal_pointer(&name),
        .command = command,
        .source = source ? g_bytes_ref(source) : NULL,
        .messages = g_string_new(NULL),
    };
    return compiler;
}

void input_compiler_free(InputCompiler *compiler)
{
    g_free(compiler->name);
    g_ptr_array_unref(compiler->command);
    g_bytes_unref(compiler->source);
    g_string_free(compiler->messages, TRUE);
    g_free(compiler);
}

// Apple numbers its clang in its own way, so that vendor alone stays in the name.
char *input_compiler_identify(const InputCompiler *compiler, GError **error)
{
    const char *clang = compiler->command->pdata[0];
    g_autoptr(GSubprocess) child = base_spawn((const char *[]){clang, "--version", NULL}, NULL, PIPES, error);
    g_autoptr(GBytes) output = NULL;
    if (!child || !base_communicate(child, NULL, NULL, &output, NULL, error))
        return NULL;
    g_autofree char *text = input_bytes_to_message(output);
    g_auto(GStrv) parts = g_regex_split_simple("(Apple |)clang version ([0-9.]+)", text, 0, 0);
    return g_strv_length(parts) >= 3 ? g_strconcat(parts[1], "clang ", parts[2], NULL)
                                     : g_filename_display_basename(clang);
}

bool input_compiler_is_own(const char *identity)
{
    return g_str_has_prefix(identity, "clang " LLVM_SERIES ".");
}

char *input_compiler_plugin_flag(void)
{
    g_autofree char *plugin = base_sibling_program("arcscope-clang.so");
    return g_strconcat("-fpass-plugin=", plugin, NULL);
}

bool input_compiler_refused_plugin(const InputCompiler *compiler)
{
    return strstr(compiler->messages->str, "unable to load plugin") != NULL;
}

GSubprocess *input_compiler_start(const InputCompiler *compiler, const char *const *flags, GSubprocessFlags pipes,
                                  GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)compiler->command->pdata);
    g_strv_builder_add_many(builder, "-o", "/dev/null", NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return base_spawn((const char *const *)arguments, NULL,
                      pipes | (compiler->source ? G_SUBPROCESS_FLAGS_STDIN_PIPE : G_SUBPROCESS_FLAGS_NONE), error);
}

bool input_compiler_run(InputCompiler *compiler, const char *const *flags, GCancellable *cancellable, GBytes **output,
                        GError **error)
{
    g_autoptr(GSubprocess) child = input_compiler_start(compiler, flags, PIPES, error);
    g_autoptr(GBytes) messages = NULL;
    if (!child || !base_communicate(child, compiler->source, cancellable, output, &messages, error))
        return false;
    g_autofree char *said = input_bytes_to_message(messages);
    g_string_assign(compiler->messages, said);
    compiler->succeeded = g_subprocess_get_successful(child);
    return true;
}

// Clang reads all of it before it prints much. If it ends first, its exit status says so.
static void send_source(GSubprocess *child, GBytes *source)
{
    signal(SIGPIPE, SIG_IGN);
    GOutputStream *pipe = g_subprocess_get_stdin_pipe(child);
    g_output_stream_write_all(pipe, g_bytes_get_data(source, NULL), g_bytes_get_size(source), NULL, NULL, NULL);
    g_output_stream_close(pipe, NULL, NULL);
}

bool input_compiler_read_dumps(InputCompiler *compiler, const char *const *flags, InputDumpReader reader, gpointer data,
                               GCancellable *cancellable, GError **error)
{
    g_autoptr(GSubprocess) child = input_compiler_start(
        compiler, flags, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
    if (!child)
        return false;
    if (compiler->source)
        send_source(child, compiler->source);
    g_string_truncate(compiler->messages, 0);
    bool read =
        input_dumps_read(g_subprocess_get_stderr_pipe(child), reader, data, compiler->messages, cancellable, error);
    if (!read)
        g_subprocess_force_exit(child);
    compiler->succeeded = g_subprocess_wait_check(child, NULL, NULL);
    g_autofree char *said = g_strstrip(g_utf8_make_valid(compiler->messages->str, -1));
    g_string_assign(compiler->messages, said);
    return read;
}

static const char *advice_for(const char *said)
{
    if (strstr(said, "'Foundation/Foundation.h' file not found"))
        return " Install GNUstep's headers (on Debian: apt install libgnustep-base-dev), or name Apple's SDK with "
               "-isysroot.";
    if (strstr(said, "' file not found"))
        return " Give it -I, -F or -isysroot flags, or put a compile_commands.json above the file.";
    return strstr(said, "when modules are disabled") ? " Give it -fmodules, which lets clang write its module cache."
                                                     : "";
}

bool input_compiler_check(InputCompiler *compiler, const GPtrArray *notices, GError **error)
{
    if (compiler->succeeded)
        return true;
    const char *said = compiler->messages->str;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s%s%s: clang could not compile it.%s", said, *said ? "\n" : "", compiler->name,
                    advice_for(said));
    for (guint i = 0; i < notices->len; i++)
        g_string_append_printf(message, " %s", ((const InputNotice *)notices->pdata[i])->message);
    g_set_error_literal(error, INPUT_ERROR, INPUT_ERROR_FAILED, message->str);
    return false;
}
