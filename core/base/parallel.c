// Independent pieces of work on all cores.
#include "core/base/parallel.h"

enum { MAX_THREADS = 256 };

typedef struct {
    guint count;
    BaseWork work;
    gpointer data;
    gint next; // atomic
} Loop;

guint base_count_threads(void)
{
    const char *chosen = g_getenv("ARCSCOPE_THREADS");
    guint64 count = chosen ? g_ascii_strtoull(chosen, NULL, 10) : g_get_num_processors();
    return (guint)CLAMP(count, 1, MAX_THREADS);
}

static gpointer take_turns(gpointer data)
{
    Loop *loop = data;
    for (guint index; (index = (guint)g_atomic_int_add(&loop->next, 1)) < loop->count;)
        loop->work(index, loop->data);
    return NULL;
}

void base_parallel_for(guint count, BaseWork work, gpointer data)
{
    Loop loop = {count, work, data, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(base_count_threads(), count); i++) {
        // Under a limit on memory or processes, fewer threads do the same work.
        GThread *thread = g_thread_try_new("work", take_turns, &loop, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    take_turns(&loop);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}
