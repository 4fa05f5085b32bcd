// Turns a crash of LLVM on the user's input, or a lack of memory, into a message and exit status 2.
#include "app/guard.h"

#include "app/command.h"
#include "core/base/terminal.h"

#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP};
static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

// Global, because a signal handler takes no argument of ours.
static struct {
    char file[4096];
    const char *activity;
    const char *output;
    const char *draft;
    const char *stack_top;
    gsize stack_size;
    BaseHeldErrors errors;
    struct sigaction previous[G_N_ELEMENTS(fatal_signals)];
} guard;

// Safe in a signal handler.
G_GNUC_NORETURN static void die(const char *what, const char *detail)
{
    if (guard.draft)
        unlink(guard.draft);
    base_release_standard_error(&guard.errors);
    const char *activity = guard.activity;
    const char *parts[] = {guard.file,          ": ",   what, activity ? " while " : "", activity ? activity : "",
                           *detail ? ": " : "", detail, "\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0; i++) {
    }
    _exit(APP_FAILURE);
}

static bool is_stack_overflow(const char *address)
{
    gsize depth = (guintptr)guard.stack_top - (guintptr)address;
    return depth > guard.stack_size / 2 && depth < guard.stack_size * 2;
}

static void on_signal(int number, siginfo_t *info, G_GNUC_UNUSED void *context)
{
    if (errno == ENOMEM)
        die("out of memory", "");
    if (number != SIGABRT && is_stack_overflow(info->si_addr))
        die("something in it is nested too deeply: LLVM ran out of stack", "");
    die("LLVM crashed", "");
}

static void on_fatal_error(const char *reason)
{
    static const char write_failed[] = "IO failure on output stream: ";
    if (!guard.output || !g_str_has_prefix(reason, write_failed))
        die("LLVM gave up", base_escape_controls(reason));
    app_guard_file(guard.output);
    app_guard_watch(NULL);
    die("cannot write", reason + strlen(write_failed));
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    if (strstr(message, "failed to allocate"))
        die("out of memory", "");
    g_log_default_handler(domain, level, message, data);
}

void app_guard_file(const char *name)
{
    static char handler_stack[1 << 16];
    bool first = !*guard.file;
    g_autofree char *plain = base_escape_controls(name);
    g_strlcpy(guard.file, plain, sizeof guard.file);
    if (!first)
        return;
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    guard.stack_size = limit.rlim_cur;
    guard.stack_top = __builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    LLVMInstallFatalErrorHandler(on_fatal_error);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_glib_error, NULL);
}

void app_guard_watch(const char *activity)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (gsize i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        if (activity && !guard.activity)
            sigaction(fatal_signals[i], &action, &guard.previous[i]);
        else if (!activity && guard.activity)
            sigaction(fatal_signals[i], &guard.previous[i], NULL);
    }
    // LLVM prints some of its input as it is, such as a processor that it does not know. A sanitizer's report would
    // be lost if it were held back.
#ifndef __SANITIZE_ADDRESS__
    if (activity && !guard.activity)
        base_hold_standard_error(&guard.errors);
#endif
    if (!activity)
        base_release_standard_error(&guard.errors);
    guard.activity = activity;
}

static void on_interrupt(int number)
{
    if (guard.draft)
        unlink(guard.draft);
    signal(number, SIG_DFL);
    raise(number);
}

void app_guard_ignore_interrupts(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(interrupts); i++)
        signal(interrupts[i], SIG_IGN);
}

void app_guard_draft(const char *draft, const char *output)
{
    guard.draft = draft;
    guard.output = output;
    for (gsize i = 0; i < G_N_ELEMENTS(interrupts); i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN)
            signal(interrupts[i], SIG_IGN);
}
