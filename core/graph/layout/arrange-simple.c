// The simple arrangement: rank by rank, each vertex as near as it can be to the middle of those that lead to it.
#include "core/graph/layout/arrange.h"

#include <math.h>

typedef struct {
    GraphVertex *vertex;
    GSList *tails; // GraphVertex
    guint order;   // of its first arc, which keeps a branch's successors in their order
    double barycenter;
} Slot;

// Vertices that touch, and so move as one.
typedef struct {
    guint count;
    double width;
    double left; // the mean of where each member would like the run to start
} Run;

static int by_rank(gconstpointer a, gconstpointer b)
{
    return (int)((const Slot *)a)->vertex->rank - (int)((const Slot *)b)->vertex->rank;
}

static int by_barycenter(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const Slot *first = a;
    const Slot *second = b;
    if (first->barycenter != second->barycenter)
        return first->barycenter < second->barycenter ? -1 : 1;
    return (int)first->order - (int)second->order;
}

static void compute_barycenter(Slot *slot)
{
    guint count = g_slist_length(slot->tails);
    for (const GSList *tail = slot->tails; tail; tail = tail->next)
        slot->barycenter += ((const GraphVertex *)tail->data)->x / count;
    g_clear_pointer(&slot->tails, g_slist_free);
}

static Run join(Run left, Run right)
{
    guint count = left.count + right.count;
    return (Run){count, left.width + right.width,
                 (left.left * left.count + (right.left - left.width) * right.count) / count};
}

// Pools neighbours that would overlap, which gives the least squared distance from their wishes.
static void place_rank(Slot *slots, guint count)
{
    for (guint i = 0; i < count; i++)
        compute_barycenter(&slots[i]);
    g_qsort_with_data(slots, (int)count, sizeof *slots, by_barycenter, NULL);

    g_autofree Run *runs = g_new(Run, count);
    guint n_runs = 0;
    for (guint i = 0; i < count; i++) {
        Run run = {1, slots[i].vertex->width, slots[i].barycenter - slots[i].vertex->width / 2};
        while (n_runs > 0 && runs[n_runs - 1].left + runs[n_runs - 1].width > run.left)
            run = join(runs[--n_runs], run);
        runs[n_runs++] = run;
    }
    for (Run *run = runs; run < runs + n_runs; run++) {
        for (guint i = 0; i < run->count; i++, slots++) {
            slots->vertex->x = round(run->left + slots->vertex->width / 2);
            run->left += slots->vertex->width;
        }
    }
}

void graph_arrange_simply(GraphLayers *layers)
{
    guint count = layers->vertices->len;
    g_autoptr(GArray) array = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Slot)), count);
    Slot *slots = &g_array_index(array, Slot, 0);
    for (guint i = 0; i < count; i++)
        slots[i].vertex = &g_array_index(layers->vertices, GraphVertex, i);
    for (guint i = layers->arcs->len; i-- > 0;) {
        GraphArc arc = g_array_index(layers->arcs, GraphArc, i);
        slots[arc.head].tails = g_slist_prepend(slots[arc.head].tails, slots[arc.tail].vertex);
        slots[arc.head].order = i;
    }
    g_array_sort(array, by_rank);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && slots[end].vertex->rank == slots[first].vertex->rank)
            end++;
        place_rank(slots + first, end - first);
    }
}
