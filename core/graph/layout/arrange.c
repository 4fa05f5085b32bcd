// Asks Graphviz, in a child process with a deadline, and falls back on the simple arrangement.
#include "core/graph/layout/arrange.h"

#include "core/base/process.h"

#include <math.h>
#include <unistd.h>

// Whether to ask is settled by size, far inside the deadline, so that the same graph always gets the same picture.
enum { MAX_VERTICES = 1200, MAX_ARCS = 1800, DEADLINE_SECONDS = 5, MAX_QUICK_CROSSINGS = 2, MAX_QUICK_RETRIES = 4 };

static GraphVertex *vertex(const GraphLayers *layers, guint index)
{
    return &g_array_index(layers->vertices, GraphVertex, index);
}

static GBytes *make_request(const GraphLayers *layers)
{
    g_autofree double *widths = g_new(double, layers->vertices->len);
    for (guint i = 0; i < layers->vertices->len; i++)
        widths[i] = vertex(layers, i)->width;
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_new(
        "(@ad@a(uuu))", g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, widths, layers->vertices->len, sizeof(double)),
        g_variant_new_fixed_array(G_VARIANT_TYPE("(uuu)"), layers->arcs->data, layers->arcs->len, sizeof(GraphArc))));
    return g_variant_get_data_as_bytes(request);
}

static bool take_reply(GraphLayers *layers, GBytes *bytes)
{
    g_autoptr(GVariant) reply =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(GRAPH_ARRANGE_REPLY), bytes, FALSE));
    gsize count = 0;
    const double *xs = g_variant_get_fixed_array(reply, &count, sizeof(double));
    if (count != layers->vertices->len)
        return false;
    for (guint i = 0; i < count; i++)
        vertex(layers, i)->x = round(xs[i]);
    return true;
}

// Cancels `data` at the deadline, unless that has happened by then.
static gpointer cancel_at_deadline(gpointer data)
{
    GPollFD cancelled;
    if (g_cancellable_make_pollfd(data, &cancelled)) {
        while (g_poll(&cancelled, 1, DEADLINE_SECONDS * 1000) < 0)
            continue;
        g_cancellable_release_fd(data);
        g_cancellable_cancel(data);
    }
    return NULL;
}

static void pass_on_cancel(G_GNUC_UNUSED GCancellable *cancellable, gpointer data)
{
    g_cancellable_cancel(data);
}

static bool communicate_with_deadline(GSubprocess *child, GBytes *request, GCancellable *cancellable, GBytes **reply,
                                      GError **error)
{
    g_autoptr(GCancellable) stop = g_cancellable_new();
    gulong handler = cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(pass_on_cancel), stop, NULL) : 0;
    GThread *watch = g_thread_new("layout deadline", cancel_at_deadline, stop);
    bool answered = base_communicate(child, request, stop, reply, NULL, error);
    g_cancellable_cancel(stop);
    g_thread_join(watch);
    g_cancellable_disconnect(cancellable, handler);
    return answered;
}

// What went wrong, or NULL.
static char *ask_graphviz(GraphLayers *layers, GCancellable *cancellable)
{
    g_autofree char *program = base_sibling_program("arcscope-layout");
    g_autofree char *parent = g_strdup_printf("%d", getpid());
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) child = base_spawn_follower(
        (const char *[]){program, parent, NULL},
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error);
    if (!child)
        return g_strdup_printf("Graphviz could not be started (%s)", error->message);

    g_autoptr(GBytes) request = make_request(layers);
    g_autoptr(GBytes) reply = NULL;
    bool answered = communicate_with_deadline(child, request, cancellable, &reply, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return g_strdup_printf("Graphviz took more than %d seconds", DEADLINE_SECONDS);
    if (!answered || !g_subprocess_get_successful(child) || !take_reply(layers, reply))
        return g_strdup("Graphviz stopped before it had finished");
    return NULL;
}

static guint count_crossings(const GraphLayers *layers)
{
    const GraphArc *arcs = &g_array_index(layers->arcs, GraphArc, 0);
    guint count = 0;
    for (guint i = 0; i < layers->arcs->len; i++) {
        const GraphVertex *tail = vertex(layers, arcs[i].tail), *head = vertex(layers, arcs[i].head);
        for (const GraphArc *other = arcs; other < arcs + i; other++)
            count += vertex(layers, other->tail)->rank == tail->rank &&
                     (vertex(layers, other->tail)->x - tail->x) * (vertex(layers, other->head)->x - head->x) < 0;
    }
    return count;
}

// Whether the simple arrangement comes to have few crossings.
static bool untangle(GraphLayers *layers)
{
    graph_arrange_simply(layers, GRAPH_FIRST_SWEEP);
    for (guint i = 0; count_crossings(layers) > MAX_QUICK_CROSSINGS; i++) {
        if (i == MAX_QUICK_RETRIES)
            return false;
        graph_arrange_simply(layers, GRAPH_SWEEP_UP);
        graph_arrange_simply(layers, GRAPH_SWEEP_DOWN);
    }
    return true;
}

char *graph_arrange(GraphLayers *layers, bool quick, GCancellable *cancellable)
{
    bool is_chain = layers->vertices->len == layers->n_ranks;
    if (is_chain)
        return NULL;
    bool small = layers->vertices->len <= MAX_VERTICES && layers->arcs->len <= MAX_ARCS;
    if (small && quick && untangle(layers))
        return NULL;
    g_autofree char *failure =
        small ? ask_graphviz(layers, cancellable) : g_strdup("This graph is too large for Graphviz to place quickly");
    if (!failure)
        return NULL;
    graph_arrange_simply(layers, GRAPH_FIRST_SWEEP);
    return g_strdup_printf("%s, so the blocks have a simple layered layout.", failure);
}
