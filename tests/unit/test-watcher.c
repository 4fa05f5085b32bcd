// How children end with their parent on systems other than Linux. This links a process.c that was compiled for those.
#include "core/base/process.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 120 * 1000 };

// The child holds the pipe open for as long as it lives.
static void test_child_dies_with_its_parent(void)
{
    int ends[2];
    g_assert_no_errno(pipe(ends));
    pid_t parent = fork();
    if (parent == 0) {
        dup2(ends[1], STDOUT_FILENO);
        base_spawn((const char *[]){"sh", "-c", "echo; exec sleep 600", NULL}, NULL, G_SUBPROCESS_FLAGS_NONE, NULL);
        pause();
    }
    close(ends[1]);
    char byte;
    g_assert_cmpint(read(ends[0], &byte, 1), ==, 1);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    g_assert_cmpint(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, PATIENCE_MS), ==, 1);
    g_assert_cmpint(read(ends[0], &byte, 1), ==, 0);
    close(ends[0]);
}

// `cat` ends only once nobody holds the other end of its input.
static void test_watcher_holds_no_pipe(void)
{
    GSubprocessFlags pipes = G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE;
    g_autoptr(GSubprocess) child = base_spawn((const char *[]){"cat", NULL}, NULL, pipes, NULL);
    g_autoptr(GBytes) input = g_bytes_new_static("text", 4);
    g_autoptr(GBytes) output = NULL;
    g_assert_true(base_communicate(child, input, NULL, &output, NULL, NULL));
    g_assert_true(g_subprocess_get_successful(child) && g_bytes_equal(input, output));
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    // First, because it forks, which is safe only before GLib has started a thread.
    g_test_add_func("/watcher/parent", test_child_dies_with_its_parent);
    g_test_add_func("/watcher/pipes", test_watcher_holds_no_pipe);
    return g_test_run();
}
