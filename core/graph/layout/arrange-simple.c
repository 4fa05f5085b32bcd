// The simple arrangement: rank by rank, each vertex as near as it can be to the middle of those that lead to it.
#include "core/graph/layout/arrange.h"

#include <math.h>

typedef struct {
    GraphVertex *vertex;
    GSList *tails; // GraphVertex
    guint order;   // of its first arc, which keeps a branch's successors in their order
    double wish;
} Seat;

// Vertices that touch, and so move as one.
typedef struct {
    guint count;
    double width;
    double left; // the mean of where each member would like the run to start
} Run;

static int by_rank(gconstpointer a, gconstpointer b)
{
    return (int)((const Seat *)a)->vertex->rank - (int)((const Seat *)b)->vertex->rank;
}

static int by_wish(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const Seat *first = a;
    const Seat *second = b;
    if (first->wish != second->wish)
        return first->wish < second->wish ? -1 : 1;
    return (int)first->order - (int)second->order;
}

static void make_wish(Seat *seat)
{
    guint count = g_slist_length(seat->tails);
    for (const GSList *tail = seat->tails; tail; tail = tail->next)
        seat->wish += ((const GraphVertex *)tail->data)->x / count;
    g_clear_pointer(&seat->tails, g_slist_free);
}

static Run join(Run left, Run right)
{
    guint count = left.count + right.count;
    return (Run){count, left.width + right.width,
                 (left.left * left.count + (right.left - left.width) * right.count) / count};
}

// Pools neighbours that would overlap, which gives the least squared distance from their wishes.
static void seat_rank(Seat *seats, guint count)
{
    for (guint i = 0; i < count; i++)
        make_wish(&seats[i]);
    g_qsort_with_data(seats, (int)count, sizeof *seats, by_wish, NULL);

    g_autofree Run *runs = g_new(Run, count);
    guint n_runs = 0;
    for (guint i = 0; i < count; i++) {
        Run run = {1, seats[i].vertex->width, seats[i].wish - seats[i].vertex->width / 2};
        while (n_runs > 0 && runs[n_runs - 1].left + runs[n_runs - 1].width > run.left)
            run = join(runs[--n_runs], run);
        runs[n_runs++] = run;
    }
    for (Run *run = runs; run < runs + n_runs; run++) {
        for (guint i = 0; i < run->count; i++, seats++) {
            seats->vertex->x = round(run->left + seats->vertex->width / 2);
            run->left += seats->vertex->width;
        }
    }
}

void graph_arrange_simply(GraphLayers *layers)
{
    guint count = layers->vertices->len;
    g_autoptr(GArray) array = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Seat)), count);
    Seat *seats = &g_array_index(array, Seat, 0);
    for (guint i = 0; i < count; i++)
        seats[i].vertex = &g_array_index(layers->vertices, GraphVertex, i);
    for (guint i = layers->arcs->len; i-- > 0;) {
        GraphArc arc = g_array_index(layers->arcs, GraphArc, i);
        seats[arc.head].tails = g_slist_prepend(seats[arc.head].tails, seats[arc.tail].vertex);
        seats[arc.head].order = i;
    }
    g_array_sort(array, by_rank);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && seats[end].vertex->rank == seats[first].vertex->rank)
            end++;
        seat_rank(seats + first, end - first);
    }
}
