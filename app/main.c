// The headless program: picks a subcommand, or hands over to the window.
#include "app/command.h"
#include "app/guard.h"
#include "core/base/process.h"
#include "core/base/terminal.h"

#include <errno.h>
#include <llvm/Config/llvm-config.h>
#include <signal.h>
#include <unistd.h>

typedef struct {
    AppCall call;
    AppStatus (*run)(const AppCall *call, GError **error);
} Command;

static const Command commands[] = {
#define APP_COMMAND(name, usage, summary) {{#name, usage, summary, NULL}, app_##name},
#include "app/commands.def"
#undef APP_COMMAND
};

static const char help_head[] =
    "arcscope shows why LLVM's Objective-C ARC optimizer removes, moves or keeps each retain and release.\n"
    "\n"
    "Usage:\n"
    "  arcscope [PATH] [--function F] [--select ID] [--present]\n"
    "      Open the window\n";

static const char help_tail[] =
    "\n"
    "FILE is LLVM IR (.ll, .bc), a log of dumps, Objective-C (.m, .mm), or - for standard input.\n"
    "PATH is a FILE, a folder or a compile_commands.json. Wherever one is read:\n"
    "  --function F         Only this function, by its IR name or its displayed name\n"
    "  --passes LIST        objc-arc (the default), objc-arc-contract, objc-arc-expand; or none\n"
    "  --llvm N             Follow the rules of this LLVM, from 14 to 22\n"
    "  --clang PROGRAM      Compile Objective-C with this clang, and follow the rules that give its result\n"
    "  --against OTHER      Show another optimizer's result, from this file\n"
    "  --opt PROGRAM        The same, from running a program like LLVM's opt\n"
    "  --ir-names           Name values and blocks as the IR does\n"
    "  --database JSON      Take clang's flags from this compile_commands.json\n"
    "  --prepare PIPELINE   Run this LLVM pipeline first; clang-O2 is what clang runs before objc-arc\n"
    "  --assume KIND:ID     With --function: readonly, imprecise, precise or drop, of an instruction\n"
    "  -- CLANG_FLAGS       Flags for clang\n"
    "\n"
    "arcscope COMMAND --help lists a command's options, and arcscope --version gives the version.\n"
    "Exit status: 0 for success, 1 for findings from check or growth since a baseline, 2 for bad usage or input.\n";

void app_finish_early(void)
{
#ifndef __SANITIZE_ADDRESS__
    _exit(APP_SUCCESS);
#endif
}

static AppStatus print(const char *text, GError **error)
{
    return base_print_text(text, error) ? APP_SUCCESS : APP_FAILURE;
}

static AppStatus print_help(GError **error)
{
    g_autoptr(GString) help = g_string_new(help_head);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        const AppCall *call = &commands[i].call;
        if (call->summary)
            g_string_append_printf(help, "  arcscope %s %s\n      %s\n", call->name, call->usage, call->summary);
    }
    return print(g_string_append(help, help_tail)->str, error);
}

static const Command *find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].call.name))
            return &commands[i];
    }
    return NULL;
}

// A bare word that names no file is far more likely a mistyped command than something to open a window for.
static bool is_unknown_command(const char *word)
{
    return *word && *word != '-' && !strpbrk(word, "./") && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static AppStatus open_window(char **arguments, GError **error)
{
    g_autofree char *program = base_sibling_program("arcscope-window");
    execvp(program, arguments);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "arcscope: cannot start %s: %s", program,
                g_strerror(errno));
    return APP_FAILURE;
}

static AppStatus run_without_command(char **arguments, GError **error)
{
    const char *first = arguments[1] ? arguments[1] : "";
    for (char **word = arguments + 1; *word && !g_str_equal(*word, "--"); word++) {
        if (g_str_equal(*word, "--help") || g_str_equal(*word, "-h"))
            return print_help(error);
        if (g_str_equal(*word, "--version"))
            return print("arcscope " ARCSCOPE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n", error);
    }
    if (!is_unknown_command(first))
        return open_window(arguments, error);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "%s is neither a command nor a file", first);
    return APP_FAILURE;
}

static void print_error(const GError *error, const Command *command)
{
    g_autofree char *program = g_strjoin(" ", "arcscope", command ? command->call.name : NULL, NULL);
    if (error->domain == G_OPTION_ERROR)
        g_printerr("%s: %s\nTry '%s --help'.\n", program, error->message, program);
    else
        g_printerr("%s\n", error->message);
}

int main(int count, char **arguments)
{
    // A file that outgrows its limit is then an error like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    base_escape_standard_error();
    g_autoptr(GError) error = NULL;
    const Command *command = count > 1 ? find_command(arguments[1]) : NULL;
    AppStatus status = APP_FAILURE;
    if (command) {
        AppCall call = command->call;
        call.arguments = arguments + 2;
        status = command->run(&call, &error);
    } else {
        status = run_without_command(arguments, &error);
    }
    app_guard_watch(NULL);
    if (error)
        print_error(error, command);
    return status;
}
