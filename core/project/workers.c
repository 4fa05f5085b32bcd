// Surveys many files in child processes. Each has a thread here that feeds it.
#include "core/project/workers.h"

#include "core/base/parallel.h"
#include "core/base/process.h"
#include "core/input/file.h"

#include <signal.h>

typedef struct {
    const ProjectJob *job;
    GCancellable *cancellable;
    gint next; // atomic
    GMutex receiving;
} Pool;

bool project_send(GOutputStream *pipe, GVariant *message)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(message);
    gsize size = g_variant_get_size(owned);
    return g_output_stream_write_all(pipe, &size, sizeof size, NULL, NULL, NULL) &&
           g_output_stream_write_all(pipe, g_variant_get_data(owned), size, NULL, NULL, NULL);
}

GVariant *project_receive(GInputStream *pipe, const char *type, GCancellable *cancellable)
{
    gsize size = 0, read = 0;
    if (!g_input_stream_read_all(pipe, &size, sizeof size, &read, cancellable, NULL) || read < sizeof size)
        return NULL;
    g_autofree char *data = g_try_malloc(size);
    if (!data || !g_input_stream_read_all(pipe, data, size, &read, cancellable, NULL) || read < size)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), size);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, TRUE));
}

// With `source`, the worker takes that file alone.
static GSubprocess *start_worker(const ProjectJob *job, const ProjectSource *source, GSubprocessFlags flags,
                                 GError **error)
{
    g_autofree char *program = base_sibling_program("arcscope");
    g_autofree char *path = source ? g_strconcat("--path=", source->path, NULL) : NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "survey", path, NULL);
    if (job->arguments)
        g_strv_builder_addv(builder, (const char **)job->arguments);
    InputRequest request = *job->request;
    request.database = source ? source->database : NULL;
    input_request_add_options(&request, builder);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return base_spawn((const char *const *)arguments, NULL, flags | G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
}

// For standard input, and to learn why a worker ended.
static GVariant *survey_alone(const Pool *pool, const ProjectSource *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) child =
        start_worker(pool->job, source, G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    bool ended = child && base_communicate(child, NULL, pool->cancellable, &output, &messages, &error);
    g_autoptr(GInputStream) stream = ended ? g_memory_input_stream_new_from_bytes(output) : NULL;
    GVariant *answer = ended ? project_receive(stream, PROJECT_ANSWER_TYPE, NULL) : NULL;
    if (answer)
        return answer;
    g_autofree char *said = ended ? input_bytes_to_message(messages) : NULL;
    g_autofree char *cause = g_strdup_printf("%s: %s", source->path,
                                             ended ? "the process that was reading it gave no result" : error->message);
    return g_variant_ref_sink(g_variant_new("(@" PROJECT_FILE_TYPE "v)",
                                            project_failed_survey(said && *said ? said : cause), g_variant_new("()")));
}

static void stop_worker(GSubprocess *child)
{
    g_subprocess_force_exit(child);
    g_subprocess_wait(child, NULL, NULL);
    g_object_unref(child);
}

static GVariant *ask(const Pool *pool, GSubprocess **child, const ProjectSource *source)
{
    if (g_str_equal(source->path, "-"))
        return survey_alone(pool, source);
    if (!*child)
        *child = start_worker(pool->job, NULL, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    bool sent =
        *child && project_send(g_subprocess_get_stdin_pipe(*child),
                               g_variant_new("(^ay^ay)", source->path, source->database ? source->database : ""));
    GVariant *answer =
        sent ? project_receive(g_subprocess_get_stdout_pipe(*child), PROJECT_ANSWER_TYPE, pool->cancellable) : NULL;
    if (answer || g_cancellable_is_cancelled(pool->cancellable))
        return answer;
    g_clear_pointer(child, stop_worker);
    return survey_alone(pool, source);
}

static void deliver(Pool *pool, guint index, GVariant *answer)
{
    const ProjectSource *source = pool->job->files->pdata[index];
    g_autoptr(GVariant) survey = NULL;
    g_autoptr(GVariant) attachment = NULL;
    g_variant_get(answer, "(@" PROJECT_FILE_TYPE "v)", &survey, &attachment);
    // A copy, so that the attachment need not stay in memory.
    g_autoptr(GBytes) bytes = g_bytes_new(g_variant_get_data(survey), g_variant_get_size(survey));
    g_autoptr(ProjectFile) file =
        project_file_new(source->path, g_variant_new_from_bytes(g_variant_get_type(survey), bytes, TRUE));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&pool->receiving);
    pool->job->receiver(index, file, attachment, pool->job->data);
}

static void feed_worker(G_GNUC_UNUSED guint worker, gpointer data)
{
    Pool *pool = data;
    GSubprocess *child = NULL;
    for (guint index; (index = (guint)g_atomic_int_add(&pool->next, 1)) < pool->job->files->len;) {
        g_autoptr(GVariant) answer = ask(pool, &child, pool->job->files->pdata[index]);
        if (g_cancellable_is_cancelled(pool->cancellable))
            break;
        deliver(pool, index, answer);
    }
    g_clear_pointer(&child, stop_worker);
}

void project_run(const ProjectJob *job, GCancellable *cancellable)
{
    // A worker that has crashed must not take this process with it.
    signal(SIGPIPE, SIG_IGN);
    Pool pool = {.job = job, .cancellable = cancellable};
    g_mutex_init(&pool.receiving);
    base_parallel_for(MIN(base_count_threads(), job->files->len), feed_worker, &pool);
    g_mutex_clear(&pool.receiving);
}
