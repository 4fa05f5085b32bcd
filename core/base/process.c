// Finding and starting arcscope's other programs.
#include "core/base/process.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/prctl.h>
#endif

static char *own_path(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
#else
    return g_file_read_link("/proc/self/exe", NULL);
#endif
}

char *base_sibling_program(const char *name)
{
    const char *chosen = g_getenv("ARCSCOPE_PROGRAMS");
    if (chosen)
        return g_build_filename(chosen, name, NULL);
    g_autofree char *self = own_path();
    if (!self)
        return g_strdup(name);
    g_autofree char *folder = g_path_get_dirname(self);
    return g_build_filename(folder, name, NULL);
}

#ifndef __linux__
enum { WATCH_INTERVAL_MS = 100, MAX_DESCRIPTORS = 1 << 16 };

// Only Linux can signal a process when its parent ends. Elsewhere a third process watches both. The parent may have
// threads, so this calls only what is safe in a signal handler.
static void start_watcher(pid_t parent)
{
    pid_t child = getpid();
    if (fork() != 0)
        return;
    // The parent waits for the end of the child's pipes.
    for (int descriptor = MIN(getdtablesize(), MAX_DESCRIPTORS); descriptor-- > 0;)
        close(descriptor);
    while (getppid() == child && kill(parent, 0) == 0)
        poll(NULL, 0, WATCH_INTERVAL_MS);
    if (getppid() == child)
        kill(child, SIGKILL);
    _exit(EXIT_SUCCESS);
}
#endif

void base_follow_parent(gpointer parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#else
    start_watcher(GPOINTER_TO_INT(parent));
#endif
    if (getppid() != GPOINTER_TO_INT(parent))
        _exit(EXIT_FAILURE);
}

GSubprocess *base_spawn(const char *const *arguments, const char *folder, GSubprocessFlags flags, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    if (folder)
        g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_set_child_setup(launcher, base_follow_parent, GINT_TO_POINTER(getpid()), NULL);
    return g_subprocess_launcher_spawnv(launcher, arguments, error);
}

GSubprocess *base_spawn_follower(const char *const *arguments, GSubprocessFlags flags, GError **error)
{
    // GLib forks unless it has nothing to do in the child, not even descriptors to close.
    return g_subprocess_newv(arguments, flags | G_SUBPROCESS_FLAGS_INHERIT_FDS, error);
}

static void keep_result(G_GNUC_UNUSED GObject *child, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static void wake(G_GNUC_UNUSED GCancellable *cancellable, gpointer context)
{
    g_main_context_wakeup(context);
}

// GLib 2.74 can leak a transfer's source if another thread cancels it, so this thread passes the request on.
static GAsyncResult *transfer(GSubprocess *child, GBytes *input, GCancellable *cancellable, GMainContext *context)
{
    g_autoptr(GCancellable) stop = g_cancellable_new();
    gulong handler = cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake), context, NULL) : 0;
    GAsyncResult *result = NULL;
    g_subprocess_communicate_async(child, input, stop, keep_result, &result);
    while (!result) {
        if (g_cancellable_is_cancelled(cancellable))
            g_cancellable_cancel(stop);
        g_main_context_iteration(context, TRUE);
    }
    g_cancellable_disconnect(cancellable, handler);
    return result;
}

bool base_communicate(GSubprocess *child, GBytes *input, GCancellable *cancellable, GBytes **output, GBytes **messages,
                      GError **error)
{
    // A child that ends before it has read its input must not take this process with it.
    if (input)
        signal(SIGPIPE, SIG_IGN);
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    GAsyncResult *result = transfer(child, input, cancellable, context);
    bool ended = g_subprocess_communicate_finish(child, result, output, messages, error);
    if (!ended) {
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
    }
    // Transfers that were cut short hold the result, the pipes and the input until they too have ended.
    // g_subprocess_communicate() does not wait for them, and so leaks all three.
    g_object_add_weak_pointer(G_OBJECT(result), (gpointer *)&result);
    g_object_unref(result);
    while (result)
        g_main_context_iteration(context, TRUE);
    g_main_context_pop_thread_default(context);
    return ended;
}
